"""`python icon.py DRAWING.svg ICON.{png,ico,icns}`, run by the staged Python, which has Qt and Pillow."""

import sys
from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

if __name__ == "__main__":
    drawing, icon = map(Path, sys.argv[1:])
    side = 1024 if icon.suffix == ".icns" else 256
    image = QImage(side, side, QImage.Format.Format_RGBA8888)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(drawing)).render(painter)
    Image.frombytes("RGBA", (side, side), bytes(image.constBits())).save(icon)
