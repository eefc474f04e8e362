"""What a domain gains on its field's test text and loses on general text, with and without fine-tuning."""

import argparse
import os
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from workstation.domain import store
from workstation.domain.store import Domain, Pair
from workstation.engines import systems
from workstation.engines.choices import Choices
from workstation.glossary.files.bitext import read_pairs
from workstation.text.languages import Direction
from workstation.training import domain_fitting, domain_material
from workstation.translation import scoring
from workstation.translation.translator import Translator


def translated(system: Translator, pairs: Sequence[Pair]) -> tuple[list[str], float]:
    """With the processor's milliseconds for each sentence."""
    system.lines(["1"])
    began = time.process_time()
    texts = [result.text for result in system.lines(domain_fitting.side(pairs, system.direction.source))]
    return texts, 1000 * (time.process_time() - began) / len(pairs)


def compare(label: str, before: Sequence[str], system: Translator, pairs: Sequence[Pair]) -> None:
    after, cost_ms = translated(system, pairs)
    trial = domain_fitting.trial(before, after, pairs, system.direction)
    scores = f"{trial.before:.2f} → {trial.after:.2f} ({trial.after - trial.before:+.2f}, p = {trial.p:.3f})"
    print(f"{label}, {system.direction}: BLEU {scores}, {cost_ms:.0f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("tests", type=Path, nargs="*")
    parser.add_argument("--model")
    parser.add_argument("--tune", action="store_true", help="fine-tune too; needs the `train` extra")
    options = parser.parse_args()
    for code in ("en", "zh"):
        print(f"BLEU of {code}: {scoring.signature(code)}")
    models = domain_fitting.translators(options.model)
    began, began_cpu = time.monotonic(), time.process_time()
    domains = {"built": domain_fitting.build("field", domain_material.gather([options.train]), models, lambda *_: None)}
    print(f"Built in {time.monotonic() - began:.0f} s, {time.process_time() - began_cpu:.0f} s of processor time")
    if options.tune:
        from workstation.training import tuning

        began = time.monotonic()
        domains["fine-tuned"] = tuning.tune("field", models, [], None, print, lambda *_: None)
        print(f"Fine-tuned in {time.monotonic() - began:.0f} s")
    print(*store.load("field").summary(), sep="\n")

    def system(direction: Direction, domain: Domain | None) -> Translator:
        return systems.build(models[direction], direction, domain, live=False, choices=Choices())

    for path in options.tests:
        pairs = read_pairs(path)
        for direction in models:
            before, cost_ms = translated(system(direction, None), pairs)
            print(f"{path.stem}, no domain, {direction}: {cost_ms:.0f} ms")
            for label, domain in domains.items():
                compare(f"{path.stem}, {label}", before, system(direction, domain), pairs)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["WORKSTATION_HOME"] = home
        main()
