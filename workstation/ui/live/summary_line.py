"""The line that sums up a session when it has ended."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from workstation.base.messages import tr
from workstation.store.library import Library
from workstation.ui.widgets.background import Background

if TYPE_CHECKING:
    from workstation.evaluation.summary import Summary


class SummaryLine(QLabel):
    def __init__(self, library: Library) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.setObjectName("dimmed")
        self._library, self._background = library, Background(self)
        self._session_id: int | None = None
        self.hide()

    def show_session(self, session_id: int | None) -> None:
        def work() -> "Summary":
            from workstation.evaluation import summary

            return summary.of(self._library, self._library.session(session_id or 0))

        self._session_id = session_id
        self.hide()
        if session_id:
            self._background.run(work, lambda found: self._show(session_id, found), lambda failure: None)

    def shut_down(self) -> None:
        self._background.wait()

    def _show(self, session_id: int, found: "Summary") -> None:
        figures = (
            (tr("Text lag {value:.1f} s"), found.text_lag_s),
            (tr("Voice lag {value:.1f} s"), found.voice_lag_s),
            (tr("Erasure {value:.2f}"), found.erasure),
            (tr("Terms hit {value}"), f"{found.terms_hit}/{found.terms_said}" if found.terms_said else None),
            (tr("Edits {value}"), found.edits),
        )
        if session_id == self._session_id:
            self.setText("   ·   ".join(text.format(value=value) for text, value in figures if value is not None))
            self.show()
