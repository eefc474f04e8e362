"""Colours and type. Booths are dark, so the window is."""

from PySide6.QtGui import QColor, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

PAGE, PANEL, CONTROL, RULE = "#14171c", "#1d2128", "#2b313b", "#333a45"
TEXT, DIMMED, ACCENT, CAUTION = "#eceff4", "#8b94a3", "#2f6fdb", "#f0c062"
OFFERED = "#8fd6a0"
CAPTION_POINTS = 15
_CHINESE_FAMILIES = ["Noto Sans CJK SC", "Microsoft YaHei UI", "PingFang SC"]  # not their Japanese forms
_SHEET = f"""
QPushButton, QComboBox, QLineEdit {{ padding: 6px 12px; }}
QPushButton#primary:enabled {{ background: {ACCENT}; color: white; font-weight: 600; border-radius: 3px; }}
QLabel#banner {{ background: #3a3120; color: {CAUTION}; padding: 7px 12px; border-radius: 3px; }}
QLabel#caution {{ color: {CAUTION}; }}
QLabel#recording {{ color: #ff8080; font-weight: 600; padding: 6px 14px; }}
QLineEdit#title {{ font-size: 13pt; font-weight: 600; }}
QLabel#heading {{ font-size: 17pt; font-weight: 600; }}
QHeaderView::section {{ background: {PANEL}; color: {DIMMED}; border: 0; padding: 6px 12px; }}
QTabBar::tab {{ padding: 8px 18px; color: {DIMMED}; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {TEXT}; border-bottom-color: {ACCENT}; }}
QTabWidget::pane {{ border: 0; border-top: 1px solid {RULE}; }}
QCheckBox::indicator:unchecked, QAbstractItemView::indicator:unchecked {{ border: 1px solid {DIMMED}; }}
"""


def apply(application: QApplication) -> None:
    application.setStyle("Fusion")
    palette = QPalette(QColor(CONTROL), QColor(PANEL))
    roles = QPalette.ColorRole
    colours = {
        roles.Base: PAGE,
        roles.Highlight: ACCENT,
        roles.PlaceholderText: DIMMED,
        roles.Link: "#8ab4ff",
    }
    for role, colour in colours.items():
        palette.setColor(role, QColor(colour))
    for role in (roles.Text, roles.WindowText, roles.ButtonText):
        palette.setColor(role, QColor(TEXT))
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(DIMMED))
    application.setPalette(palette)
    font = application.font()
    font.setFamilies([font.family(), *_CHINESE_FAMILIES])
    font.setPointSize(max(10, font.pointSize()))
    application.setFont(font)
    application.setStyleSheet(_SHEET)


def missing_font_notice() -> str:
    if QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese):
        return ""
    return "No Chinese font is installed. Install fonts-noto-cjk (Debian, Ubuntu) or Noto Sans CJK, and start again."
