"""One term, in both languages."""

from typing import Literal, NamedTuple

Use = Literal["recognition", "translation", "cues"]
USES: tuple[Use, ...] = ("recognition", "translation", "cues")
LANGUAGES = ("zh", "en")


class Entry(NamedTuple):
    zh: str = ""  # the preferred terms; a word list has only one of them
    en: str = ""
    zh_aliases: tuple[str, ...] = ()  # synonyms and abbreviations: found in a source, never written in a translation
    en_aliases: tuple[str, ...] = ()
    sounds_like: tuple[str, ...] = ()  # what the recognizer tends to write instead, in either language
    forbidden: tuple[str, ...] = ()  # translations that must not appear, in either language
    keep: bool = False  # do not translate
    direction: str = ""  # `zh-en` or `en-zh` if it applies in one direction only
    uses: tuple[Use, ...] = USES
    pronunciation: str = ""  # for the voice: a respelling, or pinyin with tone numbers
    note: str = ""

    def term(self, language: str) -> str:
        return self.zh if language == "zh" else self.en if language == "en" else ""

    def aliases(self, language: str) -> tuple[str, ...]:
        return self.zh_aliases if language == "zh" else self.en_aliases if language == "en" else ()
