"""An MP4 of the presenter saying the translation, with subtitles in the picture."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from workstation.audio import Samples, in_blocks, silences
from workstation.base.errors import WorkstationError
from workstation.base.progress import Progress
from workstation.base.settings import Settings
from workstation.export import subtitles
from workstation.export.selection import LONGEST_SENTENCE_S, Part
from workstation.export.sound import Voicing
from workstation.export.subtitles import Subtitle
from workstation.presenter import cast
from workstation.presenter.motion import FRAME_RATE, Animator, Track
from workstation.speech import VOICE_RATE
from workstation.store.library import Library
from workstation.transcript.segments import sentences

LAST_PAUSE_S = 0.5
_BT709 = 1  # FFmpeg's number for its matrix, primaries and transfer alike


class _Timeline:
    """Yields the sound sentence by sentence, after queueing each sentence's subtitles and mouth movements."""

    def __init__(self) -> None:
        self._cues: deque[Subtitle] = deque()
        self._tracks: deque[tuple[float, Track]] = deque()

    def sound(self, library: Library, parts: Sequence[Part]) -> Iterator[Samples]:
        position, voicing = 0, Voicing(library)  # in samples
        for part in parts:
            offset_s = position / VOICE_RATE - part.selection.start_s
            said = voicing.of(part)
            for clauses in sentences(part.segments, LONGEST_SENTENCE_S):
                spoken = [next(said) for _ in clauses]
                timed = [replace(clause.segment, start_s=clause.start_s, end_s=clause.end_s) for clause in spoken]
                moved = replace(part.selection, offset_s=offset_s)
                self._cues += subtitles.cues([replace(part, segments=timed, selection=moved)])
                for clause in spoken:
                    gap = max(0, round((clause.start_s + offset_s) * VOICE_RATE) - position)
                    position += gap
                    for utterance in clause.utterances:
                        self._tracks.append((position / VOICE_RATE, Track(utterance)))
                        position += len(utterance.samples)
                    yield from silences(gap / VOICE_RATE, VOICE_RATE)
                    yield from (utterance.samples for utterance in clause.utterances)
            end_s = max(part.length_s + offset_s, position / VOICE_RATE + LAST_PAUSE_S, *(c.end_s for c in self._cues))
            gap = round(end_s * VOICE_RATE) - position
            position += gap
            yield from silences(gap / VOICE_RATE, VOICE_RATE)

    def lines(self, time_s: float) -> list[str]:
        while len(self._cues) > 1 and self._cues[1].start_s <= time_s:
            self._cues.popleft()
        return self._cues[0].lines if self._cues and self._cues[0].start_s <= time_s < self._cues[0].end_s else []

    def playhead(self, time_s: float) -> tuple[Track | None, float]:
        while self._tracks and self._tracks[0][0] + self._tracks[0][1].utterance.seconds <= time_s:
            self._tracks.popleft()
        start_s, track = self._tracks[0] if self._tracks else (time_s, None)
        return track if start_s <= time_s else None, time_s - start_s


class _Encoder:
    def __init__(self, container: Any, height: int, width: int) -> None:
        self._container, self._count = container, 0
        options = {"preset": "superfast", "crf": "21", "bf": "0", "g": str(10 * FRAME_RATE)}
        self._video = container.add_stream("libx264", FRAME_RATE, options, width=width, height=height)
        coder = self._video.codec_context
        coder.colorspace = coder.color_primaries = coder.color_trc = _BT709
        coder.thread_type = "FRAME"
        self._audio = container.add_stream("aac", VOICE_RATE, layout="mono", bit_rate=64_000)
        self._picture = av.VideoFrame(width, height, "yuv420p")
        self._reformatters: dict[tuple[int, ...], VideoReformatter] = defaultdict(VideoReformatter)

    def add(self, samples: Samples, pixels: NDArray[np.uint8], changed: tuple[slice, slice]) -> None:
        part = av.VideoFrame.from_numpy_buffer(pixels[changed], "bgra")
        converter = self._reformatters[part.width, part.height]
        part = converter.reformat(part, format="yuv420p", dst_colorspace=_BT709, threads=1)
        picture = self._picture  # x264 takes a copy, so it can be painted over
        for whole, new, step in zip(picture.planes, part.planes, (1, 2, 2), strict=True):
            _array(whole)[tuple(slice(side.start // step, side.stop // step) for side in changed)] = _array(new)
        sound = av.AudioFrame.from_ndarray(samples[None], "fltp", "mono")
        picture.pts, sound.pts, sound.sample_rate = self._count, self._count * VOICE_RATE // FRAME_RATE, VOICE_RATE
        self._container.mux([*self._video.encode(picture), *self._audio.encode(sound)])
        self._count += 1

    def finish(self) -> None:
        self._container.mux([*self._video.encode(None), *self._audio.encode(None)])


def _array(plane: Any) -> NDArray[np.uint8]:
    return np.frombuffer(plane, np.uint8).reshape(-1, plane.line_size)[: plane.height, : plane.width]


def write(library: Library, parts: Sequence[Part], path: Path, presenter: str | None, progress: Progress) -> None:
    """Without `presenter`, the one chosen in the window."""
    settings = Settings.load()
    chosen = cast.named(presenter) if presenter else cast.remembered(settings.presenter)
    try:
        from workstation.presenter.painters.video_frames import Frames  # Qt may lack a system library
    except ImportError as error:
        raise WorkstationError(
            "Video is drawn with Qt, which needs a system library ({error}).", error=error
        ) from error
    frames, timeline, animator = Frames(chosen, settings.presenter_background), _Timeline(), Animator()
    total_s = sum(part.length_s - part.selection.start_s for part in parts)
    with av.open(str(path.absolute()), "w", "mp4", container_options={"movflags": "+faststart"}) as container:
        encoder = _Encoder(container, *frames.pixels.shape[:2])
        for index, samples in enumerate(in_blocks(timeline.sound(library, parts), VOICE_RATE // FRAME_RATE)):
            if len(samples):
                time_s = (index + 0.5) / FRAME_RATE  # the middle of the frame's duration
                changed = frames.paint(animator.pose(time_s, *timeline.playhead(time_s)), timeline.lines(time_s))
                encoder.add(samples, frames.pixels, changed)
                progress(min(time_s, total_s), total_s)
        encoder.finish()
