"""What gives way when the machine falls behind: previews, then the quality of finals, then the model. Never audio."""

from dataclasses import dataclass

from workstation.recognition.protocol import Effort


@dataclass(frozen=True)
class OverloadTuning:
    no_previews_behind_s: float = 0.5
    quick_finals_behind_s: float = 2.0
    lighter_model_behind_s: float = 6.0
    trial_s: float = 20.0  # of audio, for a lighter model to show that it catches up
    recovery_s: float = 120.0  # of audio without falling behind; it doubles each time, so that a slow machine settles


class OverloadControl:
    def __init__(self, model_count: int, tuning: OverloadTuning) -> None:
        self._lightest, self._tuning = model_count - 1, tuning
        self._index = 0
        self._changed_at_s = -tuning.trial_s
        self._last_behind_at_s = 0.0
        self._behind_s_at_change = 0.0
        self._recovery_s = tuning.recovery_s

    def effort(self, behind_s: float) -> Effort:
        if behind_s < self._tuning.no_previews_behind_s:
            return Effort.PREVIEWS
        return Effort.BEST_FINALS if behind_s < self._tuning.quick_finals_behind_s else Effort.QUICK_FINALS

    def model_index(self, position_s: float, behind_s: float) -> int:
        """Which model to use, counting from the best."""
        if behind_s > self._tuning.lighter_model_behind_s / 2:
            self._last_behind_at_s = position_s
        is_losing = behind_s > max(self._tuning.lighter_model_behind_s, self._behind_s_at_change)
        if is_losing and self._index < self._lightest and position_s >= self._changed_at_s + self._tuning.trial_s:
            self._index += 1
            self._changed_at_s, self._behind_s_at_change = position_s, behind_s
        elif self._index and position_s > self._last_behind_at_s + self._recovery_s:
            self._index -= 1
            self._last_behind_at_s, self._behind_s_at_change = position_s, 0.0
            self._recovery_s *= 2
        return self._index
