"""Restores capitals, for a translator that writes none."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

FILE = "cases.json"
_WORD = re.compile(r"[A-Za-z][A-Za-z\d]*")


def learn(sentences: Iterable[str]) -> dict[str, str]:
    """A truecasing table: each word's usual capitals, and exceptions under `previous word` and `word+next`."""
    forms: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        words = _WORD.findall(sentence)
        for index, word in enumerate(words):
            if index or not word.istitle():  # a sentence's first word has a capital anyway
                forms[word.lower()][word] += 1
                if index:
                    forms[f"{words[index - 1]} {word}".lower()][word] += 1
                if index + 1 < len(words):
                    forms[f"{word}+{words[index + 1]}".lower()][word] += 1
    usual = {key: counts.most_common(1)[0] for key, counts in forms.items()}
    table = {key: form for key, (form, _) in usual.items() if key.isalnum() and form != key}
    for key, (form, count) in usual.items():
        if not key.isalnum() and count > 1 and form != table.get(form.lower(), form.lower()):
            table[key] = form
    return table


def restore(text: str, table: Mapping[str, str]) -> str:
    words = ["", *_WORD.findall(text.lower()), ""]
    neighbours = zip(words, words[2:], strict=False)

    def cased(word: re.Match[str]) -> str:
        before, after = next(neighbours)
        keys = f"{before} {word[0]}", f"{word[0]}+{after}", word[0]
        in_address = re.search(r"[@/.]$", text[: word.start()]) or re.match(r"[@/]|\.\w", text[word.end() :])
        return word[0] if in_address else next((table[key] for key in keys if key in table), word[0])

    return _WORD.sub(cased, text)


def write(table: Mapping[str, str], folder: Path) -> None:
    (folder / FILE).write_text(json.dumps({"format": 1, "cases": table}), "utf-8")


def read(folder: Path) -> dict[str, str]:
    return json.loads((folder / FILE).read_bytes())["cases"] if (folder / FILE).exists() else {}
