"""A presenter in front of a background, at one size in pixels. Needs no widget, and works on any thread."""

import os

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QRadialGradient

from workstation.presenter import cast
from workstation.presenter.cast import Presenter
from workstation.presenter.motion import Pose
from workstation.presenter.painters.drawing import Drawing
from workstation.presenter.painters.portrait import Portrait

os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")  # or Qt spreads large fills over the recognizer's core too


class Scene:
    def __init__(self, presenter: Presenter, background: str, size: QSize) -> None:
        middle, edge = cast.BACKGROUNDS.get(background, cast.BACKGROUNDS["studio"])
        side = max(1, min(size.height(), round(size.width() * (1.3 if presenter.is_drawn else 1))))
        self._figure = (
            Drawing(presenter.path, side) if presenter.is_drawn else Portrait(presenter.path, side, middle == edge)
        )
        self._corner = QPoint((size.width() - side) // 2, size.height() - side)
        self.still = QImage(size, QImage.Format.Format_RGB32)
        glow = QRadialGradient(size.width() / 2, size.height() - 0.58 * side, 0.62 * max(size.width(), size.height()))
        glow.setStops([(0, QColor(middle)), (1, QColor(edge))])
        with QPainter(self.still) as painter:
            painter.fillRect(self.still.rect(), glow)
            painter.translate(self._corner)
            self._figure.paint_still(painter)

    def changed(self, before: Pose, after: Pose) -> QRect:
        area = self._figure.features if before.head == after.head else self._figure.head
        return area.translated(self._corner) & self.still.rect()

    def paint(self, painter: QPainter, pose: Pose, area: QRect) -> None:
        painter.drawImage(area, self.still, area)
        painter.save()
        painter.setClipRect(area)
        painter.translate(self._corner)
        self._figure.paint(painter, pose)
        painter.restore()

    def picture(self, pose: Pose) -> QImage:
        image = self.still.copy()
        with QPainter(image) as painter:
            self.paint(painter, pose, image.rect())
        return image
