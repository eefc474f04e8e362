"""Everything that faces the audience: the caption window, the presenter, phones, and the safety lists."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QTabWidget, QVBoxLayout, QWidget

from workstation.base.messages import tr
from workstation.ui.audience.caption_panel import CaptionPanel
from workstation.ui.audience.outlets import Outlets
from workstation.ui.audience.presenter_panel import PresenterPanel
from workstation.ui.audience.safety_panel import SafetyPanel
from workstation.ui.audience.share_panel import SharePanel
from workstation.ui.widgets.basics import columns, row
from workstation.ui.workbench import Workbench


class AudiencePage(QTabWidget):
    note = Signal(str)

    def __init__(self, bench: Workbench, outlets: Outlets) -> None:
        super().__init__()
        self.captions, self.sharing = CaptionPanel(bench, outlets.captions()), SharePanel(bench)
        self.presenter, self.safety = PresenterPanel(bench), SafetyPanel(bench)
        self.preview, self.presenter_window = QCheckBox(tr("Preview in the booth")), QCheckBox(tr("Presenter window"))
        for checkbox, action in (
            (self.preview, outlets.preview_action),
            (self.presenter_window, outlets.presenter_action),
        ):
            checkbox.setChecked(action.isChecked())
            checkbox.clicked.connect(action.trigger)
            action.toggled.connect(checkbox.setChecked)
        layout = QVBoxLayout(presenter := QWidget())
        layout.addLayout(row(self.presenter_window, self.preview, None))
        layout.addWidget(self.presenter, 1)
        self.addTab(
            columns({tr("Caption window"): self.captions}, {tr("Phones"): self.sharing}), tr("Captions and phones")
        )
        self.addTab(presenter, tr("Presenter"))
        self.addTab(self.safety, tr("Content safety"))
        self.presenter.changed.connect(outlets.refresh)
        self.sharing.note.connect(self.note)

    def showEvent(self, event: QShowEvent) -> None:
        self.presenter.refresh()  # a profile may have chosen another

    def shut_down(self) -> None:
        for part in (self.sharing, self.presenter, self.safety):
            part.shut_down()
