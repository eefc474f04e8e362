"""The frames of an exported video: the presenter above a band of subtitles. Needs no display."""

import re
import sys
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter
from PySide6.QtWidgets import QApplication

from workstation.base.errors import WorkstationError
from workstation.presenter.cast import Presenter
from workstation.presenter.motion import Pose
from workstation.presenter.painters import fonts
from workstation.presenter.painters.scene import Scene
from workstation.text.languages import HAN

WIDTH, HEIGHT, BAND = 1280, 720, 120
TEXT_PIXELS = 36


class Frames:
    def __init__(self, presenter: Presenter, background: str) -> None:
        if not QApplication.instance():  # text needs one. Only on Linux does the offscreen platform know the fonts
            platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
            fonts.use_chinese_font(QApplication(["workstation", *platform]))
        self._scene = Scene(presenter, background, QSize(WIDTH, HEIGHT - BAND))
        self.pixels: NDArray[np.uint8] = np.zeros((HEIGHT, WIDTH, 4), np.uint8)  # blue, green, red, unused
        self._image = QImage(self.pixels.data, WIDTH, HEIGHT, QImage.Format.Format_RGB32)
        self._pose = Pose()
        self._lines: Sequence[str] | None = None

    def paint(self, pose: Pose, lines: Sequence[str]) -> tuple[slice, slice]:
        """Returns the rows and columns of `pixels` that changed, in whole pairs, which is how video stores colour."""
        area = self._scene.changed(self._pose, pose) if lines == self._lines else self._image.rect()
        self._pose = pose
        with QPainter(self._image) as painter:
            self._scene.paint(painter, pose, area & self._scene.still.rect())
            if lines != self._lines:
                self._lines = lines
                _subtitle(painter, "\n".join(lines))
        return slice(area.top() & ~1, (area.bottom() | 1) + 1), slice(area.left() & ~1, (area.right() | 1) + 1)


def _subtitle(painter: QPainter, text: str) -> None:
    if re.search(f"[{HAN}]", text) and (missing := fonts.missing_font_notice()):
        raise WorkstationError(missing)
    band, font = QRect(0, HEIGHT - BAND, WIDTH, BAND), QFont(QApplication.font())
    font.setPixelSize(TEXT_PIXELS)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    widest = QFontMetrics(font).size(0, text).width()
    font.setPixelSize(min(TEXT_PIXELS, TEXT_PIXELS * (WIDTH - 40) // max(1, widest)))
    painter.fillRect(band, QColor("#10141b"))
    painter.setFont(font)
    painter.setPen(Qt.GlobalColor.white)
    painter.drawText(band, Qt.AlignmentFlag.AlignCenter, text)
