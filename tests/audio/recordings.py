"""Files with tracks, channels and timestamps as recorders and video editors write them."""

import av
import numpy as np
import soxr

from workstation.audio import RATE


def write(path, *tracks, codec="pcm_s16le", rate=48000, default=None, video_s=0, options=None):
    """Each track is samples, [channel, sample], or a dictionary of those by their start in seconds."""
    tracks = [track if isinstance(track, dict) else {0: track} for track in tracks]
    with av.open(str(path), "w", options=options) as container:
        pictures = container.add_stream("mpeg2video", 25, width=32, height=32) if video_s else None
        layouts = ["mono" if next(iter(track.values())).ndim == 1 else "stereo" for track in tracks]
        streams = [container.add_stream(codec, rate, layout=layout) for layout in layouts]
        if default:
            streams[default - 1].disposition = av.stream.Disposition.default.value
        packets = []
        for stream, track, layout in zip(streams, tracks, layouts, strict=True):
            gaps, written_s = {}, 0
            for start_s, samples in track.items():
                channels = np.ascontiguousarray(np.atleast_2d(soxr.resample(np.float32(samples.T), RATE, rate).T))
                frame = av.AudioFrame.from_ndarray(channels, "fltp", layout)
                frame.sample_rate, frame.pts = rate, round(written_s * rate)
                gaps[written_s] = start_s - written_s
                written_s += frame.samples / rate
                packets += stream.encode(frame)
            packets += stream.encode(None)
            for packet in (packet for packet in packets if packet.stream is stream and packet.pts is not None):
                gap_s = [gap_s for from_s, gap_s in gaps.items() if from_s <= max(0, packet.pts * packet.time_base)][-1]
                packet.pts = packet.dts = packet.pts + round(gap_s / packet.time_base)
        if pictures:
            for index in range(round(25 * video_s)):
                picture = av.VideoFrame.from_ndarray(np.zeros((32, 32, 3), np.uint8))
                picture.pts = index
                packets += pictures.encode(picture)
            packets += pictures.encode(None)
        container.mux(sorted(packets, key=lambda p: np.inf if p.dts is None else p.dts * p.time_base))
    return path


def in_a_room(samples, seed, delay_s=0.0, reverberation=1.0):
    response = np.random.default_rng(seed).standard_normal(8000) * np.exp(-np.arange(8000) / 1200)
    response = np.r_[np.zeros(round(delay_s * RATE)), 1, reverberation * response / np.linalg.norm(response)]
    size = len(samples) + len(response)
    heard = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size), size)
    return np.float32(heard[: len(samples)] / (2 + reverberation))
