"""The words of a field or a speaker that a recognizer is least likely to know."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from workstation.domain.alignment import words
from workstation.domain.store import Pair
from workstation.glossary.entry import Entry
from workstation.glossary.mining.english_phrases import starter_tokenizer
from workstation.text import languages

MAX_WORDS = 150  # in each language
RARE_COUNT = 60  # in jieba's corpus
RARE_PIECES = 3  # into which the starter's tokenizer cuts it


def find(pairs: Sequence[Pair]) -> list[Entry]:
    """Words that recur in these pairs and are rare elsewhere, the commonest first."""
    chinese, english = _chinese([zh for zh, _ in pairs]), _english([en for _, en in pairs])
    entries = [Entry(zh=word, uses=("recognition",)) for word in chinese]
    return entries + [Entry(en=word, uses=("recognition",)) for word in english]


def _chinese(texts: Sequence[str]) -> list[str]:
    usual, counts = languages.jieba().dt.FREQ, Counter[str]()
    neighbours: defaultdict[str, tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
    for text in texts:
        for word, start, end in words(text, "zh"):
            if len(word) > 1 and not word.isascii() and (usual.get(word) or 0) < RARE_COUNT:
                counts[word] += 1
                neighbours[word][0].add(text[:start][-1:])
                neighbours[word][1].add(text[end:][:1])
    # What always has the same neighbour is part of a word: 博拉 of 埃博拉.
    return [word for word, _ in counts.most_common() if min(map(len, neighbours[word])) > 1][:MAX_WORDS]


def _english(texts: Sequence[str]) -> list[str]:
    tokenizer = starter_tokenizer()
    counts = Counter(word for text in texts for word in re.findall(r"\b[A-Za-z]\w+(?:-[A-Z\d]\w*)*", text))
    return [
        word
        for word, count in counts.most_common()
        if count > 1 and not (word.endswith("s") and word[:-1] in counts)
        if word.islower() or word.lower() not in counts
        if not re.search("(?:ed|ing|ly)$", word)
        and (word[1:] != word[1:].lower() or len(tokenizer.encode(word)) >= RARE_PIECES)
    ][:MAX_WORDS]
