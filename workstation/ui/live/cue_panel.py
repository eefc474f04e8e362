"""The latest numbers, names and terms, newest first, large enough to read at a glance."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workstation.base.messages import tr
from workstation.glossary.matching import Terms
from workstation.live import cues
from workstation.live.cues import Cue
from workstation.transcript.segments import Segment
from workstation.ui.widgets import style

NUMBERS, WORDS = 3, 8
KEPT_SEGMENTS = 60
WIDE = 700  # pixels from which numbers and words stand side by side, and larger
_MARGIN = 14


class CuePanel(QWidget):
    def __init__(self, points: int) -> None:
        super().__init__()
        self.points = points
        self.numbers: list[Cue] = []
        self.words: list[Cue] = []
        self._by_segment: dict[int, tuple[float, str, list[Cue]]] = {}  # its order, its source and its cues
        self.setMinimumWidth(240)
        self.setAccessibleName(tr("Cues"))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def clear(self) -> None:
        self._by_segment, self.numbers, self.words = {}, [], []
        self.update()

    def follow(self, segment: Segment, terms: Terms) -> None:
        text = segment.source if segment.is_kept else ""
        if segment.id in self._by_segment and self._by_segment[segment.id][1] == text:
            return
        self._by_segment[segment.id] = segment.order, text, cues.cues_in(segment, terms) if text else []
        latest = sorted(self._by_segment.items(), key=lambda item: -item[1][0])[:KEPT_SEGMENTS]
        self._by_segment = dict(latest)
        distinct = dict.fromkeys(cue for _, (_, _, of_one) in latest for cue in reversed(of_one))
        numbers, words = ([cue for cue in distinct if (cue.kind == "number") == wanted] for wanted in (True, False))
        if (numbers[:NUMBERS], words[:WORDS]) != (self.numbers, self.words):
            self.numbers, self.words = numbers[:NUMBERS], words[:WORDS]
            self.setAccessibleDescription(
                "; ".join(f"{cue.source} = {cue.target}" for cue in self.numbers + self.words)
            )
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        area, wide = self.rect().adjusted(_MARGIN, 8, -_MARGIN, -8), self.width() >= WIDE
        scale = self.points * (1.9 if wide else 1)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(style.colours.page))
            first = area.adjusted(0, 0, -area.width() // 2 - _MARGIN, 0) if wide else area
            bottom = self._column(painter, first, tr("Numbers"), self.numbers, 1.55 * scale, 0.95 * scale)
            second = area.adjusted(area.width() // 2, 0, 0, 0) if wide else area.adjusted(0, bottom, 0, 0)
            self._column(painter, second, tr("Names and terms"), self.words, scale, 0.72 * scale)

    def _column(self, painter: QPainter, area: QRect, title: str, shown: list[Cue], large: float, small: float) -> int:
        """Returns where it ends."""
        colours = style.colours
        top = self._line(painter, area, area.top(), title, self.font().pointSizeF(), colours.dimmed) + 6
        for index, cue in enumerate(shown):
            if top + 2 * (large + small) > area.bottom():
                break
            top = self._line(painter, area, top, cue.target or cue.source, large, colours.text, bold=not index)
            if cue.target and cue.target != cue.source:
                top = self._line(painter, area, top, cue.source, small, colours.dimmed)
            top += round(small * 0.7)
        return top + 4

    def _line(
        self, painter: QPainter, area: QRect, top: int, text: str, points: float, colour: str, bold: bool = False
    ) -> int:
        """Smaller or wrapped where it is too long, and never cut: the end of a number matters."""
        font = QFont(self.font())
        font.setBold(bold)
        font.setPointSizeF(points)
        font.setPointSizeF(
            points * max(0.62, min(1, 0.98 * area.width() / (QFontMetrics(font).horizontalAdvance(text) or 1)))
        )
        painter.setFont(font)
        painter.setPen(QColor(colour))
        return painter.drawText(QRect(area.left(), top, area.width(), 999), Qt.TextFlag.TextWordWrap, text).bottom()
