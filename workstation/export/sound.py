"""The floor's audio with what was deleted silenced, and the voice as one track in step with it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import zip_longest
from pathlib import Path

import numpy as np

from workstation.audio import Samples, in_blocks, silence, silenced, silences
from workstation.audio.encoding import Encoder
from workstation.export.selection import Part
from workstation.speech import VOICE_RATE, pieces, voices
from workstation.store import schema
from workstation.store.library import Library
from workstation.store.recordings import Track
from workstation.transcript import Segment

SILENCED_MARGIN_S = 0.3  # word times are estimates, and no deleted syllable may be left
Progress = Callable[[float, float], None]


def write(library: Library, parts: Sequence[Part], tracks: Sequence[Track], path: Path, progress: Progress) -> None:
    """One channel for each of `tracks`. Sessions follow one another."""
    for part in parts:
        for track in set(tracks) - {"voice"}:
            library.recordings(part.session).require(track)
    voice_of = cache(voices.load)
    done, total = 0, sum(part.length_s - part.selection.start_s for part in parts) * VOICE_RATE
    with path.open("wb") as file:
        encoder = Encoder(file, path.suffix.lower(), VOICE_RATE, len(tracks))
        for part in parts:
            channels = [
                _voice(library, part, voice_of) if t == "voice" else _recorded(library, part, t) for t in tracks
            ]
            for blocks in zip_longest(*(in_blocks(c, VOICE_RATE) for c in channels), fillvalue=silence(0)):
                size = max(map(len, blocks))
                encoder.add(np.stack([np.pad(block, (0, size - len(block))) for block in blocks]))
                progress(min(done := done + size, total), total)
        encoder.close()


def _recorded(library: Library, part: Part, track: Track) -> Iterator[Samples]:
    at_s = part.selection.start_s
    spans = [(start_s - SILENCED_MARGIN_S, end_s + SILENCED_MARGIN_S) for start_s, end_s in part.deleted]
    for block in in_blocks(library.recordings(part.session).blocks(track, at_s, part.length_s, VOICE_RATE), VOICE_RATE):
        yield silenced(block, at_s, spans, VOICE_RATE)
        at_s += len(block) / VOICE_RATE


def _voice(library: Library, part: Part, voice_of: Callable[[str], voices.Voice]) -> Iterator[Samples]:
    """Each translation from the start of its source. A recording serves only while its words are unchanged."""
    recordings = library.recordings(part.session)
    spoken: dict[int, dict[str, tuple[float, float]]] = defaultdict(dict)
    for record in library.records(schema.refreshes, part.session.id, schema.refreshes.c.kind == "speech"):
        if record["voice_start_s"] is not None and "voice" in recordings.parts:
            spoken[record["number"]][record["text"]] = record["voice_start_s"], record["voice_end_s"]

    def sounds(segment: Segment, late_s: float) -> Iterator[Samples]:
        for piece in pieces.cut(segment):
            if span := spoken[segment.id].get(piece.text):
                yield recordings.clip("voice", span[0], span[1], VOICE_RATE)
            else:
                yield pieces.shape(voice_of(piece.language).say(piece.text, pieces.speed_for(late_s)), piece)

    at_s = part.selection.start_s
    for segment in part.segments:
        yield from silences(segment.start_s - at_s, VOICE_RATE)
        at_s = max(at_s, segment.start_s)
        for samples in sounds(segment, at_s - segment.start_s):
            yield samples
            at_s += len(samples) / VOICE_RATE
    yield from silences(part.length_s - at_s, VOICE_RATE)
