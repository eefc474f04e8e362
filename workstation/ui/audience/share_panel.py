"""Share with the room: the QR code, the links, and notes to and from the boothmate."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSizePolicy, QTabBar, QVBoxLayout, QWidget

from workstation.base.messages import tr
from workstation.sharing import addresses, limits
from workstation.sharing.limits import Role
from workstation.ui.audience.share_code import Poster, QrCode
from workstation.ui.widgets.background import Background
from workstation.ui.widgets.basics import Banner, button, label, row
from workstation.ui.workbench import Workbench

if TYPE_CHECKING:
    from workstation.sharing.server import Server

ROLES = tuple(limits.PLACES)


class SharePanel(QWidget):
    note = Signal(str)  # from the boothmate
    sharing_changed = Signal(bool)

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.server: Server | None = None
        self._bench, self._background = bench, Background(self)
        self._shut = False
        self.banner = Banner()
        self.switch = button("", self._start_or_stop, primary=True)
        self.network = QComboBox(minimumContentsLength=12)
        self.network.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.network.setAccessibleName(tr("Network"))
        self.state = label()
        self.state.setWordWrap(True)
        self.details = self._details()
        self.poster: Poster | None = None
        layout, top = QVBoxLayout(self), row(self.switch, self.network)
        top.setStretch(1, 1)
        layout.addLayout(top)
        for part in (self.banner, self.state, self.details):
            layout.addWidget(part)
        layout.addStretch()
        for interval_ms, refresh in ((1000, self._show), (5000, self._look_for_networks)):
            timer = QTimer(self)
            timer.timeout.connect(refresh)
            timer.start(interval_ms)
        self._expiry = QTimer(self, interval=1000 * limits.AFTER_THE_END_S, singleShot=True)
        self._expiry.timeout.connect(self.stop)
        self._show()

    @property
    def role(self) -> Role:
        return ROLES[self.roles.currentIndex()]

    def meeting_changed(self) -> None:
        if not self.server:
            return
        if not self.server.room.follow(self._bench.meeting):
            self.stop()
            self.banner.tell(tr("The links were for the last session. Share again to give out new ones."))
        elif self.server.room.phase == "ended" and not self._expiry.isActive():
            self._expiry.start()
        self._show()

    def send_note(self, text: str) -> None:
        if self.server and text.strip():
            self.server.room.pass_note("booth", text.strip())

    def stop(self) -> None:
        if server := self.server:
            self.server = None
            server.room.close()
            self._background.run(server.close, lambda _: None, self.banner.tell)
            self._expiry.stop()
            self.typing.setChecked(False)
            self.sharing_changed.emit(False)
            self._show()

    def shut_down(self) -> None:
        self._shut = True
        self.stop()
        self._background.wait()

    def _details(self) -> QWidget:
        self.roles = QTabBar(expanding=False, drawBase=False)
        self.roles.setAccessibleName(tr("Whose link"))
        for name in (tr("Listeners"), tr("OBS"), tr("Boothmate")):
            self.roles.addTab(name)
        self.roles.currentChanged.connect(self._show)
        self.code, self.purpose = QrCode(), label(name="dimmed")
        self.purpose.setWordWrap(True)
        self.link = QLineEdit(readOnly=True)
        self.link.setAccessibleName(tr("Link"))
        self.copy = button(tr("Copy"), lambda: QGuiApplication.clipboard().setText(self.link.text()))
        self.revoke, self.enlarge = button(tr("Revoke"), self._revoke), button(tr("Show large"), self._enlarge)
        self.revoke.setToolTip(tr("Close the pages that use this link, and make a new one"))
        self.typing = QCheckBox(tr("Translate sentences that listeners type"))
        self.typing.toggled.connect(self._allow_typing)
        self.reply = QLineEdit(maxLength=limits.NOTE_CHARACTERS, placeholderText=tr("Note to the boothmate (Enter)"))
        self.reply.setAccessibleName(self.reply.placeholderText())
        self.reply.returnPressed.connect(self._reply)
        details = QWidget()
        details.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        layout = QVBoxLayout(details)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.roles)
        layout.addWidget(self.code, alignment=Qt.AlignmentFlag.AlignHCenter)
        layout.addWidget(self.purpose)
        layout.addWidget(self.link)
        layout.addLayout(row(self.copy, self.enlarge, None, self.revoke))
        layout.addWidget(self.typing)
        layout.addWidget(self.reply)
        return details

    def showEvent(self, event: object) -> None:
        self._look_for_networks()

    def _look_for_networks(self) -> None:
        """The laptop may join or leave the hall's network at any time."""
        if (self.server or self.isVisible()) and not self._shut:
            self._background.run(addresses.find, self._list, self.banner.tell)

    def _list(self, found: list[addresses.Address]) -> None:
        hosts = [address.host for address in found]
        if self.server:
            lost = tr("This laptop has left the network of these links. Join it again, or stop and share anew.")
            if self.network.currentData() not in hosts:
                self.banner.tell(lost)
            elif self.banner.text() == lost:
                self.banner.tell("")
        elif hosts != [self.network.itemData(index) for index in range(self.network.count())]:
            self.network.clear()
            for address in found:
                name = tr("this laptop only") if address.is_loopback else address.interface
                self.network.addItem(f"{name} · {address.host}", address.host)

    def _start_or_stop(self) -> None:
        def load() -> list[addresses.Address]:
            import workstation.sharing.server  # noqa: F401

            self._bench.stage.load_safety_check()
            return addresses.find()

        self.banner.tell("")
        if self.server:
            self.stop()
        else:
            self.switch.setEnabled(False)
            self._background.run(load, self._start, self._failed)

    def _start(self, found: list[addresses.Address]) -> None:
        from workstation.sharing.room import Room
        from workstation.sharing.server import Server

        self.switch.setEnabled(True)
        self.switch.setFocus()
        self._list(found)
        if self._shut or not (host := self.network.currentData()):
            return
        with self.banner.reporting():
            room = Room(self._bench.stage, self._bench.meeting)
            room.noted = self._background.relay(self.note.emit)
            self.server = Server(room, host)
            self.roles.setCurrentIndex(0)
            self.sharing_changed.emit(True)
            if found[self.network.currentIndex()].is_loopback:
                self.banner.tell(tr("These links work on this laptop only. For phones, join their Wi-Fi first."))
        self._show()

    def _failed(self, message: str) -> None:
        self.switch.setEnabled(True)
        self.banner.tell(message)

    def _revoke(self) -> None:
        if self.server:
            self.server.room.revoke(self.role)
            self._show()

    def _allow_typing(self, allowed: bool) -> None:
        if self.server:
            self.server.room.allow_typing(allowed)

    def _reply(self) -> None:
        self.send_note(self.reply.text())
        self.reply.clear()

    def _enlarge(self) -> None:
        self.poster = self.poster or Poster(self)
        self._show()
        self.poster.show()
        self.poster.raise_()

    def _show(self) -> None:
        server = self.server
        self.switch.setText(tr("Stop sharing") if server else tr("Share with the room"))
        self.network.setEnabled(not server)
        self.details.setVisible(bool(server))
        if not server:
            self.state.setText(tr("Off: nothing leaves this laptop. Phones must be on the network chosen here."))
            if self.poster:
                self.poster.hide()
            return
        present = server.visitors.present
        phases = {
            "waiting": tr("The links are for the next session."),
            "live": tr("Sharing this session."),
            "ended": tr("The session has ended. Stop and share again for the next one."),
        }
        counts = tr(
            "Listeners: {listeners} ({hearing} with voice) · Boothmate: {boothmates}",
            listeners=present["listener"],
            hearing=server.visitors.hearing,
            boothmates=present["boothmate"],
        )
        self.state.setText(f"{phases[server.room.phase]}\n{counts}")
        purposes = {
            "listener": tr("Released captions and the voice, for any phone on this network."),
            "obs": tr("Captions on a transparent page. Add it as a Browser source."),
            "boothmate": tr("Keep this one private: it shows unreleased text and can correct it."),
        }
        self.purpose.setText(purposes[self.role])
        if self.link.text() != (link := server.link(self.role)):
            self.link.setText(link)
            self.link.setCursorPosition(0)
            self.code.show_link(link)
        self.enlarge.setVisible(self.role == "listener")
        if self.poster:
            self.poster.show_link(server.link("listener"))
