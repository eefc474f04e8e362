"""Exports sound: the floor with deleted segments silenced, and the voice as one track aligned with it."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np

from workstation.audio import Samples, in_blocks, silence, silenced, silences
from workstation.audio.encoding import AudioEncoder
from workstation.base.progress import Progress
from workstation.base.settings import Settings
from workstation.export import silencing
from workstation.export.selection import Part, glossary_of
from workstation.glossary.matching import Terms
from workstation.speech import VOICE_RATE, condensing, pieces, voices
from workstation.speech.narration import Narrator
from workstation.speech.pieces import Piece
from workstation.speech.utterance import Utterance
from workstation.store import schema
from workstation.store.library import Library
from workstation.store.recordings import Track
from workstation.transcript.segments import Segment

ROUNDING_S = 0.01


class Spoken(NamedTuple):
    segment: Segment
    start_s: float
    end_s: float
    utterances: list[Utterance]


class Voicing:
    def __init__(self, library: Library) -> None:
        self._library, chosen = library, Settings.load().voices
        self._voice_of = cache(lambda language: voices.load(language, chosen.get(language)))

    def of(self, part: Part) -> Iterator[Spoken]:
        """Each translation, spoken from when its source starts. A recording is reused only if it has the same words."""
        recordings, narrator = self._library.recordings(part.session), Narrator()
        terms = Terms(glossary_of(self._library, part.session))  # for its pronunciations
        recorded = self._recorded_pieces(part) if "voice" in recordings.parts else {}

        def say(piece: Piece, late_s: float) -> Utterance:
            span = recorded.get((piece.segment_id, piece.text))
            if span and not condensing.may_have_been_condensed(piece.text):
                return Utterance(piece, piece.text, recordings.clip("voice", *span, VOICE_RATE))
            return narrator.render(self._voice_of(piece.language), piece, late_s, terms)

        end_s = part.selection.start_s
        for segment in part.segments:
            start_s = max(end_s, segment.start_s)
            utterances = [say(piece, start_s - segment.start_s) for piece in pieces.cut(segment)]
            end_s = start_s + sum(utterance.seconds for utterance in utterances)
            yield Spoken(segment, start_s, end_s, utterances)

    def _recorded_pieces(self, part: Part) -> dict[tuple[int, str], tuple[float, float]]:
        """Where each piece is in the voice's recording, by its segment's id and its text."""
        spans: dict[tuple[int, str], tuple[float, float]] = {}
        records = self._library.records(schema.refreshes, part.session.id, schema.refreshes.c.kind == "speech")
        next_start_s = math.inf
        for record in reversed(records):
            if (start_s := record["voice_start_s"]) is None:
                continue
            # A resumed session records over whatever the voice had said past the end of the earlier run.
            if record["voice_end_s"] <= next_start_s + ROUNDING_S:
                spans.setdefault((record["number"], record["text"]), (start_s, record["voice_end_s"]))
            next_start_s = min(next_start_s, start_s)
        return spans


def write(library: Library, parts: Sequence[Part], tracks: Sequence[Track], path: Path, progress: Progress) -> None:
    """One channel for each of `tracks`. Sessions follow one another."""
    for part in parts:
        for track in set(tracks) - {"voice"}:
            library.recordings(part.session).require(track)
    voicing = Voicing(library)
    done, total = 0, sum(part.length_s - part.selection.start_s for part in parts) * VOICE_RATE
    with path.open("wb") as file:
        encoder = AudioEncoder(file, path.suffix.lower(), VOICE_RATE, len(tracks))
        for part in parts:
            channels = [_voice(voicing, part) if t == "voice" else _recorded(library, part, t) for t in tracks]
            for blocks in zip_longest(*(in_blocks(c, VOICE_RATE) for c in channels), fillvalue=silence(0)):
                size = max(map(len, blocks))
                encoder.add(np.stack([np.pad(block, (0, size - len(block))) for block in blocks]))
                progress(min(done := done + size, total), total)
        encoder.close()


def _recorded(library: Library, part: Part, track: Track) -> Iterator[Samples]:
    position_s, recordings = part.selection.start_s, library.recordings(part.session)
    spans = silencing.spans(recordings, part, track)
    recording = recordings.blocks(track, position_s, part.length_s, VOICE_RATE)
    for block in in_blocks(recording, VOICE_RATE):
        yield silenced(block, position_s, spans, VOICE_RATE)
        position_s += len(block) / VOICE_RATE


def _voice(voicing: Voicing, part: Part) -> Iterator[Samples]:
    position_s = part.selection.start_s
    for spoken in voicing.of(part):
        yield from silences(spoken.start_s - position_s, VOICE_RATE)
        yield from (utterance.samples for utterance in spoken.utterances)
        position_s = spoken.end_s
    yield from silences(part.length_s - position_s, VOICE_RATE)
