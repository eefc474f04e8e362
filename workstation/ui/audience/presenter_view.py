"""The presenter on a screen: a widget of any size, and the audience's window."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent, QPalette, QShortcut, QTransform
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.presenter import cast
from workstation.presenter.motion import FRAME_RATE, Animator, Pose, Track
from workstation.presenter.painters.scene import Scene
from workstation.speech.utterance import Utterance
from workstation.ui.audience.captions import CaptionStrip
from workstation.ui.widgets.background import Background
from workstation.ui.workbench import Workbench

SCREEN_DELAY_S = 0.008  # on average, to the next refresh at 60 Hz


class PresenterView(QWidget):
    """Follows the stage's playback clock. While hidden or minimized it runs nothing."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName(tr("Presenter"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(120, 120)
        self.pose = Pose()
        self._bench, self._animator, self._background = bench, Animator(), Background(self)
        self._scene: Scene | None = None
        self._track: Track | None = None
        self._unsubscribe: Callable[[], None] | None = None
        self._reduced = False
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)

    def sizeHint(self) -> QSize:
        return QSize(200, 200)

    def refresh(self) -> None:
        """Redraw with the presenter and the background from the settings."""
        self._scene = None
        self.update()

    def reduce_rate(self, reduced: bool) -> None:
        """Halve the frame rate, for when the laptop falls behind."""
        self._reduced = reduced

    def showEvent(self, event: QEvent) -> None:
        if not self._unsubscribe:
            self._unsubscribe = unsubscribe = self._bench.stage.listen(
                self._background.relay(lambda _: self._advance())
            )
            self.destroyed.connect(lambda: unsubscribe())  # a child that is deleted is not hidden first
        self._advance()

    def hideEvent(self, event: QEvent) -> None:
        self._timer.stop()
        if self._unsubscribe:
            self._unsubscribe()
        self._unsubscribe = self._track = None

    def paintEvent(self, event: QPaintEvent) -> None:
        scene, ratio = self._fitting_scene(), self.devicePixelRatio()
        with QPainter(self) as painter:
            painter.scale(1 / ratio, 1 / ratio)
            area = QTransform.fromScale(ratio, ratio).mapRect(QRectF(event.rect())).toAlignedRect()
            scene.paint(painter, self.pose, area)

    def _fitting_scene(self) -> Scene:
        size, settings = self.size() * self.devicePixelRatio(), self._bench.settings
        if not self._scene or self._scene.still.size() != size:
            try:
                self._scene = Scene(cast.remembered(settings.presenter), settings.presenter_background, size)
            except WorkstationError:  # a damaged portrait: the panel says so, and the audience sees no message
                self._scene = Scene(cast.everyone()[0], settings.presenter_background, size)
        return self._scene

    def _advance(self) -> None:
        if not self._unsubscribe:
            return
        utterance, heard_s = self._bench.stage.playhead() or (None, 0)
        if utterance is not (self._track.utterance if self._track else None):
            self._track = self._follow(utterance) if utterance else None
        frame_s = (1 if utterance else 2) * (2 if self._reduced else 1) / FRAME_RATE
        ahead_s = heard_s + frame_s / 2 + SCREEN_DELAY_S  # the middle of the time that this frame is on show
        before = self.pose
        self.pose = self._animator.pose(time.monotonic(), self._track if ahead_s >= 0 else None, ahead_s)
        if not self._timer.isActive() or self._timer.interval() != int(frame_s * 1000):
            self._timer.start(int(frame_s * 1000))
        shrink = 1 / self.devicePixelRatio()
        moving = self._scene.changed(before, self.pose) if self._scene else self.rect()
        self.update(QTransform.fromScale(shrink, shrink).mapRect(QRectF(moving)).toAlignedRect())

    def _follow(self, utterance: Utterance) -> Track:
        """Converting text to phonemes can be slow, so loudness alone moves the mouth until that is done."""

        def take(track: Track) -> None:
            if self._track and self._track.utterance is utterance:
                self._track = track

        if not utterance.phones:
            self._background.run(lambda: Track(utterance), take, lambda _: None)
        return Track(utterance, spell=False)


class PresenterWindow(QWidget):
    """For the audience. F11 or a double click fills the screen that it is on, and C hides the captions."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.setWindowTitle(tr("Presenter (F11: full screen, C: captions)"))
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(1180, 700)
        self._stage = bench.stage
        self.view, self.captions = PresenterView(bench), CaptionStrip(bench)
        self.reduce_rate = self.view.reduce_rate
        self.setPalette(QPalette(Qt.GlobalColor.black, Qt.GlobalColor.black))  # behind translucent captions
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.view, 1)
        layout.addWidget(self.captions)
        QShortcut(QKeySequence("F11"), self, lambda: self.fill_screen(not self.isFullScreen()))
        QShortcut(QKeySequence("Esc"), self, lambda: self.fill_screen(False))
        QShortcut(QKeySequence("C"), self, lambda: self.captions.setVisible(self.captions.isHidden()))

    def refresh(self) -> None:
        self.view.refresh()
        self.captions.restyle(self.height() * 3 // 10)

    def resizeEvent(self, event: QEvent) -> None:
        self.refresh()

    def fill_screen(self, full: bool) -> None:
        self.setCursor(Qt.CursorShape.BlankCursor if full else Qt.CursorShape.ArrowCursor)
        self.setWindowState(Qt.WindowState.WindowFullScreen if full else Qt.WindowState.WindowNoState)

    def mouseDoubleClickEvent(self, event: QEvent) -> None:
        self.fill_screen(not self.isFullScreen())

    def showEvent(self, event: QEvent) -> None:
        self._stage.wants_voice.add(self)

    def hideEvent(self, event: QEvent) -> None:
        self._stage.wants_voice.discard(self)
