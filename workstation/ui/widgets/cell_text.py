"""How one cell of the transcript reads: its settled and unsettled words, its doubts and its notes."""

from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextLayout, QTextOption

from workstation.base.messages import tr
from workstation.live import cues
from workstation.transcript import flags
from workstation.transcript.segments import Segment
from workstation.ui.widgets import style
from workstation.ui.widgets.basics import qt_length

TIME, SOURCE, TARGET = range(3)
NOTE_SHARE = 0.68  # of the text's size


class TextSpan(NamedTuple):
    text: str
    colour: str
    small: bool = False
    unsettled: bool = False
    doubtful: bool = False
    struck: bool = False


def spans(segment: Segment, column: int, text: str, waiting: bool, unsaved: bool) -> list[TextSpan]:
    colours = style.colours
    if column == TIME:
        return [TextSpan(text, colours.link if waiting else colours.dimmed)]
    if segment.deleted:
        return [TextSpan(text, colours.dimmed, struck=True)]
    if column == SOURCE:
        settled, edited, offered = segment.settled_length, segment.source_edited, segment.offered_source
        warnings, doubts = [tr("not saved")] if unsaved else [], cues.doubtful_words(segment)
    else:
        settled, edited, offered = (
            len(text) if segment.target_final else 0,
            segment.target_edited,
            segment.offered_target,
        )
        warnings, doubts = list(map(flags.describe, segment.flags)), []
    edges = [0, *(min(edge, settled) for span in doubts for edge in span), settled]
    held = tr("held: {reason}", reason=segment.held) if segment.held else ""
    return [
        *(TextSpan(text[a:b], colours.text, doubtful=bool(at % 2)) for at, (a, b) in enumerate(pairwise(edges))),
        TextSpan(text[settled:], colours.dimmed, unsettled=True),
        TextSpan("  " + tr("edited") if edited else "", colours.dimmed, small=True),
        TextSpan(f"  ⚠ {'; '.join(warnings)}" if warnings else "", colours.caution, small=True),
        TextSpan(f"\u2028■ {held}" if held and column == SOURCE else "", colours.alarm, small=True),
        TextSpan(f"\u2028→ {offered}" if offered else "", colours.offered),
    ]


def laid_out(parts: list[TextSpan], font: QFont, points: int, width: int, large: bool) -> QTextLayout:
    font = QFont(font)
    if large:
        font.setPointSize(points)
    layout = QTextLayout("".join(part.text for part in parts), font)
    layout.setCacheEnabled(True)
    wrapping = QTextOption()
    wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(wrapping)
    formats, at = [], 0
    for part in filter(lambda part: part.text, parts):
        span = QTextLayout.FormatRange()
        span.start, span.length, span.format = at, qt_length(part.text), _look(part, points)
        formats.append(span)
        at += span.length
    layout.setFormats(formats)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, (2 * line.lineNumber() + 1.5) * points - line.ascent()))  # one baseline
    layout.endLayout()
    return layout


def _look(part: TextSpan, points: int) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setForeground(QColor(part.colour))
    look.setFontStrikeOut(part.struck)
    if part.small:
        look.setFontPointSize(max(9, points * NOTE_SHARE))
    if part.doubtful or part.unsettled:  # so that neither is told by colour alone
        styles = QTextCharFormat.UnderlineStyle
        look.setUnderlineStyle(styles.WaveUnderline if part.doubtful else styles.DotLine)
        look.setUnderlineColor(QColor(style.colours.caution if part.doubtful else style.colours.dimmed))
    return look
