"""BLEU and speed of a translator on tables with `zh` and `en` columns."""

import argparse
import time
from pathlib import Path

from benchmarks import talks
from workstation.languages import Direction
from workstation.translation import scoring, translator

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, nargs="+")
    parser.add_argument("--model")
    options = parser.parse_args()
    for direction in (Direction("zh", "en"), Direction("en", "zh")):
        engine = translator.Translator(translator.choose(direction, options.model), direction, threads=2)
        for path in options.tables:
            rows, began = talks.table(path), time.monotonic()
            lines = [result.text for result in engine.lines([row[direction.source] for row in rows])]
            speed = len(rows) / (time.monotonic() - began)
            score = scoring.score(lines, [row[direction.target] for row in rows], direction.target)
            print(f"{engine.name} {direction} {path.stem}: BLEU {score:.1f}, {speed:.0f} lines a second")
