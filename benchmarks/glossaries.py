"""Import and search times for a large glossary, and how often search finds a term that is typed loosely.

python -m benchmarks.glossaries lex_cedict.tsv.xz    (any `zh TAB en` dictionary)
"""

import argparse
import lzma
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median, quantiles
from string import ascii_lowercase

from pypinyin import lazy_pinyin

from workstation.export import glossary
from workstation.glossary import cells
from workstation.glossary.entry import Entry
from workstation.glossary.search import Index

QUERIES = 300


def dictionary(path: Path, size: int) -> list[Entry]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as file:
        pairs = {(cells.line(zh), cells.line(en)) for zh, en, *_ in (line.split("\t") for line in file)}
    usable = sorted((zh, en) for zh, en in pairs if cells.has_han(zh) and en.isascii() and 0 < len(en) < 80)
    return [Entry(*pair) for pair in random.Random(1).sample(usable, min(size, len(usable)))]


def time_imports(entries: list[Entry], formats: list[str], folder: Path) -> None:
    """The whole command, from the interpreter's start to the report."""
    for suffix in formats:
        if not (path := folder / f"{len(entries)}.{suffix}").exists():
            glossary.write("large", entries, path)
        with tempfile.TemporaryDirectory() as home:
            command = [sys.executable, "-m", "workstation", "glossary"]
            options = {"env": os.environ | {"WORKSTATION_HOME": home}, "capture_output": True, "check": True}
            subprocess.run(command, **options)  # makes the database
            for occasion in ("new", "again"):
                began, used = time.monotonic(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
                report = subprocess.run([*command, "import", path], **options).stdout.decode().partition("\n")[0]
                used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used
                print(f"import {suffix:4} {occasion:5} {time.monotonic() - began:.2f} s (CPU {used:.2f} s)  {report}")


def time_searches(entries: list[Entry]) -> None:
    def slip(text: str) -> str:
        at, letter = chance.randrange(len(text) - 1), chance.choice(ascii_lowercase)
        endings = text[at + 1 :], letter + text[at:], letter + text[at + 1 :], text[at + 1] + text[at] + text[at + 2 :]
        return text[:at] + chance.choice(endings)

    chance, began = random.Random(2), time.monotonic()
    index = Index(entries)
    print(f"index of {len(entries):,} entries: {time.monotonic() - began:.2f} s")
    terms = chance.sample([e for e in entries if len(e.zh) >= 3 and 8 <= len(e.en) <= 40], QUERIES)
    kinds: dict[str, Callable[[Entry], str]] = {
        "Chinese": lambda entry: entry.zh,
        "English": lambda entry: entry.en,
        "pinyin": lambda entry: "".join(lazy_pinyin(entry.zh)),
        "initials": lambda entry: "".join(syllable[0] for syllable in lazy_pinyin(entry.zh)),
        "English, one typo": lambda entry: slip(entry.en),
        "English, two typos": lambda entry: slip(slip(entry.en)),
        "pinyin, one typo": lambda entry: slip("".join(lazy_pinyin(entry.zh))),
    }
    for kind, typed in kinds.items():
        times, cpu, found = [], [], 0
        for entry in terms:
            query = typed(entry)
            for text in (query[: chance.randint(1, len(query))], query):  # on the way, and whole
                began, used = time.monotonic(), time.process_time()
                hits = index.search(text)
                times.append(1000 * (time.monotonic() - began))
                cpu.append(1000 * (time.process_time() - used))
            found += entry in hits
        spread = f"median {median(times):.1f} ms, 99% {quantiles(times, n=100)[-1]:.1f}, slowest {max(times):.1f}"
        print(f"search {kind:18} {spread} (CPU {max(cpu):.1f}); in the first 20: {found / len(terms):.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dictionary", type=Path)
    parser.add_argument("--size", type=int, default=100_000)
    parser.add_argument("--formats", nargs="*", default=["csv", "xlsx", "tbx", "docx"])
    parser.add_argument("--keep", type=Path, help="A folder for the files, which later runs use again.")
    arguments = parser.parse_args()
    large = dictionary(arguments.dictionary, arguments.size)
    with tempfile.TemporaryDirectory() as scratch:
        time_imports(large, arguments.formats, arguments.keep or Path(scratch))
    time_searches(large)
