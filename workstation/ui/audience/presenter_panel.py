"""Chooses the presenter and the background, and adds and removes portraits."""

from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QFileDialog, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.base.progress import Progress
from workstation.presenter import cast, face_models, portraits
from workstation.presenter.motion import Pose
from workstation.presenter.painters.scene import Scene
from workstation.ui.widgets.basics import Banner, agrees, button, choice, label, row
from workstation.ui.widgets.job_bar import JobBar
from workstation.ui.workbench import Workbench

ICON = QSize(96, 96)


class PresenterPanel(QWidget):
    changed = Signal()  # another presenter or background was chosen and saved

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench, self._added = bench, ""
        self.faces = QListWidget()
        self.faces.setViewMode(QListWidget.ViewMode.IconMode)
        self.faces.setIconSize(ICON)
        self.faces.setGridSize(ICON + QSize(14, 32))
        self.faces.setMovement(QListWidget.Movement.Static)
        self.faces.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.faces.setMinimumHeight(ICON.height() + 40)
        self.faces.setAccessibleName(tr("Presenter"))
        names = (tr("Studio"), tr("Light"), tr("Green, for keying"), tr("Blue, for keying"))
        self.backgrounds = choice(dict(zip(cast.BACKGROUNDS, names, strict=True)), None, lambda _: self._choose())
        self.backgrounds.setAccessibleName(tr("Background"))
        self.notice, self.job = Banner(), JobBar()
        self.add_button = button(tr("Add a portrait…"), self._ask_for_picture)
        self.remove_button = button(tr("Remove"), self._remove)
        self.models_button = button(tr("Download the face models (36 MB)"), self._get_models)
        self.models_button.hide()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.faces)
        layout.addLayout(row(label(tr("Background")), self.backgrounds, None, self.add_button, self.remove_button))
        for part in (self.notice, self.models_button, self.job):
            layout.addWidget(part)
        self.faces.currentRowChanged.connect(self._choose)
        self.job.finished.connect(self._finish)
        for control in (self.add_button, self.models_button):
            self.job.busy_changed.connect(control.setDisabled)

    def showEvent(self, event: QEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        """List the presenters again, and select the presenter and background from the settings."""
        settings = self._bench.settings
        self.backgrounds.setCurrentIndex(max(0, self.backgrounds.findData(settings.presenter_background)))
        chosen = cast.remembered(settings.presenter)
        self.faces.blockSignals(True)
        self.faces.clear()
        for presenter in cast.everyone():
            item = QListWidgetItem(presenter.name, self.faces)
            with self.notice.reporting():
                picture = QPixmap(Scene(presenter, "studio", ICON * 2).picture(Pose()))
                icon = QIcon(picture)
                icon.addPixmap(picture, QIcon.Mode.Selected)  # or it would be tinted
                item.setIcon(icon)
            if presenter == chosen:
                self.faces.setCurrentItem(item)
        self.faces.blockSignals(False)
        self.remove_button.setEnabled(not chosen.is_drawn)

    def add(self, picture: Path) -> None:
        def work(progress: Progress) -> str:
            self._added = portraits.add(picture).name
            return ""

        self.notice.tell("")
        self.job.start(tr("Finding the face"), work)

    def shut_down(self) -> None:
        self.job.shut_down()

    def _ask_for_picture(self) -> None:
        with self.notice.reporting():
            face_models.check_library()
            if not face_models.path().exists():
                self.models_button.show()
                raise WorkstationError("Finding a face needs MediaPipe's models. The picture stays on this laptop.")
            title = tr("A portrait whose subject has agreed to this use")
            kinds = tr("Pictures") + " (*.jpg *.jpeg *.png *.webp *.avif *.tif *.tiff *.bmp)"
            if name := QFileDialog.getOpenFileName(self, title, "", kinds)[0]:
                self.add(Path(name))

    def _get_models(self) -> None:
        def work(progress: Progress) -> str:
            face_models.get(progress)
            return tr("The face models are installed. Now add the portrait.")

        self.job.start(tr("Downloading"), work)

    def _finish(self, message: str) -> None:
        self.notice.tell(message)
        if face_models.path().exists():
            self.models_button.hide()
        if self._added:
            self.refresh()
            self.faces.setCurrentItem(self.faces.findItems(self._added, Qt.MatchFlag.MatchExactly)[0])
            self._added = ""

    def _choose(self) -> None:
        settings = self._bench.settings
        settings.presenter = self.faces.currentItem().text()
        settings.presenter_background = self.backgrounds.currentData()
        self.remove_button.setEnabled(not cast.remembered(settings.presenter).is_drawn)
        with self.notice.reporting():
            settings.save()
        self.changed.emit()

    def _remove(self) -> None:
        name = self.faces.currentItem().text()
        with self.notice.reporting():
            if self._bench.is_live:
                raise WorkstationError("A portrait can be removed once the session has stopped.")
            if agrees(self, tr("Remove {name}?", name=name)):
                cast.remove(name)
                self.refresh()
                self._choose()
