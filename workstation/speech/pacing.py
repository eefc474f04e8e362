"""How far the voice is behind, and when it must leave something out to catch up."""

from collections.abc import Sequence

from workstation.speech.pieces import Piece
from workstation.speech.tuning import USUAL_TUNING, VoiceTuning
from workstation.text import languages


class Pacing:
    """Each interpretation needs its own. Ask it about each piece in turn, just before rendering that piece."""

    def __init__(self, tuning: VoiceTuning = USUAL_TUNING) -> None:
        self._tuning = tuning
        self._last: Piece | None = None
        self._skipping = self._in_sentence = False

    def backlog_s(self, piece: Piece, waited_s: float, ahead_s: float, behind: Sequence[Piece]) -> float | None:
        """For `Narrator.render`; or None if `piece` is to be left out, which whoever asks must announce.

        `piece` was queued `waited_s` ago, `ahead_s` of sound will play before it, and `behind` wait after it.
        Whole segments are left out, and where possible whole sentences.
        """
        last, self._last = self._last, piece
        if not last or last.segment_id != piece.segment_id:
            rest_s = self._tuning.remnant_wait_s if self._skipping else self._tuning.clause_wait_s
            limit_s = rest_s if self._in_sentence else self._tuning.sentence_wait_s
            self._skipping = waited_s + ahead_s > limit_s and any(p.segment_id != piece.segment_id for p in behind)
        elif last.is_last:  # a person has asked for it again
            self._skipping = False
        closing = [piece, *(other for other in behind if other.segment_id == piece.segment_id)][-1]
        self._in_sentence = not languages.ends_sentence(closing.text, closing.language)
        return None if self._skipping else ahead_s + max(waited_s, sum(other.estimated_s for other in behind))
