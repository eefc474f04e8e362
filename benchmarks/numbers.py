"""The share of numbers that keep their value, judged by readers that the product does not use (cn2an, text2num).

From tables, a number counts if those readers find it in both the source and the human translation. Generated
sentences have values that are known beforehand.
"""

import argparse
import random
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

import cn2an
from text_to_num import alpha2digit

from benchmarks import talks, variants
from workstation.text.languages import Direction

Case = tuple[str, set[Decimal]]
SCALES = {"万亿": 10**12, "亿": 10**8, "千万": 10**7, "百万": 10**6, "万": 10**4, "千": 10**3}
SCALES |= {"trillion": 10**12, "billion": 10**9, "bn": 10**9, "million": 10**6, "thousand": 10**3, "hundred": 100}
MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
WORDS = "- one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen".split()  # noqa: SIM905
WORDS += ["seventeen", "eighteen", "nineteen"]
TENS = "- - twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
FRAMES = {
    "zh": (
        "去年有{}人参观了博物馆，比前年多{}人。",
        "这个项目花了{}元，而预算只有{}元。",
        "我们向欧洲出口了{}吨钢材，价值{}美元。",
        "据报道，{}名工人和{}个家庭受到了影响。",
        "如果订单超过{}件，我们就再招{}名员工。",
    ),
    "en": (
        "Last year {} people visited the museum, and {} came back.",
        "The project cost {} dollars, but the budget was only {} dollars.",
        "We shipped {} tons of steel to Europe, worth {} euros.",
        "According to reports, {} workers and {} families were affected.",
        "If orders exceed {} units, we will hire {} more staff.",
    ),
}


def values(text: str, language: str) -> set[Decimal]:
    if language == "en":
        text = re.sub(r"(?i)\b(?:a|per) (?=hundred|thousand|[mb]illion)", "one ", text)
        text = re.sub(r"(?<=\d) ([a-z]+)", r"\1", text)  # or text2num would take the scale of 3.5 million apart
        text = alpha2digit(text, "en", threshold=0)
        text = re.sub(r"(\.\d+) (1(?:000)+)\b", lambda m: m[1] + {v: k for k, v in SCALES.items()}[int(m[2])], text)
        text = re.sub("|".join(MONTHS), lambda month: f" {MONTHS.index(month[0]) + 1} ;", text)
    else:
        text = re.sub("百分之|[多余](?=[万亿])", "", text)
        text = re.sub(
            r"(?<![\d万千百])(?<!\d )[零一二两三四五六七八九十][零一二两三四五六七八九十百千万亿]*"
            r"(?:点[零一二三四五六七八九]+[万亿]*)?",
            _read,
            text,
        )
    found = re.findall(rf"(\d+(?:,\d{{3}})*(?:\.\d+)?)[ -]?({'|'.join(SCALES)})?", text)
    return {Decimal(digits.replace(",", "")) * SCALES.get(scale, 1) for digits, scale in found} - {0, 1}


def _read(numeral: re.Match[str]) -> str:
    bare = numeral[0].rstrip("万亿") if "点" in numeral[0] else numeral[0]
    try:
        return f" {cn2an.cn2an(bare, 'normal')}{numeral[0][len(bare) :] or ';'}"
    except (ValueError, KeyError):
        return " "


def spelled(number: int) -> str:
    for word in ("billion", "million", "thousand", "hundred"):
        count, rest = divmod(number, SCALES[word])
        if count:
            return f"{spelled(count)} {word}" + (f"{' and' * (rest < 100)} {spelled(rest)}" if rest else "")
    return WORDS[number] if number < 20 else TENS[number // 10] + f"-{WORDS[number % 10]}" * bool(number % 10)


def generated(language: str, count: int) -> Iterator[Case]:
    rng = random.Random(language)

    def number() -> tuple[str, Decimal]:
        value = rng.randrange(2, 10 ** rng.randint(1, 4)) * 10 ** rng.choice((0, 0, 0, 2, 4, 5, 6, 7))
        scales = [
            w for w in (("亿", "万") if language == "zh" else (" billion", " million")) if value >= SCALES[w.strip()]
        ]
        mixed = [f"{(Decimal(value) / SCALES[word.strip()]).normalize():f}{word}" for word in scales[:1]]
        words = cn2an.an2cn(value) if language == "zh" else spelled(value)
        return rng.choice(["两" if words == "二" else words] * 2 + [f"{value:,}"] + 2 * mixed), Decimal(value)

    for _ in range(count):
        texts, known = zip(number(), number(), strict=True)
        yield rng.choice(FRAMES[language]).format(*texts), set(known)


def from_table(path: Path, direction: Direction) -> Iterator[Case]:
    for row in talks.table(path):
        if "source" in row and not path.stem.endswith(direction.source):
            return
        text, reference = (row[name] for name in (("source", "translation") if "source" in row else direction))
        if shared := values(text, direction.source) & values(reference, direction.target):
            yield text, shared


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, nargs="*")
    parser.add_argument("--model")
    parser.add_argument("--generated", type=int, default=250, help="sentences, with two numbers each")
    parser.add_argument("--show", action="store_true", help="print each miss")
    options = parser.parse_args()
    for direction in variants.DIRECTIONS:
        sets = {
            "tables": [case for path in options.tables for case in from_table(path, direction)],
            "generated": list(generated(direction.source, options.generated)),
        }
        for title, cases in ((title, cases) for title, cases in sets.items() if cases):
            texts, total = [text for text, _ in cases], sum(len(known) for _, known in cases)
            runs = {"unprotected": [(line, ()) for line in variants.unprotected(direction, options.model, texts)]}
            for name, engine in variants.protected(direction, options.model):
                runs[name] = [(result.text, result.flags) for result in engine.lines(texts)]
            for name, results in runs.items():
                lost: Counter[bool] = Counter()
                for (text, known), (line, flags) in zip(cases, results, strict=True):
                    missed = known - values(line, direction.target)
                    lost[bool(flags)] += len(missed)
                    if missed and options.show and name != "unprotected":
                        print("   ", *missed, flags, text, line, sep=" | ")
                kept = total - lost.total()
                print(
                    f"{direction} {title}, {name}: {kept} of {total} kept ("
                    f"{kept / total:.1%}), {lost[True]} others flagged"
                )
