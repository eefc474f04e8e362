"""The row that offers a file's tracks and channels, shown while the chosen file has more than one."""

from PySide6.QtWidgets import QComboBox, QWidget

from workstation.audio.files import AudioFile
from workstation.base.messages import tr
from workstation.ui.widgets.basics import label, row


class TrackChoice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tracks, self.channels = QComboBox(), QComboBox()
        self.tracks.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.tracks.setAccessibleName(tr("Audio track"))
        self.channels.setAccessibleName(tr("Channel"))
        self.channels.addItem(tr("Both channels, unless they differ"), None)
        self.channels.addItem(tr("Left channel"), "left")
        self.channels.addItem(tr("Right channel"), "right")
        self.channels.addItem(tr("Both channels, always"), "both")
        layout = row(label(tr("Listen to")), self.tracks, self.channels, None)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self._default_track: int | None = None
        self.hide()

    @property
    def track(self) -> int | None:
        """None for the file's default."""
        return None if self.tracks.currentData() == self._default_track else self.tracks.currentData()

    @property
    def channel(self) -> str | None:
        return self.channels.currentData()

    def choose_channel(self, channel: str | None) -> None:
        self.channels.setCurrentIndex(max(0, self.channels.findData(channel)))

    def forget(self) -> None:
        self.tracks.clear()
        self.choose_channel(None)
        self.hide()

    def show_file(self, file: AudioFile) -> None:
        self.tracks.clear()
        for number, track in enumerate(file.tracks, 1):
            name = tr("Track {number}", number=number)
            self.tracks.addItem(f"{name} ({track.description})" if track.description else name, number)
        self._default_track = file.track
        self.tracks.setCurrentIndex(file.track - 1)
        has_tracks, has_channels = len(file.tracks) > 1, any(track.channel_count > 1 for track in file.tracks)
        self.tracks.setVisible(has_tracks)
        self.channels.setVisible(has_channels)
        self.setVisible(has_tracks or has_channels)
