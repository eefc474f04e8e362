"""The language of the program's own words. The window chooses one; the command line stays in English.

Each text is translated where it is written, by `tr` or by raising a `WorkstationError`. The catalogues are gettext
files in assets/translations.
"""

import gettext
from pathlib import Path

_catalogue = gettext.NullTranslations()


def use_catalogue(path: Path | None) -> None:
    """Translate with this compiled catalogue from now on. With None, go back to English."""
    global _catalogue
    _catalogue = gettext.NullTranslations()
    if path:
        with path.open("rb") as file:
            _catalogue = gettext.GNUTranslations(file)


def tr(template: str, /, **values: object) -> str:
    """`template` in the chosen language, with `values` in place of its `{names}`."""
    translated = _catalogue.gettext(template) if template else ""  # gettext keeps its header under the empty text
    return translated.format(**values) if values else translated


def translatable(template: str) -> str:
    """Put a constant in the catalogue. It stays in English until it is passed to `tr`."""
    return template
