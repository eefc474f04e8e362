"""Prints the figures for every log in the results folder: a row for each talk, and one for each language."""

import json
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from benchmarks import talks
from benchmarks.measures import screens, spoken_times, word_lags
from workstation.evaluation import measures
from workstation.text import languages
from workstation.translation import scoring, translator

Tally = dict[str, list]


def tally(talk: talks.Talk, log: dict, results: Path, live: bool) -> Tally:
    direction = talk.direction
    events = log.get("events")
    heard = list(screens(events, talk.language)) if events else log["screens"]
    found: Tally = {"errors": [(measures.errors(talk, heard[-1][1]), len(talk.units))]}
    if live:
        found["word lag"] = word_lags(talk, heard, spoken_times(talk, results))
    else:
        found["speed"] = [(talk.sentences[-1].end_s, log["seconds"])]
    if not events:
        return found
    found["MB"] = [log["megabytes"]]
    if live:
        for name, kind in (("ETS", "target"), ("EVS", "speech")):
            found[name] = [wait_s for _, wait_s in measures.spans([s.start_s for s in talk.sentences], events, kind)]
        found["NE"] = [measures.erasure(events, direction.target)]
        found["cores"] = [(log["processor_s"], log["seconds"] + log["loading_s"])]
    if references := talk.references:
        shown = measures.final_text(events, "target", direction.target)
        whole = translator.Translator(translator.choose(direction), direction).lines([heard[-1][1]])[0].text
        for name, text in (("BLEU", shown), ("BLEU whole", whole)):
            found[name] = list(zip(measures.recut(text, references, direction.target), references, strict=True))
    return found


def summary(found: Tally, language: str) -> str:
    cells = []
    for name, values in found.items():
        if name.startswith("BLEU"):
            lines, references = map(list, zip(*values, strict=True))
            cells.append(f"{name} {scoring.score(lines, references, languages.other(language)):.1f}")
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
    for code in ("en", "zh"):
        print(f"BLEU of {code}: {scoring.signature(code)}")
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
