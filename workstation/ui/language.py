"""The language of the interface. Its texts are in Qt Linguist's files, in assets/translations."""

import re
from functools import cache
from xml.etree import ElementTree

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from workstation import paths

NAMES = {"en": "English", "zh_CN": "简体中文"}
CONTEXT, MESSAGES = "workstation", "messages"
_installed: list[QTranslator] = []


def install(application: QCoreApplication, code: str) -> None:
    """The system's language for an empty `code`."""
    while _installed:
        application.removeTranslator(_installed.pop())
    if (code or QLocale.system().name()).startswith("zh"):
        qts = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        for name, folder in (("qtbase_zh_CN", qts), ("zh_CN", str(paths.assets() / "translations"))):
            _installed.append(translator := QTranslator(application))
            translator.load(name, folder)
            application.installTranslator(translator)


def message(text: str) -> str:
    """An error, notice or flag from outside the window, where nothing knows the interface's language."""
    if not _installed or not text or len(text) > 2000:
        return text
    if "\n" in text:
        return "\n".join(map(message, text.split("\n")))
    for pattern, template in _patterns():
        if found := pattern.fullmatch(text):
            translated = QCoreApplication.translate(MESSAGES, template)
            return re.sub(r"%(\d)", lambda place: _inner(found[int(place[1])]), translated)
    return text


def _inner(text: str) -> str:
    return message(text) if " " in text else QCoreApplication.translate(MESSAGES, text)


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    """Those with the most fixed words first. %1, %2 and so on stand for what varies."""
    catalogue = ElementTree.parse(paths.assets() / "translations" / "zh_CN.ts")
    templates = [source.text or "" for source in catalogue.findall(f"context[name='{MESSAGES}']/message/source")]
    return [
        (re.compile("(.*?)".join(map(re.escape, re.split(r"%\d", template)))), template)
        for template in sorted(templates, key=len, reverse=True)
    ]
