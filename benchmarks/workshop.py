"""Each technique's gain and cost over one translator alone. The models named must be installed."""

import argparse
from dataclasses import replace
from pathlib import Path

from benchmarks import talks
from benchmarks.domain import compare, translated
from workstation.domain.store import Pair
from workstation.engines import systems
from workstation.engines.choices import Choices
from workstation.text.languages import Direction
from workstation.training import domain_fitting
from workstation.translation import scoring, translator


def pairs_of(path: Path, direction: Direction) -> list[Pair]:
    """A talk's table, named for the language spoken, serves only that direction."""
    rows = talks.table(path)
    if "zh" in rows[0]:
        return [(row["zh"], row["en"]) for row in rows]
    columns = ("source", "translation") if direction.source == "zh" else ("translation", "source")
    return [(row[columns[0]], row[columns[1]]) for row in rows if path.stem.endswith(direction.source)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, nargs="+")
    parser.add_argument("--model")
    parser.add_argument("--every", type=int, default=1, help="take one sentence in so many")
    parser.add_argument("--instead", nargs="+", default=[], help="such as the mean of its checkpoints")
    parser.add_argument("--ensemble", nargs="+", action="append", default=[])
    parser.add_argument("--with", dest="others", nargs="+", default=[])
    parser.add_argument("--paraphraser", default="")
    parser.add_argument("--consensus", action="store_true")
    parser.add_argument("--setting", nargs=2, type=float, action="append", default=[], metavar=("BEAM", "PENALTY"))
    parser.add_argument("--llm", default="", metavar="ADDRESS")
    options = parser.parse_args()
    for code in ("en", "zh"):
        print(f"BLEU of {code}: {scoring.signature(code)}")
    techniques = {f"ensemble with {' '.join(names)}": Choices(ensemble=names) for names in options.ensemble} | {
        "consensus": Choices(consensus=options.consensus),
        "combination": Choices(others=options.others),
        "paraphrase": Choices(paraphraser=options.paraphraser),
        "language model": Choices(llm_address=options.llm),
    }
    for direction, model in domain_fitting.translators(options.model).items():
        rivals = {label: (model, choices) for label, choices in techniques.items() if choices != Choices()}
        rivals |= {name: (translator.choose(direction, name), Choices()) for name in options.instead}
        for beam, penalty in options.setting:
            manifest = replace(model.manifest, beam=int(beam), length_penalty=penalty)
            rivals[f"beam {beam:g}, length penalty {penalty:g}"] = replace(model, manifest=manifest), Choices()
        for path in options.tables:
            if not (pairs := pairs_of(path, direction)[:: options.every]):
                continue
            before, cost_ms = translated(systems.System(model, direction), pairs)
            score = scoring.score(before, domain_fitting.side(pairs, direction.target), direction.target)
            print(f"{path.stem}, {model.name}, {direction}: BLEU {score:.2f} on {len(pairs)}, {cost_ms:.0f} ms")
            for label, (rival, choices) in rivals.items():
                compare(label, before, systems.build(rival, direction, None, live=False, choices=choices), pairs)


if __name__ == "__main__":
    main()
