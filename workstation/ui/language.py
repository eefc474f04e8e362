"""The language of the interface: our own catalogue, and Qt's for its dialogs."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from workstation.base import messages, paths

NAMES = {"en": "English", "zh_CN": "简体中文"}


def install(application: QCoreApplication, code: str) -> None:
    """An empty `code` means the system's language."""
    is_chinese = (code or QLocale.system().name()).startswith("zh")
    messages.use_catalogue(paths.assets() / "translations" / "zh_CN.mo" if is_chinese else None)
    translator = application.findChild(QTranslator) or QTranslator(application)
    application.removeTranslator(translator)
    if is_chinese:
        translator.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        application.installTranslator(translator)
