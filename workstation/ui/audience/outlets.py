"""The caption window, the presenter's window and its preview. Each is made when it is first wanted."""

from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout

from workstation.base.messages import tr
from workstation.ui.audience.captions import CaptionWindow
from workstation.ui.workbench import Workbench

if TYPE_CHECKING:
    from workstation.ui.audience.presenter_view import PresenterView, PresenterWindow

BEHIND_S = 3.0  # from this lag on, the presenter gives up frames
PREVIEW_PIXELS = 190


class Outlets(QObject):
    def __init__(self, parent: QObject, bench: Workbench, preview_place: QBoxLayout) -> None:
        super().__init__(parent)
        self._bench, self._preview_place = bench, preview_place
        self.captions = cache(lambda: CaptionWindow(bench))
        self.preview: PresenterView | None = None
        self.presenter: PresenterWindow | None = None
        self.preview_action = QAction(tr("Presenter preview"), self, checkable=True)
        self.presenter_action = QAction(tr("Presenter window"), self, checkable=True)
        self.preview_action.triggered.connect(self._show_preview)
        self.presenter_action.triggered.connect(self._show_presenter)
        self._ticker = QTimer(self, interval=500)
        self._ticker.timeout.connect(self._tick)

    def switch_captions(self) -> None:
        window = self.captions()
        if window.isVisible():
            window.hide()
        else:
            window.present()

    def refresh(self) -> None:
        for view in self._presenters():
            view.refresh()

    def shut_down(self) -> None:
        self._ticker.stop()
        if self.captions.cache_info().currsize:
            self.captions().close()
        if self.presenter:
            self.presenter.close()

    def _presenters(self) -> "list[PresenterView | PresenterWindow]":
        views: list[PresenterView | PresenterWindow | None] = [self.preview, self.presenter]
        return [view for view in views if view]

    def _show_preview(self, on: bool) -> None:
        from workstation.ui.audience.presenter_view import PresenterView

        if not self.preview:
            self.preview = PresenterView(self._bench)
            self.preview.setFixedHeight(PREVIEW_PIXELS)
            self._preview_place.addWidget(self.preview)
        self.preview.setVisible(on)
        self._ticker.start()

    def _show_presenter(self, on: bool) -> None:
        from workstation.ui.audience.presenter_view import PresenterWindow

        self.presenter = self.presenter or PresenterWindow(self._bench)
        self.presenter.setVisible(on)
        self._ticker.start()

    def _tick(self) -> None:
        self.presenter_action.setChecked(bool(self.presenter and self.presenter.isVisible()))
        meeting = self._bench.meeting
        for view in self._presenters():
            view.reduce_rate(bool(meeting and meeting.snapshot().lag_s > BEHIND_S))
