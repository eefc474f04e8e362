"""The share of glossary terms that a translation spells exactly, in real sentences, with and without the glossary.

A term is taken from the word lists, in their order, if some sentence has it and the human translation has its
counterpart. All of the terms are loaded at once. The judge is a plain search for the string.
"""

import argparse
import csv
import lzma
import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks import talks, variants
from workstation.glossary.entry import Entry
from workstation.glossary.matching import Terms
from workstation.text import languages
from workstation.translation import scoring


def listed(path: Path) -> Iterator[Entry]:
    """TICO-19's CSV files, or `zh TAB en` lines in xz."""
    if path.suffix == ".csv":
        with path.open(encoding="utf-8", newline="") as file:
            yield from (Entry(row["targetString"].strip(), row["sourceString"].strip()) for row in csv.DictReader(file))
    else:
        with lzma.open(path, "rt", encoding="utf-8") as file:
            yield from (Entry(*line.rstrip("\n").split("\t")) for line in file)


def has(text: str, term: str, language: str) -> bool:
    """In English a term may open a sentence, or be plural."""
    if language == "zh":
        return term in text
    stem = re.escape(term[1:-1]) + ("(?:ys?|ies)" if term[-1] == "y" else f"{re.escape(term[-1])}(?:e?s)?")
    return bool(
        re.search(rf"(?:(?<!\w){re.escape(term[0])}|(?:^|[.?!] )\W*{re.escape(term[0].upper())}){stem}(?!\w)", text)
    )


def _is_whole_words(text: str, term: str) -> bool:
    """流行病 is not used in 流行病学."""
    return {text.index(term), text.index(term) + len(term)} <= {0, *languages.word_breaks(text, "zh")}


def cases(lists: list[Path], tables: list[Path], count: int) -> dict[Entry, dict[str, str]]:
    rows = [row for path in tables for row in talks.table(path)]
    holding: dict[str, list[dict[str, str]]] = {}
    for row in sorted(rows, key=lambda row: abs(len(row["zh"]) - 35)):
        for pair in {row["zh"][at : at + 2] for at in range(len(row["zh"]))}:
            holding.setdefault(pair, []).append(row)
    found: dict[Entry, dict[str, str]] = {}
    for entry in (entry for path in lists for entry in listed(path) if len(entry.zh) > 2 and len(entry.en) > 3):
        fitting = (r for r in holding.get(entry.zh[:2], ()) if entry.zh in r["zh"] and has(r["en"], entry.en, "en"))
        row = next((r for r in fitting if _is_whole_words(r["zh"], entry.zh)), None)
        # Of two terms that overlap, only the longer would be enforced.
        if row and not any(
            a.lower() in b.lower() or b.lower() in a.lower()
            for other in found
            for a, b in zip(entry[:2], other[:2], strict=True)
        ):
            found[entry] = row
        if len(found) == count:
            break
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lists", type=Path, nargs="+", required=True)
    parser.add_argument("--tables", type=Path, nargs="+", required=True, help="with `zh` and `en` columns")
    parser.add_argument("--count", type=int, default=600)
    parser.add_argument("--model")
    parser.add_argument("--show", action="store_true", help="print each miss")
    options = parser.parse_args()
    for code in ("en", "zh"):
        print(f"BLEU of {code}: {scoring.signature(code)}")
    chosen = cases(options.lists, options.tables, options.count)
    for direction in variants.DIRECTIONS:
        source, target = direction
        texts, references = ([row[code] for row in chosen.values()] for code in direction)
        for at, (name, engine) in enumerate(variants.protected(direction, options.model)):
            for terms in [Terms()] * (at == 0) + [Terms(chosen)]:
                results = engine.lines(texts, terms)
                wanted = [languages.in_script(entry.term(target), target, "simplified") for entry in chosen]
                missed = [
                    one for one in zip(wanted, texts, results, strict=True) if not has(one[2].text, one[0], target)
                ]
                right, score = len(chosen) - len(missed), scoring.score([r.text for r in results], references, target)
                print(
                    f"{direction} {name}, {'with' if terms else 'without'} the glossary: "
                    f"{right} of {len(chosen)} right "
                    f"({right / len(chosen):.1%}), "
                    f"{sum(bool(one[2].flags) for one in missed)} others flagged, BLEU {score:.1f}"
                )
                for term, text, result in missed if options.show and terms else ():
                    print("   ", term, result.flags, text, result.text, sep=" | ")
