"""Colours and fonts. Booths are dark, so the window starts dark."""

from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from workstation.presenter.painters import fonts


class Colours(NamedTuple):
    page: str
    panel: str
    control: str
    rule: str
    text: str
    dimmed: str
    accent: str
    link: str
    caution: str
    behind_caution: str
    alarm: str
    offered: str


THEMES = {
    "dark": Colours(
        *("#14171c", "#1d2128", "#2b313b", "#333a45", "#eceff4", "#939cab"),
        *("#2f6fdb", "#8ab4ff", "#f0c062", "#3a3120", "#ff8080", "#8fd6a0"),
    ),
    "light": Colours(
        *("#ffffff", "#f1f3f6", "#e2e7ee", "#d0d6df", "#171b22", "#5f6875"),
        *("#2563d0", "#1a55bd", "#825300", "#fdf0cf", "#c02020", "#17703a"),
    ),
}
colours = THEMES["dark"]
CAPTION_POINTS = 15
WINDOW_SIZE = QSize(1340, 700)
_SHEET = """
QPushButton, QComboBox, QLineEdit {{ padding: 6px 12px; }}
QAbstractSpinBox {{ min-height: 28px; }}
QAbstractSpinBox QLineEdit, QKeySequenceEdit QLineEdit {{ padding: 2px 4px; }}
QPushButton#primary:enabled {{ background: {accent}; color: white; font-weight: 600; border-radius: 3px; }}
QLabel#banner {{ background: {behind_caution}; color: {caution}; padding: 7px 12px; border-radius: 3px; }}
QLabel#chip {{ background: {behind_caution}; color: {caution}; font-weight: 600; padding: 2px 9px; }}
QLabel#caution {{ color: {caution}; }}
QLabel#dimmed {{ color: {dimmed}; }}
QLabel#recording {{ color: {alarm}; font-weight: 600; padding: 6px 14px; }}
QLineEdit#title, QLabel#section {{ font-size: 12pt; font-weight: 600; }}
QLabel#heading {{ font-size: 17pt; font-weight: 600; }}
QTextEdit#editor {{ background: {page}; border: 2px solid {link}; border-radius: 3px; }}
QHeaderView::section {{ background: {panel}; color: {dimmed}; border: 0; padding: 6px 12px; }}
QTabBar::tab {{ padding: 8px 18px; color: {dimmed}; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QTabWidget::pane {{ border: 0; border-top: 1px solid {rule}; }}
QCheckBox::indicator:unchecked, QAbstractItemView::indicator:unchecked {{ border: 1px solid {dimmed}; }}
"""


def apply(application: QApplication, theme: str = "dark") -> None:
    global colours
    colours = THEMES.get(theme, THEMES["dark"])
    application.setStyleSheet("")  # widgets under a style sheet keep their old palette
    application.setStyle("Fusion")
    palette = QPalette(QColor(colours.control), QColor(colours.panel))
    roles = QPalette.ColorRole
    for role, colour in {
        roles.Base: colours.page,
        roles.AlternateBase: colours.panel,
        roles.Highlight: colours.accent,
        roles.HighlightedText: "#ffffff",
        roles.PlaceholderText: colours.dimmed,
        roles.Link: colours.link,
    }.items():
        palette.setColor(role, QColor(colour))
    for role in (roles.Text, roles.WindowText, roles.ButtonText):
        palette.setColor(role, QColor(colours.text))
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours.dimmed))
    application.setPalette(palette)
    fonts.use_chinese_font(application)
    application.setStyleSheet(_SHEET.format(**colours._asdict()))
