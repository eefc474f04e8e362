"""How loud an input is."""

import math

from PySide6.QtWidgets import QProgressBar

from workstation.base.messages import tr

METER_FLOOR_DB = -60
CLIPPING = 0.99  # a peak this high is too loud


class Meter(QProgressBar):
    def __init__(self) -> None:
        super().__init__(minimum=METER_FLOOR_DB, maximum=0, textVisible=False)
        self.setFixedHeight(10)
        self.setAccessibleName(tr("Input level"))
        self.show_peak(0)

    def show_peak(self, peak: float) -> None:
        self.setValue(round(min(0, max(METER_FLOOR_DB, 20 * math.log10(peak + 1e-9)))))
