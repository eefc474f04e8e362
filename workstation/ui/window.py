"""The main window: its pages and its menus. Each page but the first is imported when it is first shown."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QActionGroup, QCloseEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QTabWidget, QVBoxLayout, QWidget

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.models import manifest
from workstation.ui import language
from workstation.ui.audience.outlets import Outlets
from workstation.ui.live.keys import Keys, KeySheet, commands
from workstation.ui.live.page import LivePage
from workstation.ui.widgets import style
from workstation.ui.widgets.basics import agrees
from workstation.ui.workbench import Workbench

if TYPE_CHECKING:
    from workstation.ui.audience.page import AudiencePage
    from workstation.ui.evaluation.page import EvaluationPage
    from workstation.ui.glossaries.page import GlossaryPage
    from workstation.ui.library.page import LibraryPage
    from workstation.ui.models.page import ModelsPage
    from workstation.ui.setup.page import SetupPage

Page = TypeVar("Page", bound=QWidget)
ANYWHERE = ("start", "swap", "follow", "pause", "search", "mode", "mute", "skip", "blank", "captions", "theme", "keys")


class Tab(QWidget, Generic[Page]):
    """Makes its page when that is first shown, which keeps the start quick."""

    def __init__(self, make: Callable[[], Page]) -> None:
        super().__init__()
        self.made: Page | None = None
        self._make, self._layout = make, QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)

    @property
    def page(self) -> Page:
        if not self.made:
            self.made = self._make()
            self._layout.addWidget(self.made)
            self.made.show()
        return self.made

    def showEvent(self, event: QShowEvent) -> None:
        self.setFocusProxy(self.page)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.bench = bench = Workbench()
        self.setWindowTitle(tr("Interpreter Workstation"))
        self.resize(self.screen().availableSize().boundedTo(self.size().expandedTo(style.WINDOW_SIZE)))
        self.keys = Keys(self, bench.settings)
        self.live = LivePage(bench, self.keys)
        self.outlets = Outlets(self, bench, self.live.booth.side)
        self.setup, self.audience, self.glossaries = Tab(self._setup), Tab(self._audience), Tab(self._glossaries)
        self.library, self.models, self.evaluation = Tab(self._library), Tab(self._models), Tab(self._evaluation)
        self._tabs: list[Tab[Any]] = [self.setup, self.audience, self.glossaries, self.library, self.models]
        self._tabs.append(self.evaluation)
        self.pages = QTabWidget()
        names = tr("Live"), tr("Set-up"), tr("Audience"), tr("Glossaries"), tr("Library"), tr("Models"), tr("Test")
        for page, name in zip([self.live, *self._tabs], names, strict=True):
            self.pages.addTab(page, name)
        self.pages.setCornerWidget(self.live.recording)  # on show on every page
        self.live.recording.hide()
        self.pages.currentChanged.connect(self._page_changed)
        self.setCentralWidget(self.pages)
        self._add_menus()
        self.live.booth.take_focus()
        if not manifest.installed("recognizer"):
            self.pages.setCurrentWidget(self.models)
        self._preloader = QTimer(self, singleShot=True, interval=100)  # after the first paint
        self._preloader.timeout.connect(self.live.preload)
        self._preloader.start()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        if self.bench.is_live:
            self.pages.setCurrentWidget(self.live)
            stop, stay = (tr("Stop and close"), self._stop_and_close), (tr("Keep going"), self.live.booth.take_focus)
            self.live.question.ask(tr("A session is running. What was heard will be finished and saved."), stop, stay)
            self.live.question.no.setFocus()
            return
        self.live.put_away()
        if library := self.library.made:
            library.review.finish_saving()
        is_saved = not (self.live.unsaved.meetings or (library and library.review.unsaved))
        if is_saved or agrees(self, tr("Part of a session is not saved. Close, and lose it?")):
            self._preloader.stop()
            self.hide()
            for part in (self.outlets, *(tab.made for tab in self._tabs if tab.made), self.live):
                part.shut_down()
            with suppress(WorkstationError, OSError):  # a full disk must not keep the window open
                self.bench.settings.save()
            self.bench.library.close()
            event.accept()

    def _stop_and_close(self) -> None:
        if self.bench.is_live:
            self.live.ended.connect(self.close)
            self.live.stop()
        else:
            self.close()

    def _setup(self) -> "SetupPage":
        from workstation.ui.setup.page import SetupPage

        page = SetupPage(self.bench)
        page.changed.connect(self.live.apply_settings)
        page.changed.connect(self.outlets.refresh)
        return page

    def _audience(self) -> "AudiencePage":
        from workstation.ui.audience.page import AudiencePage

        page = AudiencePage(self.bench, self.outlets)
        self.live.meeting_changed.connect(page.sharing.meeting_changed)
        page.sharing.sharing_changed.connect(self.live.status.sharing.setVisible)
        page.note.connect(lambda text: self.live.notice.tell(tr("Boothmate: {note}", note=text)))
        return page

    def _glossaries(self) -> "GlossaryPage":
        from workstation.ui.glossaries.page import GlossaryPage

        page = GlossaryPage(self.bench)
        page.changed.connect(self.live.apply_settings)
        return page

    def _library(self) -> "LibraryPage":
        from workstation.ui.library.page import LibraryPage

        return LibraryPage(self.bench)

    def _models(self) -> "ModelsPage":
        from workstation.ui.models.page import ModelsPage

        page = ModelsPage(self.bench)
        page.job.finished.connect(self._reload_models)
        page.domains_changed.connect(self._reload_models)
        return page

    def _evaluation(self) -> "EvaluationPage":
        from workstation.ui.evaluation.page import EvaluationPage

        page = EvaluationPage(self.bench)
        self.live.running_changed.connect(page.give_way)
        return page

    def _page_changed(self) -> None:
        on_live = self.pages.currentWidget() is self.live
        for name, action in self.keys.actions.items():  # other pages have their own Delete, Undo and Find
            action.setEnabled(on_live or name in ANYWHERE)
        if on_live:
            self.live.booth.take_focus()
        elif self.pages.currentWidget() is self.library:
            self.live.put_away()
            self.library.page.refresh()

    def _reload_models(self) -> None:
        self.bench.forget_models()
        self.live.apply_settings()
        if self.isVisible():
            self.live.preload()

    def _add_menus(self) -> None:
        menus = [self.menuBar().addMenu(title) for title in commands()]
        for menu, group in zip(menus, commands().values(), strict=True):
            menu.addActions([self.keys.actions[name] for name in group])
        menus[2].addActions([self.outlets.presenter_action, self.outlets.preview_action])
        self._add_languages(menus[3].addMenu("Language / 语言"))
        self.keys.on("captions", self.outlets.switch_captions)
        self.keys.on("search", self._search)
        self.keys.on("theme", self._switch_theme)
        self.keys.on("keys", self._show_keys)

    def _add_languages(self, menu: QMenu) -> None:
        group = QActionGroup(menu)
        for code, name in {"": tr("The system's"), **language.NAMES}.items():
            action = group.addAction(menu.addAction(name))
            action.setCheckable(True)
            action.setChecked(code == self.bench.settings.language)
            action.triggered.connect(lambda _=False, code=code: self._choose_language(code))

    def _choose_language(self, code: str) -> None:
        self.bench.settings.language = code
        self.pages.setCurrentWidget(self.live)
        self.live.notice.tell("The language changes at the next start. 下次启动时切换语言。")

    def _search(self) -> None:
        self.pages.setCurrentWidget(self.live)
        self.live.booth.search.open()

    def _switch_theme(self) -> None:
        self.bench.settings.theme = "light" if self.bench.settings.theme == "dark" else "dark"
        if isinstance(application := QApplication.instance(), QApplication):
            style.apply(application, self.bench.settings.theme)

    def _show_keys(self) -> None:
        self.sheet = self.findChild(KeySheet) or KeySheet(self, self.keys)
        self.sheet.show()
