"""A portrait in motion: the warped face, a mouth behind its lips, and a mesh that lets the head move."""

from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPolygonF, QTransform

from workstation.presenter import portraits
from workstation.presenter.motion import Pose
from workstation.presenter.painters.mouth import Interior
from workstation.presenter.shapes import Floats, Mouth
from workstation.presenter.warp import CHIN, FOREHEAD, Face

LARGEST_WARP = 768  # pixels; it is enlarged from there
_FORMAT = QImage.Format.Format_ARGB32_Premultiplied
_BORDER = np.array([(0, 0), (0.5, 0), (1, 0), (1, 0.5), (1, 1), (0.5, 1), (0, 1), (0, 0.5)])
_HEAD = np.array([(-0.6, -0.8), (0, -1), (0.6, -0.8), (0.75, 0), (0.45, 0.5), (0, 0.62), (-0.45, 0.5), (-0.75, 0)])
# Into the border's points and then the head's: the head itself, and the triangles that join it to the border.
_MESH = [[8, 10, 12, 9, 11, 13, 14, 15]]
_MESH += [[i, (i + 1) % 8, 8 + i] for i in range(8)] + [[8 + i, 8 + (i + 1) % 8, (i + 1) % 8] for i in range(8)]
_CORNERS = [cell[:3] for cell in _MESH]


class Portrait:
    def __init__(self, path: Path, side: int, cut_out: bool) -> None:
        picture, landmarks = portraits.load(path)
        self._side, size = side, max(64, min(side, LARGEST_WARP))
        picture = (picture if cut_out else picture.convert("RGB")).resize((size, size), Image.Resampling.BICUBIC)
        channels = np.asarray(picture.convert("RGBA").convert("RGBa"))
        self._face = face = Face(np.ascontiguousarray(channels[..., [2, 1, 0, 3]]).view("<u4")[..., 0], landmarks)
        self._format = _FORMAT if cut_out else QImage.Format.Format_RGB32
        skin = channels[tuple((landmarks * size).astype(int).clip(0, size - 1).T[::-1])][:, :3]
        self._interior = _interior(np.percentile(skin, 75, axis=0), face.smile)
        self._height = float(landmarks[CHIN, 1] - landmarks[FOREHEAD, 1])
        self._neck = landmarks[CHIN]
        head = (landmarks[CHIN] + landmarks[FOREHEAD]) / 2 + _HEAD * self._height
        self._points = np.concatenate([_BORDER, head.clip(0.07, 0.93)])
        inset = 1 + self._points * (size - 2)  # a brush repeats, so its very edge would show the far side
        self._from_source = np.linalg.inv(np.column_stack([inset, np.ones(len(inset))])[_CORNERS])
        reach = self._height * np.array([(-0.18, -0.04), (0.18, 0.25)])  # of the warp and the head, beyond the mesh
        corners = (np.array([landmarks.min(0), landmarks.max(0)]) + reach) * side
        self.head = QRect(0, 0, side, side)
        self.features = QRectF(*(QPointF(*corner) for corner in corners.tolist())).toAlignedRect()

    def paint_still(self, painter: QPainter) -> None:
        """Paints nothing, since every part of a portrait moves."""

    def paint(self, painter: QPainter, pose: Pose) -> None:
        self._face.look(pose.blink, pose.brows)
        self._fill(self._face.speak(pose.mouth))
        points, angle = self._points.copy(), np.radians(1.2 * pose.tilt)
        turning = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        shift = np.array([0.012 * pose.turn, 0.012 * pose.nod]) * self._height
        points[8:] = (points[8:] - self._neck) @ turning + self._neck + shift
        points *= self._side
        corners = [QPointF(*point) for point in points.tolist()]
        brush = QBrush(self._image(self._format))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setPen(Qt.PenStyle.NoPen)
        for index, mapping in enumerate((self._from_source @ points[_CORNERS]).reshape(-1, 6).tolist()):
            brush.setTransform(QTransform(*mapping))
            painter.setBrush(brush)
            painter.drawPolygon(QPolygonF([corners[i] for i in _MESH[index]] if index else corners[8:]))

    def _image(self, kind: QImage.Format) -> QImage:
        """Shares the face's pixels."""
        pixels = self._face.pixels
        return QImage(pixels.data, len(pixels), len(pixels), kind)

    def _fill(self, mouth: Mouth) -> None:
        face = self._face
        placing = QTransform(face.unit, face.slope * face.unit, 0, face.unit, *face.centre)
        behind = QRectF(-1.25, -0.5 - abs(face.smile), 2.5, 1.4 + 2 * abs(face.smile))
        area = placing.mapRect(behind).toAlignedRect()
        inside = QImage(area.size(), _FORMAT)
        inside.fill(Qt.GlobalColor.transparent)
        with QPainter(inside) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-area.topLeft())
            painter.setTransform(placing, combine=True)
            self._interior.paint(painter, mouth, behind)
        whole = self._image(_FORMAT)
        with QPainter(whole) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
            painter.drawImage(area.topLeft(), inside)


def _interior(skin: Floats, smile: float) -> Interior:
    """In the picture's own light, and grey in a picture that has no colour."""
    colourful, bright = min(1, float(np.ptp(skin)) / 40), 0.5 + 0.5 * float(skin.max()) / 255

    def lit(*colour: int) -> QColor:
        grey = sum(colour) / 3
        return QColor(*(round(bright * (grey + (level - grey) * colourful)) for level in colour))

    return Interior(lit(246, 230, 208), lit(184, 96, 92), lit(56, 20, 20), smile * 0.8)
