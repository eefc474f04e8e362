"""Sentences spoken right: each is spoken, recognized again, and compared with its text by sound.

The recognizer is not a listener, so `--people` puts recordings of people through the same check.
"""

import argparse
import hashlib
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

import soxr
from rapidfuzz.distance import Levenshtein

from benchmarks.talks import table
from workstation.audio import RATE, Samples, silence
from workstation.audio.files import AudioFile
from workstation.recognition import choice
from workstation.recognition.whisper.model import Request, Whisper
from workstation.speech import VOICE_RATE, narration, pieces, reading, spelling, timing, voices
from workstation.speech.tuning import USUAL_TUNING
from workstation.speech.utterance import Sound
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.transcript.segments import Segment

MAX_WRONG = 0.1  # of a sentence's phones
LONGEST = {"zh": 42, "en": 22}  # characters, words
_ALIKE = str.maketrans("ɐəɪᵻɚɜʌɾʔɒɔ", "əəəəəəəttɑɑ")  # English's weak vowels, which spelling does not settle


def sentences(tables: list[Path], code: str, count: int, development: bool) -> list[str]:
    """The sentences with the most numbers and names for their length. One in five is kept for development."""
    density = {}
    for row in (row for path in tables for row in table(path)):
        texts = {"zh" if re.search(f"[{languages.HAN}]", text) else "en": text for text in list(row.values())[-2:]}
        if len(texts) < 2 or (zlib.crc32(texts["en"].encode()) % 5 == 0) != development:
            continue
        text = re.sub(r" ?[(（][^()（）]*[)）]", "", texts[code])  # mostly a name again in its own script
        numbers = len(re.findall(r"\d[\d,.]*", text))
        names = len(re.findall(r"(?<=[a-z,] )[A-Z]\w+(?: [A-Z]\w+)*", texts["en"]))
        length = len(languages.units(text, code))
        if LONGEST[code] / 3 <= length <= LONGEST[code] and languages.ends_sentence(text, code):
            density[text] = (2 * numbers + names) / length
    return sorted(density, key=lambda text: -density[text])[:count]


def spoken(voice: voices.Voice, text: str, code: str, speed: float) -> Samples:
    """Synthesized piece by piece, as in a meeting."""
    parts = pieces.cut(Segment(1, 1, Direction(languages.other(code), code), 0, 0, target=text))
    sound = timing.joined(
        [Sound(silence(0.2, VOICE_RATE)), *(narration.sound(voice, p.text, code, speed) for p in parts)]
    )
    return soxr.resample(sound.samples, VOICE_RATE, RATE)


def heard(whisper: Whisper, audio: Samples, code: str) -> str:
    tokens = whisper.recognize(Request(audio, (code,), beam=3)).tokens
    return languages.in_script(whisper.tokenizer.decode([token.id for token in tokens]).strip(), code, "simplified")


def phones(text: str, code: str) -> str:
    return "".join(spelling.letters(text, code)).translate(_ALIKE)


def judged(text: str, answer: str, code: str) -> tuple[float, bool]:
    """The share of phones that differ, and whether every number came back with exactly its sounds."""
    text, answer = (each.replace("千米", "公里") for each in (text, answer))  # Whisper writes km for both
    said, got = phones(text, code), phones(answer, code)
    spelled = r"[零一二两三四五六七八九十百千万亿点幺]+" if code == "zh" else r"\d(?:[\d,. ]*\d)?(?:st|nd|rd|th)?"
    read, plain = reading.read(text, code), re.findall(spelled, re.sub(r"\d", "", text))
    numbers = [number for number in re.findall(spelled, read) if number not in plain]
    found = all(phones(number, code) in got for number in numbers)
    return Levenshtein.distance(said, got) / len(said), found


def people(talk: Path) -> Iterator[tuple[str, Samples]]:
    audio = AudioFile(talk.with_suffix(".opus")).read()
    for row in table(talk):
        yield (
            row["source"],
            audio[max(0, round((float(row["start_s"]) - 0.3) * RATE)) : round((float(row["end_s"]) + 0.3) * RATE)],
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language")
    parser.add_argument("results", type=Path, help="a folder for the audio and what was recognized; a run resumes")
    parser.add_argument("tables", type=Path, nargs="+", help="sentences in both languages, in the last two columns")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--speed", type=float, default=USUAL_TUNING.usual_speed)
    parser.add_argument("--voice")
    parser.add_argument("--development", action="store_true", help="other sentences than those reported on")
    parser.add_argument("--people", action="store_true", help="the tables are talks, each beside its .opus")
    options = parser.parse_args()
    code, whisper = options.language, choice.load(choice.ranked("whisper-small")[0].folder).model
    options.results.mkdir(parents=True, exist_ok=True)
    if options.people:
        items = [item for talk in options.tables for item in people(talk)][: options.count]
    else:
        voice = voices.load(code, options.voice)
        items = [(text, None) for text in sentences(options.tables, code, options.count, options.development)]
    scores = []
    for text, audio in items:
        key = repr((text,) if options.people else (text, phones(text, code), voice.name, options.speed))
        path = options.results / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.json"
        if not path.exists():
            audio = spoken(voice, text, code, options.speed) if audio is None else audio
            path.with_suffix(".pcm").write_bytes((audio * 32767).astype("<i2").tobytes())
            path.write_text(json.dumps({"text": text, "heard": heard(whisper, audio, code)}))
        answer = json.loads(path.read_text())["heard"]
        scores.append(score := judged(text, answer, code))
        if score[0] > MAX_WRONG or not score[1]:
            print(f"{score[0]:.0%}{'' if score[1] else ', a number'}\t{text}\n\t{answer}", flush=True)
    right = sum(wrong <= MAX_WRONG and numbers for wrong, numbers in scores) / len(scores)
    print(
        f"{len(scores)} sentences: {right:.1%} right, {sum(n for _, n in scores) / len(scores):.1%} with every number, "
        f"{sum(not w for w, _ in scores) / len(scores):.1%} with every phone; "
        f"{sum(w for w, _ in scores) / len(scores):.1%} of phones differ"
    )


if __name__ == "__main__":
    main()
