"""A drawn presenter: the layers of its SVG file, turned into pictures once for each size, and moved for each frame."""

from pathlib import Path
from xml.etree import ElementTree

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform
from PySide6.QtSvg import QSvgRenderer

from workstation.presenter.motion import Pose
from workstation.presenter.painters.mouth import Lips

# Every drawing is 1000 units square, with x = 0 down its middle, and has its features at these heights.
SIDE = 1000
LOWER_LID, JAW_HINGE, MOUTH, NECK = 396, 496, 532, 640
MOUTH_HALF_WIDTH = 55
_SVG = "http://www.w3.org/2000/svg"
ElementTree.register_namespace("", _SVG)


class _Layer:
    def __init__(self, drawing: ElementTree.Element, scale: float, *names: str) -> None:
        group = ElementTree.Element(f"{{{_SVG}}}g", id="layer")
        group.extend(part for part in drawing if part.get("id") in names)
        alone = ElementTree.Element(drawing.tag, drawing.attrib)
        alone.extend([*drawing.findall(f"{{{_SVG}}}defs"), group])
        renderer = QSvgRenderer(ElementTree.tostring(alone))
        to_pixels = QTransform.fromScale(scale, scale)
        self.area = to_pixels.mapRect(renderer.boundsOnElement("layer")).toAlignedRect().adjusted(-2, -2, 2, 2)
        self.image = QImage(self.area.size(), QImage.Format.Format_ARGB32_Premultiplied)
        self.image.fill(Qt.GlobalColor.transparent)
        with QPainter(self.image) as painter:
            painter.translate(-self.area.topLeft())
            renderer.render(painter, to_pixels.mapRect(renderer.viewBoxF()))

    def paint(self, painter: QPainter, right: float = 0, down: float = 0) -> None:
        painter.drawImage(QPointF(self.area.x() + right, self.area.y() + down), self.image)

    def paint_squeezed(self, painter: QPainter, toward: float, share: float) -> None:
        top = toward + (self.area.y() - toward) * share
        painter.drawImage(QRectF(self.area.x(), top, self.area.width(), self.area.height() * share), self.image)


class Drawing:
    def __init__(self, path: Path, side: int) -> None:
        drawing = ElementTree.parse(path).getroot()
        self._side, self._scale = side, side / SIDE
        self._body, self._face, self._whites, self._irises, self._lids, self._shut, self._brows, self._front = (
            _Layer(drawing, self._scale, name)
            for name in ("body", "face", "whites", "irises", "lids", "shut", "brows", "front")
        )
        self._head = _Layer(drawing, self._scale, "hair", "face", "fringe")
        self._eyes = self._whites.image.copy()
        look = drawing.attrib
        self._lips = Lips(QColor(look["data-lips"]), QColor(look["data-shade"]), float(look["data-fullness"]))
        margin = round(24 * self._scale) + 2
        features = self._face.area & QRect(-side, self._brows.area.top(), 2 * side, side)
        self.head, self.features = (
            area.translated(side // 2, 0).adjusted(-margin, -margin, margin, 2 * margin)
            for area in (self._head.area, features)
        )

    def paint_still(self, painter: QPainter) -> None:
        self._body.paint(painter, self._side // 2)

    def paint(self, painter: QPainter, pose: Pose) -> None:
        scale = self._scale
        painter.translate(self._side // 2 + 4 * pose.turn * scale, (NECK + 4 * pose.nod) * scale)
        painter.rotate(1.7 * pose.tilt + 0.01)  # never quite level, or Qt snaps the layers to whole pixels
        painter.translate(0, -NECK * scale)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self._head.paint(painter)
        face, hinge = self._face.area, round(JAW_HINGE * scale)
        jaw = QRectF(0, hinge - face.y(), face.width(), face.bottom() + 1 - hinge)
        dropped = QRectF(face.x(), hinge, jaw.width(), jaw.height() + 0.62 * pose.mouth.jaw * MOUTH_HALF_WIDTH * scale)
        painter.drawImage(dropped, self._face.image, jaw)
        painter.translate(4.5 * pose.turn * scale, 3.5 * pose.nod * scale)  # what is nearer moves further
        self._paint_eyes(painter, pose)
        self._brows.paint(painter, 0, (2 * pose.blink - 7 * pose.brows) * scale)
        self._front.paint(painter, 2 * pose.turn * scale, pose.nod * scale)
        painter.translate(0, MOUTH * scale)
        painter.scale(MOUTH_HALF_WIDTH * scale, MOUTH_HALF_WIDTH * scale)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._lips.paint(painter, pose.mouth)

    def _paint_eyes(self, painter: QPainter, pose: Pose) -> None:
        if pose.blink > 0.7:
            self._shut.paint(painter)
            return
        lid, share, corner = LOWER_LID * self._scale, 1 - pose.blink, self._whites.area.topLeft()
        self._eyes.fill(Qt.GlobalColor.transparent)
        with QPainter(self._eyes) as eyes:
            eyes.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            eyes.translate(-corner)
            self._whites.paint_squeezed(eyes, lid, share)
            eyes.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
            eyes.rotate(0.01)
            self._irises.paint(eyes, -2.2 * pose.turn * self._scale)  # still on the audience
        painter.drawImage(corner, self._eyes)
        self._lids.paint_squeezed(painter, lid, share)
