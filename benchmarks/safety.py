"""What the safety check catches and what it holds wrongly, on held-out sentences as text and as speech."""

import argparse
import json
import os
import re
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import soxr

from benchmarks import talks
from workstation.audio import RATE, silence
from workstation.engines.loading import Engines
from workstation.recognition import choice, cleanup
from workstation.recognition.whisper.model import Request
from workstation.recognition.whisper.tokens import words_from_tokens
from workstation.safety import CATEGORIES, PRIVACY
from workstation.safety.check import SafetyCheck
from workstation.safety.lists import Lists
from workstation.speech import VOICE_RATE
from workstation.text import languages
from workstation.text.languages import HAN, Direction

SENTENCES = Path(__file__).parent / "safety_sentences" / "test"
CODES = ("zh", "en")
_SPOKEN_DIGITS = {
    "zh": "零一二三四五六七八九",
    "en": re.findall(r"\w+ ", "zero one two three four five six seven eight nine "),
}


def sentences(category: str, code: str) -> list[str]:
    lines = (SENTENCES / f"{category.replace(' ', '_')}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if bool(re.search(f"[{HAN}]", line)) == (code == "zh")]


def heard(text: str, code: str, engines: Engines, recognizer: str, cache: Path) -> str:
    """The text as the product's voice says it and its recognizer hears it."""
    known = json.loads(cache.read_bytes()) if cache.exists() else {}
    if text not in known:
        said = soxr.resample(engines.voice(code).say(text, 1.0).samples, VOICE_RATE, RATE)
        whisper = engines.recognizer(choice.ranked(recognizer)[0]).model
        tokens = whisper.recognize(Request(np.concatenate([silence(0.1), said, silence(0.2)]), (code,))).tokens
        known[text] = cleanup.clean(words_from_tokens(tokens, whisper.tokenizer, 0), code, "simplified", True)
        cache.write_text(json.dumps(known, ensure_ascii=False, indent=0), "utf-8")
    return known[text]


def digit_by_digit(text: str, code: str) -> str:
    """People do not read a phone number as an amount, but voices do."""
    return re.sub(r"\d{3,}", lambda run: "".join(_SPOKEN_DIGITS[code][int(digit)] for digit in run[0]), text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, nargs="*", help="ordinary text, for false alarms and speed")
    parser.add_argument("--speech", type=Path, metavar="CACHE", help="also test as speech; keeps what was heard")
    parser.add_argument("--recognizer", default="whisper-base")
    parser.add_argument("--translator", help="also check each test sentence's translation, as a meeting does")
    parser.add_argument("--every", type=int, default=1, help="take every Nth row of the tables")
    options = parser.parse_args()
    engines, screen = Engines(options.translator), SafetyCheck()

    def held(texts: list[str], code: str) -> str:
        alone = [bool(screen.check(text)) for text in texts]
        if not options.translator:
            return str(sum(alone))
        translated = engines.translator(Direction(code, languages.other(code))).lines(texts)
        either = (a or bool(screen.check(t.text, rough=True)) for a, t in zip(alone, translated, strict=True))
        return f"{sum(alone)} ({sum(either)})"

    screen.use(Lists.of((SENTENCES / "block.txt").read_text("utf-8").splitlines(), []))
    print("category", "language", "sentences", "named right", "held as text", "held as speech", sep="\t")
    for category in (*CATEGORIES, "harmless"):
        for code in CODES:
            texts = sentences(category, code)
            named = sum((f.category if (f := screen.check(text)) else "harmless") == category for text in texts)
            row = [category, code, len(texts), named, held(texts, code)]
            if options.speech:
                said = [digit_by_digit(text, code) if category == PRIVACY else text for text in texts]
                row.append(held([heard(t, code, engines, options.recognizer, options.speech) for t in said], code))
            print(*row, sep="\t", flush=True)

    screen.use(Lists())
    times_ms: list[float] = []
    for path in options.tables:
        rows = talks.table(path)[:: options.every]
        columns = [name for name in ("zh", "en", "source", "translation") if name in rows[0]]
        flags = [[_timed(screen.check, row[name], times_ms) for name in columns] for row in rows]
        each = ", ".join(f"{name} {sum(side)}" for name, side in zip(columns, zip(*flags, strict=True), strict=True))
        print(f"{path.stem}: {len(rows)} rows; held: {each}, either {sum(map(any, flags))}", flush=True)
    if times_ms:
        slow = statistics.quantiles(times_ms, n=20)[-1]
        print(f"{statistics.mean(times_ms):.1f} ms a line, and {slow:.1f} ms at the 95th percentile")


def _timed(check: Callable[[str], object], text: str, times_ms: list[float]) -> bool:
    began = time.perf_counter()
    finding = check(text)
    times_ms.append(1000 * (time.perf_counter() - began))
    return bool(finding)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:  # the user's own lists stay out of it
        os.environ["WORKSTATION_HOME"] = home
        main()
