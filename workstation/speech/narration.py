"""Turns pieces of the translation into sound that fits the time available."""

from collections.abc import Iterable

import numpy as np

from workstation.base.errors import WorkstationError
from workstation.glossary.entry import USES
from workstation.glossary.matching import Match, Terms
from workstation.speech import condensing, shaping, timing
from workstation.speech.pieces import Piece
from workstation.speech.utterance import Sound, Utterance
from workstation.speech.voices import Voice
from workstation.text import languages
from workstation.text.languages import Direction

USUAL_SPEED, TOP_SPEED = 1.15, 1.4
USUAL_UNTIL_S, TOP_FROM_S = 2.0, 5.0  # of speech still to be said, with the piece itself
LARGEST_STEP = 0.12  # of speed, from one piece to the next
MODEL_SPEED = 1.15  # above this the models drop sounds, and time-stretching their output is clearer
LIGHT_FROM_S, FIRM_FROM_S = 1.0, 3.0  # the backlogs at which condensing begins
SENTENCE_PAUSES_S, CLAUSE_PAUSES_S = (0.2, 0.1), (0.06, 0.02)  # at the usual speed and at the top


class Narrator:
    """Each interpretation needs its own, since it remembers the speed of the last piece."""

    def __init__(self) -> None:
        self.speed = USUAL_SPEED
        self._after_gap = False
        self._glossary = self._one_way = self._pronounced = Terms()

    def mark_gap(self) -> None:
        """Something was left out, so the next utterance starts with a tone."""
        self._after_gap = True

    def render(self, voice: Voice, piece: Piece, backlog_s: float, terms: Terms | None = None) -> Utterance:
        """`backlog_s` is what `Pacing.backlog_s` gives."""
        self._set_terms(terms)
        text, code = piece.text, piece.language
        direction = Direction(code, languages.other(code))
        if backlog_s >= LIGHT_FROM_S:
            text = condensing.condense(text, code, backlog_s >= FIRM_FROM_S, lambda t: self._term_spans(t, direction))
        wanted = np.interp(backlog_s + piece.estimated_s, [USUAL_UNTIL_S, TOP_FROM_S], [USUAL_SPEED, TOP_SPEED])
        self.speed = float(np.clip(wanted, self.speed - LARGEST_STEP, self.speed + LARGEST_STEP))
        spoken = sound(voice, text, code, self.speed, self._pronounced.find(text, direction, "cues"))
        if self._after_gap:
            spoken, self._after_gap = timing.joined([Sound(shaping.gap_tone()), spoken]), False
        return Utterance(piece, text, *spoken)

    def _set_terms(self, terms: Terms | None) -> None:
        """For the voice, every entry applies in both directions, and a pronunciation applies to all uses."""
        if terms is not self._glossary and (terms or self._glossary):
            self._glossary = terms or Terms()
            entries = self._glossary.entries
            self._one_way = Terms(entry._replace(direction="") for entry in entries if entry.direction)
            self._pronounced = Terms(
                entry._replace(zh_aliases=(), en_aliases=(), direction="", uses=USES)
                for entry in entries
                if entry.pronunciation
            )

    def _term_spans(self, text: str, direction: Direction) -> list[tuple[int, int]]:
        searches = (terms.find(text, direction, use) for terms in (self._glossary, self._one_way) for use in USES)
        return [(match.start, match.end) for matches in searches for match in matches]


def sound(voice: Voice, text: str, language: str, speed: float = USUAL_SPEED, terms: Iterable[Match] = ()) -> Sound:
    """Synthesize `text`, bring it to `speed`, even its loudness and add the pause after it."""
    own_speed = min(speed, MODEL_SPEED)
    pauses_s = SENTENCE_PAUSES_S if languages.ends_sentence(text, language) else CLAUSE_PAUSES_S
    quick = shaping.quickened(voice.say(text, own_speed, terms), speed / own_speed)
    shaped = shaping.shaped(quick, float(np.interp(speed, [USUAL_SPEED, TOP_SPEED], pauses_s)))
    if not len(shaped.samples):
        raise WorkstationError("The voice {name} cannot read it.", name=voice.name)
    return shaped
