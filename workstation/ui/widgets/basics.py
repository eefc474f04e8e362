"""Small widgets that the pages share."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr


def qt_length(text: str) -> int:
    """Qt counts UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def from_qt(text: str, position: int) -> int:
    """The characters before a cursor's position."""
    return len(text.encode("utf-16-le", "surrogatepass")[: 2 * position].decode("utf-16-le", "surrogatepass"))


class Banner(QLabel):
    """A message in place, hidden while there is none."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.setObjectName("banner")
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.hide()

    def tell(self, text: str) -> None:
        self.setText(text)
        self.setVisible(bool(text))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Shows a failure of the block, which then ends quietly."""
        try:
            yield
        except (WorkstationError, OSError) as error:
            self.tell(str(error))


def agrees(parent: QWidget, question: str) -> bool:
    answers = QMessageBox.StandardButton
    box = QMessageBox(
        QMessageBox.Icon.Question, tr("Interpreter Workstation"), question, answers.Yes | answers.No, parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(answers.No)
    return box.exec() == answers.Yes


def label(text: str = "", name: str = "") -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    widget.setObjectName(name)
    return widget


def button(text: str, clicked: Callable[[], Any], primary: bool = False) -> QPushButton:
    widget = QPushButton(text)
    widget.setObjectName("primary" if primary else "")
    widget.clicked.connect(lambda: clicked())
    return widget


def choice(options: Mapping[Any, str], chosen: Any, changed: Callable[[Any], Any]) -> QComboBox:
    """`changed` hears only of what the user chooses."""
    box = QComboBox(minimumContentsLength=10)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for value, text in options.items():
        box.addItem(text, value)
    box.setCurrentIndex(max(0, box.findData(chosen)))
    box.activated.connect(lambda: changed(box.currentData()))
    return box


def columns(*sections: Mapping[str, QWidget]) -> QWidget:
    """Titled sections in columns of equal width, which scroll if the screen is too small."""
    across = QHBoxLayout(sheet := QWidget())
    across.setSpacing(36)
    for column in sections:
        across.addLayout(down := QVBoxLayout(), 1)
        for title, section in column.items():
            down.addWidget(heading := label(title, "section"))
            heading.setIndent(9)
            down.addWidget(section)
        down.addStretch()
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setWidget(sheet)
    return area


def row(*widgets: QWidget | None) -> QHBoxLayout:
    """None is a stretch of empty space."""
    layout = QHBoxLayout()
    layout.setSpacing(8)
    for widget in widgets:
        if widget:
            layout.addWidget(widget)
        else:
            layout.addStretch()
    return layout


def stack_vertically(parent: QWidget, *parts: QWidget | QLayout) -> None:
    layout = QVBoxLayout(parent)
    layout.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)
