"""Cuts a text into what a model can take, and gives a translation its case and closing mark."""

import re
import textwrap
from collections.abc import Callable

from workstation.text import languages
from workstation.text.languages import CLAUSE_ENDS, Direction
from workstation.translation.masking import Passage

LONGEST_UNITS = {True: 60, False: 100}  # words if the language is spaced, else characters; models drop parts of more
MIN_PART = 3  # in English words
_CLAUSE_BREAK = re.compile(r"(?<=[，；])|(?<=[,;])(?= )")


def pieces(line: str, code: str) -> list[str]:
    """The line's sentences. One that is too long for a model is cut between clauses."""
    parts: list[str] = []
    longest = LONGEST_UNITS[languages.language(code).spaced]
    for sentence in languages.sentences(line, code):
        parts.append("")
        for clause in _CLAUSE_BREAK.split(sentence):
            size = len(languages.units(clause, code))
            if size + len(languages.units(parts[-1], code)) <= longest:
                parts[-1] += clause
            else:
                parts += textwrap.wrap(clause, len(clause) * longest // max(size, longest))
    return [piece.strip() for piece in parts if piece.strip()]


def halves(passage: Passage) -> list[str]:
    """Cut near the middle, between clauses or else between phrases, and never inside an item. Empty if it cannot be."""
    text, code = passage.text, passage.direction.source

    def usable(cuts: set[int]) -> list[int]:
        return [
            cut
            for cut in sorted(cuts)
            if not any(item.start < cut < item.end for item in passage.requirements.items)
            and min(languages.weight(part, code) for part in (text[:cut], text[cut:])) >= MIN_PART
        ]

    cuts = usable({match.start() for match in _CLAUSE_BREAK.finditer(text)})
    list_breaks = {match.start() for match in re.finditer(r"(?<=[、：）])|(?<=[a-z\d)])(?= of )", text)}
    cuts = cuts or usable(list_breaks | languages.phrase_breaks(text, code, languages.word_breaks(text, code)))
    cut = min(cuts, key=lambda position: abs(2 * position - len(text)), default=0)
    return [text[:cut].strip(), text[cut:].strip()] if cut else []


def is_in_proportion(text: str, translation: str, direction: Direction) -> bool:
    return 0.35 < languages.weight(translation, direction.target) / languages.weight(text, direction.source) < 2


def finished(translation: str, passage: Passage, usual_case: Callable[[str], str]) -> str:
    """With the glossary's spellings, and the case and the kind of closing mark that the source calls for."""
    source, target = passage.direction
    stop, comma, question = languages.language(target).marks
    translation = languages.tidy(translation, target, passage.opens)
    if not passage.opens and not passage.requirements.opens_with_item(translation):
        translation = re.sub(r"^[A-Z][a-z]+\b|^A\b", lambda word: usual_case(word[0]), translation)
    translation = passage.requirements.respelled(translation, passage.opens)
    bare = translation.rstrip(CLAUSE_ENDS + "。.")
    if not bare or translation[-1] in '?!？！"”)）':
        return translation
    if any(item.rendering[-1] == "." and f"{bare}.".endswith(item.rendering) for item in passage.requirements.items):
        bare, stop = f"{bare}.", stop.strip(".")  # Acme Inc.
    if languages.ends_sentence(passage.text, source):
        return bare + (question if passage.text[-1] in "?？" else stop)
    return bare + comma if passage.text.endswith(tuple(CLAUSE_ENDS)) else bare
