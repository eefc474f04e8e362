"""Paints a mouth: drawn lips, and the teeth and tongue that portraits share. Its corners rest at x = -1 and 1."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QGradient, QLinearGradient, QPainter, QPainterPath, QPolygonF, QRadialGradient

from workstation.presenter.shapes import Floats, Mouth

_ACROSS = np.sin(np.linspace(-np.pi / 2, np.pi / 2, 33))
_ARCH = 1 - np.square(_ACROSS)
_BOW = _ARCH**1.15 - 0.24 * np.exp(-np.square(_ACROSS / 0.13))
_SEAM = 0.022 * np.cos(_ACROSS * 2.6 * np.pi) * _ARCH
_TOOTH_EDGES = (0, 0.21, 0.38, 0.53, 0.66, 0.78, 0.9)
UPPER_TEETH_END = 0.095  # below the seam
SMILE = 0.2


def _between(x: Floats, top: Floats, bottom: Floats) -> QPolygonF:
    xs = x.tolist()
    return QPolygonF(list(map(QPointF, xs + xs[::-1], top.tolist() + bottom.tolist()[::-1])))


def _rgb(colour: QColor) -> tuple[int, int, int]:
    return colour.red(), colour.green(), colour.blue()


def _faded(colour: QColor, opacity: float) -> QColor:
    return QColor(*_rgb(colour), round(255 * opacity))


def _glow(painter: QPainter, colour: QColor, x: float, y: float, half_width: float, half_height: float) -> None:
    fill = QRadialGradient(0.5, 0.5, 0.5)
    fill.setCoordinateMode(QGradient.CoordinateMode.ObjectMode)
    fill.setStops([(0, colour), (1, _faded(colour, 0))])
    painter.fillRect(QRectF(x - half_width, y - half_height, 2 * half_width, 2 * half_height), fill)


class Interior:
    """Fills the mouth's surroundings too, so the lips go over it. `smile` is how far the corners turn up."""

    def __init__(self, teeth: QColor, tongue: QColor, throat: QColor, smile: float) -> None:
        self._tongue, self._throat = tongue, throat
        self._upper, self._lower = self._row(1, smile), self._row(-0.82, smile)
        self._enamel = QLinearGradient(-1, 0, 1, 0)
        side = QColor(*(round(0.78 * a + 0.22 * b) for a, b in zip(_rgb(teeth), _rgb(tongue), strict=True))).darker(115)
        self._enamel.setStops([(0.06, throat), (0.22, side), (0.4, teeth), (0.6, teeth), (0.78, side), (0.94, throat)])

    @staticmethod
    def _row(scale: float, smile: float) -> QPainterPath:
        """Teeth whose edges lie along y = 0, and whose roots are above it for a positive `scale`."""
        row = QPainterPath()
        row.setFillRule(Qt.FillRule.WindingFill)
        for side in (-abs(scale), abs(scale)):
            for inner, outer in pairwise(_TOOTH_EDGES):
                left, edge = min(side * inner, side * outer), -smile * (scale * (inner + outer) / 2) ** 2
                tooth = QRectF(left - 0.002, edge, abs(side) * (outer - inner) + 0.004, -0.4 * scale)
                row.addRoundedRect(tooth.normalized(), 0.035, 0.016)
        return row.simplified()

    def paint(self, painter: QPainter, mouth: Mouth, area: QRectF) -> None:
        painter.save()
        painter.setPen(Qt.PenStyle.NoPen)
        painter.fillRect(area, self._throat)
        floor = UPPER_TEETH_END + mouth.jaw * 0.92
        painter.setBrush(self._tongue.darker(125))
        painter.drawEllipse(QRectF(-0.5, floor - 0.2 * min(1, mouth.jaw * 2.5), 1, 0.6))
        if mouth.tongue > 0.05:
            painter.setBrush(self._tongue)
            painter.drawEllipse(QRectF(-0.33, floor - mouth.tongue * (mouth.jaw + 0.08), 0.66, 0.6))
        hidden = 0.16 * mouth.purse**2  # pursed lips stand in front of the teeth
        for row, edge in ((self._lower, floor + hidden), (self._upper, UPPER_TEETH_END - hidden)):
            painter.fillPath(row.translated(0, edge), self._enamel)
        painter.fillRect(area, _faded(self._throat, 0.3 * mouth.purse))
        painter.restore()


class Lips:
    def __init__(self, colour: QColor, shade: QColor, fullness: float) -> None:
        """`shade` is the colour of shadows on the skin."""
        self._colour, self._shade, self._fullness = colour, shade, fullness
        self._interior = Interior(QColor("#fbf8f2"), QColor("#d9737a"), QColor("#40141b"), SMILE)

    def paint(self, painter: QPainter, mouth: Mouth) -> None:
        x = _ACROSS * mouth.width
        upper, lower = mouth.parting(_ACROSS)
        smile = SMILE * (1 - mouth.purse) * (1 - 0.45 * mouth.press) - 0.1 * mouth.jaw
        seam = smile * (_ARCH - 1) + 0.1 * mouth.jaw + _SEAM * max(0, 1 - 5 * mouth.gap)
        fullness = self._fullness * (1 - 0.38 * mouth.press + 0.2 * mouth.purse - 0.28 * mouth.gap)
        plump = 1 - 0.45 * mouth.purse
        top = seam + upper.min() * _ARCH**0.62 - 0.235 * fullness * np.abs(_BOW) ** plump
        bottom = seam + lower.max() * _ARCH**0.68 + 0.3 * fullness * _ARCH ** (0.82 * plump)
        upper, lower = upper + seam, lower + seam
        high, inner, low = float(top.min()), float(lower.max()), float(bottom.max())
        painter.setPen(Qt.PenStyle.NoPen)
        _glow(painter, _faded(self._shade, 0.55), 0, low + 0.07, 0.62 * mouth.width, 0.2)
        for side in (-1, 1):
            _glow(painter, _faded(self._shade, 0.6), side * (mouth.width + 0.02), float(seam[0]) - 0.01, 0.16, 0.16)
        if mouth.gap > 0.01:
            opening = QPainterPath()
            opening.addPolygon(_between(x, (upper + top) / 2, (lower + bottom) / 2))
            painter.save()
            painter.setClipPath(opening)
            self._interior.paint(painter, mouth, opening.boundingRect())
            painter.restore()
            painter.setBrush(QColor(64, 20, 27, 60))
            painter.drawPolygon(_between(x, upper, np.minimum(upper + 0.045, lower)))
        fill = QLinearGradient(0, inner - 0.05, 0, low)
        fill.setStops([(0, self._colour.darker(116)), (0.45, self._colour.lighter(108)), (1, self._colour)])
        painter.setBrush(fill)
        painter.drawPolygon(_between(x, lower - 0.008, bottom))
        fill = QLinearGradient(0, high, 0, float(upper[len(x) // 2]))
        fill.setStops([(0, self._colour.darker(103)), (1, self._colour.darker(120))])
        painter.setBrush(fill)
        painter.drawPolygon(_between(x, top, upper + 0.008))
        _glow(painter, QColor(255, 240, 235, 85), -0.08, (inner + low) / 2 - 0.015, 0.36 * mouth.width, 0.07)
        painter.setBrush(_faded(self._colour.darker(215), 0.85))
        line = (0.012 + 0.011 * _ACROSS**4 + 0.008 * _ARCH) * (1 - mouth.purse * _ACROSS**2)
        painter.drawPolygon(_between(x * (1.02 - 0.06 * mouth.purse), upper - line, upper + line))
