"""The font for text in both languages, in the window and in videos."""

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from workstation.base.messages import tr

_CHINESE_FAMILIES = ["Noto Sans CJK SC", "Microsoft YaHei UI", "PingFang SC"]  # not their Japanese forms


def use_chinese_font(application: QApplication) -> None:
    font = application.font()
    font.setFamilies([font.family(), *_CHINESE_FAMILIES])
    font.setPointSize(max(10, font.pointSize()))
    application.setFont(font)


def missing_font_notice() -> str:
    if QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese):
        return ""
    return tr(
        "No Chinese font is installed. Install fonts-noto-cjk (Debian, Ubuntu) or Noto Sans CJK, and start again."
    )
