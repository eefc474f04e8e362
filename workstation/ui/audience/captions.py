"""The audience's captions: a strip that follows the stage, and a window for a projector or a video call."""

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QGuiApplication,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QShowEvent,
    QTextLayout,
    QTextLine,
    QTextOption,
)
from PySide6.QtWidgets import QGridLayout, QSizeGrip, QWidget

from workstation.base.messages import tr
from workstation.live.stage import Caption
from workstation.text import languages
from workstation.ui.workbench import Workbench

WITHHELD = {"zh": "［此处从略］", "en": "[withheld]"}
RECENT_CAPTIONS = 40


class CaptionStrip(QWidget):
    _changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench, self._unsubscribe = bench, lambda: None
        self.setAccessibleName(tr("Captions"))
        self._changed.connect(self.update, Qt.ConnectionType.QueuedConnection)
        self.restyle()

    def restyle(self, max_height: int = 0) -> None:
        self.look = self._bench.settings.captions.model_copy()
        self._font = QFont(self.font())
        self._font.setFamilies([family for family in (self.look.family, *self._font.families()) if family])
        for points in range(self.look.points, 0, -1):
            self._font.setPointSize(points)
            self._line_height = round(QFontMetrics(self._font).height() * 1.15)
            if not max_height or self.sizeHint().height() <= max_height:
                break
        self.updateGeometry()
        self.update()

    def paragraphs(self) -> list[list[str]]:
        """For each language on show, its latest sentences."""
        captions = self._bench.stage.captions()[-RECENT_CAPTIONS:]
        codes = ("zh", "en") if self.look.languages == "both" else (self.look.languages,)
        return [_sentences(captions, code) for code in codes]

    def sizeHint(self) -> QSize:
        blocks = 2 if self.look.languages == "both" else 1
        return QSize(900, blocks * self.look.lines * self._line_height + (blocks + 1) * self._line_height // 3)

    def showEvent(self, event: QShowEvent) -> None:
        self._unsubscribe()
        self._unsubscribe = self._bench.stage.follow(lambda _: self._changed.emit())

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # a minimized window may still be captured for a call
            self._unsubscribe()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, gap = self.look, self._line_height // 3
        background = QColor(look.background)
        background.setAlphaF(1 if self.window().isFullScreen() else look.opacity / 100)
        top = self.height() - self.sizeHint().height()
        top = gap + (top // 2 if top > 0 else top)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), background)
            painter.setPen(QColor(look.colour))
            for sentences in self.paragraphs():
                lines: list[tuple[QTextLayout, QTextLine]] = []
                while sentences and len(lines) < look.lines:
                    lines[:0] = self._lines(sentences.pop(), self.width() - 4 * gap)
                for index, (_, line) in enumerate(lines[-look.lines :]):
                    line.draw(painter, QPointF(2 * gap, top + (index + 0.78) * self._line_height - line.ascent()))
                top += look.lines * self._line_height + gap

    def _lines(self, text: str, width: int) -> list[tuple[QTextLayout, QTextLine]]:
        layout, wrapping = QTextLayout(text, self._font), QTextOption()
        wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(wrapping)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
        layout.endLayout()
        return [(layout, layout.lineAt(index)) for index in range(layout.lineCount())]  # keeps the layout alive


class CaptionWindow(QWidget):
    """A frameless window: drag its text to move it, and its corner to resize it."""

    shown = Signal(bool)

    def __init__(self, bench: Workbench) -> None:
        flags = Qt.WindowType
        super().__init__(None, flags.Window | flags.FramelessWindowHint | flags.WindowStaysOnTopHint)
        self.setWindowTitle(tr("Captions"))
        self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)  # the booth keeps the keyboard focus
        self.strip, self._grip = CaptionStrip(bench), QSizeGrip(self)
        self._placed: object = None
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.strip, 0, 0)
        layout.addWidget(self._grip, 0, 0, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight)
        self._grip.raise_()

    def present(self) -> None:
        self.strip.restyle()
        look = self.strip.look
        screen = next((s for s in QGuiApplication.screens() if s.name() == look.display), self.screen())
        area, height = screen.availableGeometry(), self.strip.sizeHint().height()
        if self._placed != (place := (screen, look.full_screen)):
            self._placed = place
            self.setWindowState(Qt.WindowState.WindowNoState)
            self.setScreen(screen)
            band = area.adjusted(area.width() // 12, area.height() - height - 30, -area.width() // 12, -30)
            self.setGeometry(screen.geometry() if look.full_screen else band)
        elif not look.full_screen:
            self.setGeometry(self.x(), self.geometry().bottom() + 1 - height, self.width(), height)
        if look.full_screen:
            self.showFullScreen()
        else:
            self.show()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.windowHandle().startSystemMove()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.hide()

    def showEvent(self, event: QShowEvent) -> None:
        self.shown.emit(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.shown.emit(self.isVisible())


def _sentences(captions: list[Caption], wanted: str) -> list[str]:
    sentences: list[str] = []
    for caption in captions:
        code = caption.direction.target if wanted == "target" else wanted
        text = WITHHELD.get(code, WITHHELD["en"]) if caption.withheld else caption.text(code)
        if text and (caption.opens_sentence or not sentences):
            sentences.append(text)
        elif text:
            sentences[-1] = languages.join([sentences[-1], text], code)
    return sentences
