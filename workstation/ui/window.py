"""The main window: its pages and its menu."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QActionGroup, QCloseEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QTabWidget

from workstation.audio import devices
from workstation.errors import WorkstationError
from workstation.models import manifest
from workstation.settings import Settings
from workstation.ui.live_page import LivePage
from workstation.ui.models_page import ModelsPage


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Interpreter Workstation")
        self.resize(1200, 680)
        self._settings = Settings.load()
        self.live, self.models = LivePage(self._settings), ModelsPage()
        self.models.changed.connect(self.live.forget_models)
        self.pages = QTabWidget()
        self.pages.addTab(self.live, "Live")
        self.pages.addTab(self.models, "Models")
        self.setCentralWidget(self.pages)
        self._add_settings_menu()
        if not manifest.installed("recognizer"):
            self.pages.setCurrentWidget(self.models)
        QTimer.singleShot(100, self, self.live.preload)  # after the first paint

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.live.running:  # the last words are finished and saved first
            self.live.ended.connect(self.close)
            self.live.stop()
            event.ignore()
            return
        self.hide()
        for page in (self.models, self.live):
            page.shut_down()
        event.accept()

    def _add_settings_menu(self) -> None:
        menu = self.menuBar().addMenu("&Settings")
        traditional = menu.addAction("&Traditional Chinese characters")
        noise = menu.addAction("&Reduce steady noise")
        for action, on in (
            (traditional, self._settings.script == "traditional"),
            (noise, self._settings.reduce_noise),
        ):
            action.setCheckable(True)
            action.setChecked(on)
        traditional.toggled.connect(lambda on: self._set("script", "traditional" if on else "simplified"))
        noise.toggled.connect(lambda on: self._set("reduce_noise", on))
        outputs = menu.addMenu("&Voice output")
        outputs.aboutToShow.connect(lambda: self._list_outputs(outputs))
        menu.aboutToShow.connect(lambda: self._lock_while_live(menu))

    def _lock_while_live(self, menu: QMenu) -> None:
        for action in menu.actions():
            action.setEnabled(not self.live.running)

    def _list_outputs(self, menu: QMenu) -> None:
        menu.clear()
        try:
            names = devices.names("output")
        except WorkstationError as error:
            self.live.notice.tell(str(error))
            return
        group = QActionGroup(menu)
        for name in (None, *names):
            action = group.addAction(menu.addAction(name or "System default"))
            action.setCheckable(True)
            action.setChecked(name == self._settings.loudspeaker)
            action.triggered.connect(lambda _, name=name: self._set("loudspeaker", name))

    def _set(self, name: str, value: object) -> None:
        setattr(self._settings, name, value)
        self._settings.save()
