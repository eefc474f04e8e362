"""The thresholds by which the voice keeps up with the speaker."""

from dataclasses import dataclass


@dataclass(frozen=True)
class VoiceTuning:
    usual_speed: float = 1.15
    top_speed: float = 1.4
    speeding_up_s: tuple[float, float] = (2.0, 5.0)  # the speech still to be said, at those two speeds
    sentence_pauses_s: tuple[float, float] = (0.2, 0.1)  # at those two speeds
    clause_pauses_s: tuple[float, float] = (0.06, 0.02)
    largest_speed_step: float = 0.12  # from one piece to the next
    model_speed: float = 1.15  # above this the models drop sounds, and time-stretching their output is clearer
    light_condensing_s: float = 1.0  # the backlog at which it begins
    firm_condensing_s: float = 3.0
    # A segment that would wait longer than this is left out, if another is waiting behind it.
    sentence_wait_s: float = 12.0
    clause_wait_s: float = 20.0  # for the rest of a sentence that has been begun
    remnant_wait_s: float = 4.0  # for the rest of one whose beginning was left out


USUAL_TUNING = VoiceTuning()
