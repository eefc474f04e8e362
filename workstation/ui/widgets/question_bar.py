"""A question shown inside the page, since a dialog would take the keyboard focus from the booth."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from workstation.ui.widgets.basics import Banner, button, row


class QuestionBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.text = Banner()
        self.yes, self.no = button("", lambda: self._answer(0), primary=True), button("", lambda: self._answer(1))
        self._answers: list[Callable[[], Any]] = []
        layout = row(self.text, self.yes, self.no)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def ask(self, text: str, yes: tuple[str, Callable[[], Any]], no: tuple[str, Callable[[], Any]]) -> None:
        self.text.tell(text)
        self.yes.setText(yes[0])
        self.no.setText(no[0])
        self._answers = [yes[1], no[1]]
        self.show()

    def _answer(self, index: int) -> None:
        self.hide()
        self._answers[index]()
