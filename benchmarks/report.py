"""Prints the figures for every log in the results folder: a row for each talk, and one for each language."""

import json
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from benchmarks import measures, talks
from workstation import languages
from workstation.languages import Direction
from workstation.translation import translator

Tally = dict[str, list]


def tally(talk: talks.Talk, log: dict, results: Path, live: bool) -> Tally:
    direction = Direction(talk.language, languages.other(talk.language))
    events = log.get("events")
    heard = list(measures.screens(events, "source", talk.language)) if events else log["screens"]
    found: Tally = {"errors": [(measures.errors(talk, heard[-1][1]), len(talk.units))]}
    if live:
        found["word lag"] = measures.word_lags(talk, heard, measures.spoken_times(talk, results))
    else:
        found["speed"] = [(talk.sentences[-1].end_s, log["seconds"])]
    if not events:
        return found
    shown = list(measures.screens(events, "target", direction.target))
    found["MB"] = [log["megabytes"]]
    if live:
        found["ETS"], found["EVS"] = (measures.spans(talk, events, kind) for kind in ("target", "speech"))
        found["NE"] = [measures.erasure(shown, direction.target)]
        found["cores"] = [(log["processor_s"], log["seconds"] + log["loading_s"])]
    references = [sentence.translation for sentence in talk.sentences]
    if all(references):
        whole = translator.Translator(translator.choose(direction), direction).lines([heard[-1][1]])[0].text
        for name, text in (("BLEU", shown[-1][1]), ("BLEU whole", whole)):
            found[name] = list(zip(measures.recut(text, references, direction.target), references, strict=True))
    return found


def summary(found: Tally, language: str) -> str:
    cells = []
    for name, values in found.items():
        if name.startswith("BLEU"):
            lines, references = map(list, zip(*values, strict=True))
            cells.append(f"{name} {measures.bleu(lines, references, languages.other(language)):.1f}")
        elif name == "MB":
            cells.append(f"{max(values):.0f} MB")
        elif isinstance(values[0], tuple):
            ratio = sum(value[0] for value in values) / sum(value[1] for value in values)
            cells.append(f"errors {ratio:.1%}" if name == "errors" else f"{name} {ratio:.2f}")
        else:
            cells.append(f"{name} {fmean(values):.2f} s")
    return ", ".join(cells)


if __name__ == "__main__":
    options = talks.arguments(__doc__).parse_args()
    totals: dict[tuple[str, str], Tally] = defaultdict(lambda: defaultdict(list))
    for talk in talks.load(options):
        for path in sorted(options.results.glob(f"{talk.name}.*.json")):
            if (run := path.suffixes[0][1:]) != "times":
                found = tally(talk, json.loads(path.read_text()), options.results, run not in ("file", "stock"))
                print(f"{talk.name} {run}: {summary(found, talk.language)}", flush=True)
                for name, values in found.items():
                    totals[talk.language, run][name] += values
    for (language, run), found in totals.items():
        print(f"all {language} {run}: {summary(found, language)}")
