"""Talks with references: NAME.opus beside NAME.tsv, where NAME starts with the language's code."""

import argparse
import csv
import re
import warnings
from dataclasses import dataclass
from pathlib import Path

import cn2an

from workstation import languages


@dataclass(frozen=True)
class Sentence:
    start_s: float
    end_s: float
    source: str
    translation: str


@dataclass(frozen=True)
class Talk:
    name: str
    audio: Path
    sentences: list[Sentence]

    @property
    def language(self) -> str:
        return self.name[:2]

    @property
    def units(self) -> list[str]:
        return [unit for sentence in self.sentences for unit in scored_units(sentence.source, self.language)]


def table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("talks", type=Path, help="the folder of talks")
    parser.add_argument("results", type=Path, help="a folder for logs and results")
    parser.add_argument("--only", default="*", help="a pattern for the talks' names")
    return parser


def load(options: argparse.Namespace) -> list[Talk]:
    options.results.mkdir(parents=True, exist_ok=True)
    return [
        Talk(
            path.stem,
            path.with_suffix(".opus"),
            [Sentence(float(r["start_s"]), float(r["end_s"]), r["source"], r["translation"]) for r in table(path)],
        )
        for path in sorted(options.talks.glob(f"{options.only}.tsv"))
    ]


def scored_units(text: str, code: str) -> list[str]:
    """Words or characters without case and punctuation; Chinese in one script, with its numbers spelled out."""
    text = text.lower().replace("’", "'")
    if code != "zh":
        return re.findall(r"\w+(?:'\w+)?", text)
    with warnings.catch_warnings(action="ignore"):
        return re.findall(r"[^\W_]", cn2an.transform(languages.in_script(text, code, "simplified"), "an2cn"))
