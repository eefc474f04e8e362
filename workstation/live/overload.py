"""What gives way when the machine falls behind: previews, beam width, then the larger recognizer. Never audio."""

NO_PREVIEWS_BEHIND_S = 0.5
NO_BEAM_BEHIND_S = 2.0
LIGHTER_BEHIND_S = 6.0
TRIAL_S = 20.0  # of audio, for a lighter model to show that it catches up
RECOVERED_S = 120.0  # of audio without falling behind; doubles each time, so that a slow machine settles


class OverloadControl:
    def __init__(self, models: int) -> None:
        self._lightest = models - 1
        self._rung = 0
        self._changed_at_s = -TRIAL_S
        self._behind_at_s = 0.0
        self._behind_s_then = 0.0
        self._recovery_s = RECOVERED_S

    def allows_previews(self, behind_s: float) -> bool:
        return behind_s < NO_PREVIEWS_BEHIND_S

    def allows_beam(self, behind_s: float) -> bool:
        return behind_s < NO_BEAM_BEHIND_S

    def rung(self, position_s: float, behind_s: float) -> int:
        """Which model to use, counting from the best."""
        if behind_s > LIGHTER_BEHIND_S / 2:
            self._behind_at_s = position_s
        losing = behind_s > max(LIGHTER_BEHIND_S, self._behind_s_then)
        if losing and self._rung < self._lightest and position_s >= self._changed_at_s + TRIAL_S:
            self._rung += 1
            self._changed_at_s, self._behind_s_then = position_s, behind_s
        elif self._rung and position_s > self._behind_at_s + self._recovery_s:
            self._rung -= 1
            self._behind_at_s, self._behind_s_then = position_s, 0.0
            self._recovery_s *= 2
        return self._rung
