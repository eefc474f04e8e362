"""The main window: its pages and its menu."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QActionGroup, QCloseEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QTabWidget

from workstation.audio import devices
from workstation.models import manifest
from workstation.ui.library_page import LibraryPage
from workstation.ui.live_page import LivePage
from workstation.ui.models_page import ModelsPage
from workstation.ui.parts import agrees
from workstation.ui.workbench import Workbench


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Interpreter Workstation")
        self.resize(1200, 680)
        self._bench = bench = Workbench()
        self.live, self.library, self.models = LivePage(bench), LibraryPage(bench), ModelsPage()
        self.models.job.finished.connect(self._reload_models)
        self.pages = QTabWidget()
        for page, name in ((self.live, "Live"), (self.library, "Library"), (self.models, "Models")):
            self.pages.addTab(page, name)
        self.pages.setCornerWidget(self.live.recording)  # on show on every page
        self.live.recording.hide()
        self.pages.currentChanged.connect(self._page_changed)
        self.setCentralWidget(self.pages)
        self._add_settings_menu()
        if not manifest.installed("recognizer"):
            self.pages.setCurrentWidget(self.models)
        self._preloader = QTimer(self, singleShot=True, interval=100)  # after the first paint
        self._preloader.timeout.connect(self.live.preload)
        self._preloader.start()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        if self._bench.is_live:  # the last words are finished and saved first
            self.live.ended.connect(self.close)
            self.live.stop()
        elif not self.live.unsaved or agrees(self, "Part of a session is not saved. Close, and lose it?"):
            self._preloader.stop()
            self.hide()
            for part in (self.models.job, self.library, self.live):
                part.shut_down()
            self._bench.library.close()
            event.accept()

    def _page_changed(self) -> None:
        if self.pages.currentWidget() is self.library:
            self.library.refresh()

    def _reload_models(self) -> None:
        self._bench.forget_models()
        if self.isVisible():
            self.live.preload()

    def _add_settings_menu(self) -> None:
        settings, menu = self._bench.settings, self.menuBar().addMenu("&Settings")
        traditional = menu.addAction("&Traditional Chinese characters")
        noise = menu.addAction("&Reduce steady noise")
        for action, on in ((traditional, settings.script == "traditional"), (noise, settings.reduce_noise)):
            action.setCheckable(True)
            action.setChecked(on)
        traditional.toggled.connect(lambda on: self._set("script", "traditional" if on else "simplified"))
        noise.toggled.connect(lambda on: self._set("reduce_noise", on))
        outputs, own = menu.addMenu("&Sound output"), menu.addMenu("Also record the &interpreter's microphone")
        outputs.aboutToShow.connect(lambda: self._list_devices(outputs, "output", "loudspeaker", "System default"))
        own.aboutToShow.connect(lambda: self._list_devices(own, "input", "interpreter_microphone", "None"))
        self.live.running_changed.connect(menu.menuAction().setDisabled)

    def _list_devices(self, menu: QMenu, kind: devices.Kind, setting: str, unset: str) -> None:
        menu.clear()
        group = QActionGroup(menu)
        with self.live.notice.reporting():
            for name in (None, *devices.names(kind)):
                action = group.addAction(menu.addAction(name or unset))
                action.setCheckable(True)
                action.setChecked(name == getattr(self._bench.settings, setting))
                action.triggered.connect(lambda _=False, name=name: self._set(setting, name))

    def _set(self, name: str, value: object) -> None:
        setattr(self._bench.settings, name, value)
        with self.live.notice.reporting():
            self._bench.settings.save()
