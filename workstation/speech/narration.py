"""Turns pieces of the translation into sound that fits the time available."""

from collections.abc import Iterable

import numpy as np

from workstation.base.errors import WorkstationError
from workstation.glossary.entry import USES
from workstation.glossary.matching import Match, Terms
from workstation.speech import condensing, shaping, timing
from workstation.speech.pieces import Piece
from workstation.speech.tuning import USUAL_TUNING, VoiceTuning
from workstation.speech.utterance import Sound, Utterance
from workstation.speech.voices import Voice
from workstation.text import languages
from workstation.text.languages import Direction


class Narrator:
    """Each interpretation needs its own, since it remembers the speed of the last piece."""

    def __init__(self, tuning: VoiceTuning = USUAL_TUNING) -> None:
        self.speed, self._tuning = tuning.usual_speed, tuning
        self._after_gap = False
        self._glossary = self._one_way = self._pronounced = Terms()

    def mark_gap(self) -> None:
        """Something was left out, so the next utterance starts with a tone."""
        self._after_gap = True

    def render(self, voice: Voice, piece: Piece, backlog_s: float, terms: Terms | None = None) -> Utterance:
        """`backlog_s` is what `Pacing.backlog_s` gives."""
        self._set_terms(terms)
        text, code, tuning = piece.text, piece.language, self._tuning
        direction = Direction(code, languages.other(code))
        if not piece.is_verbatim and backlog_s >= tuning.light_condensing_s:
            is_firm = backlog_s >= tuning.firm_condensing_s
            text = condensing.condense(text, code, is_firm, lambda t: self._term_spans(t, direction))
        wanted = np.interp(backlog_s + piece.estimated_s, tuning.speeding_up_s, [tuning.usual_speed, tuning.top_speed])
        self.speed = float(
            np.clip(wanted, self.speed - tuning.largest_speed_step, self.speed + tuning.largest_speed_step)
        )
        spoken = sound(voice, text, code, self.speed, self._pronounced.find(text, direction, "cues"), tuning)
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


def sound(
    voice: Voice,
    text: str,
    language: str,
    speed: float = USUAL_TUNING.usual_speed,
    terms: Iterable[Match] = (),
    tuning: VoiceTuning = USUAL_TUNING,
) -> Sound:
    """Synthesize `text`, bring it to `speed`, even its loudness and add the pause after it."""
    own_speed = min(speed, tuning.model_speed)
    pauses_s = tuning.sentence_pauses_s if languages.ends_sentence(text, language) else tuning.clause_pauses_s
    quick = shaping.quickened(voice.say(text, own_speed, terms), speed / own_speed)
    shaped = shaping.shaped(quick, float(np.interp(speed, [tuning.usual_speed, tuning.top_speed], pauses_s)))
    if not len(shaped.samples):
        raise WorkstationError("The voice {name} cannot read it.", name=voice.name)
    return shaped
