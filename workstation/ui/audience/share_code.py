"""A link as a QR code, small in the panel or large for the hall's screen."""

import segno
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QShortcut
from PySide6.QtWidgets import QVBoxLayout, QWidget

from workstation.base.messages import tr
from workstation.ui.widgets.basics import label

MIN_SIDE = 205  # pixels: five for each module of a usual link


class QrCode(QWidget):
    """Black on white in either theme, as scanners expect."""

    def __init__(self) -> None:
        super().__init__()
        self._link, self._image = "", QImage()
        self.setMinimumSize(MIN_SIDE, MIN_SIDE)
        self.setAccessibleName(tr("QR code of the link"))

    def show_link(self, link: str) -> None:
        if link != self._link:
            rows = [bytes(0 if dark else 255 for dark in row) for row in segno.make_qr(link).matrix_iter()]
            pixels, side = b"".join(rows), len(rows)
            self._link, self._image = link, QImage(pixels, side, side, side, QImage.Format.Format_Grayscale8).copy()
            self.update()

    def paintEvent(self, event: object) -> None:
        if modules := self._image.width():
            side = min(self.width(), self.height()) // modules * modules
            place = QRect((self.width() - side) // 2, (self.height() - side) // 2, side, side)
            QPainter(self).drawImage(place, self._image)


class Poster(QWidget):
    """A window to put on the projector. The audience reads it, so it is in both languages."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(tr("QR code of the link"))
        self.code, self.link = QrCode(), label()
        heading = label("Join the room's Wi-Fi, then scan for captions\n连接会场 Wi-Fi，扫码查看字幕", "heading")
        layout = QVBoxLayout(self)
        layout.addWidget(heading)
        layout.addWidget(self.code, stretch=1)
        layout.addWidget(self.link)
        for text in (heading, self.link):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        QShortcut("Esc", self, self.hide)
        self.resize(620, 660)

    def show_link(self, link: str) -> None:
        self.code.show_link(link)
        self.link.setText(link)
