"""The arguments of the benchmarks that take a folder of talks."""

import argparse
from pathlib import Path

from workstation.evaluation import talks
from workstation.evaluation.talks import Sentence, Talk, scored_units, table

__all__ = ["Sentence", "Talk", "arguments", "load", "scored_units", "table"]


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("talks", type=Path, help="the folder of talks")
    parser.add_argument("results", type=Path, help="a folder for logs and results")
    parser.add_argument("--only", default="*", help="a pattern for the talks' names")
    return parser


def load(options: argparse.Namespace) -> list[Talk]:
    options.results.mkdir(parents=True, exist_ok=True)
    return talks.load(options.talks, options.only)
