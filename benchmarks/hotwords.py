"""Hotwords from speech to final translation: terms right with and without the list, false insertions, and lag."""

import argparse
import os
import random
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks import spoken_terms, talks
from workstation.audio import RATE, in_blocks, silence
from workstation.audio.files import AudioFile
from workstation.engines.loading import Engines
from workstation.evaluation import measures
from workstation.glossary.matching import Terms
from workstation.live.corrections import Corrections
from workstation.live.policy import PolicyTuning, TranslationPolicy
from workstation.live.segmenter import Segmenter
from workstation.recognition.hotwords import Hotwords
from workstation.recognition.protocol import Conditions, Effort
from workstation.recognition.whisper.stream import WhisperStream
from workstation.recognition.whisper.tuning import StreamTuning
from workstation.text import languages, wording
from workstation.text.languages import Direction
from workstation.transcript.segments import SIDES
from workstation.transcript.transcript import Transcript

UNRELATED, SEEDS = 10_000, {"zh": 4, "en": 3}


class Shared:
    """One recognizer for several streams that hear the same audio, so that the same request is decoded once."""

    def __init__(self, whisper):
        self.tokenizer, self._whisper, self.answers = whisper.tokenizer, whisper, {}

    def recognize(self, request):
        key = request.audio.tobytes(), tuple(request.forced), tuple(request.draft), request.beam
        if key not in self.answers:
            self.answers[key] = self._whisper.recognize(request)
        return self.answers[key]


def interpreted(engines, audio, code, versions, previews=False, translate=True):
    """The live chain's stages in turn, without its threads. For each pair of lists: the source and the translation."""
    direction, chains = Direction(code, languages.other(code)), []
    whisper = Shared(engines.recognizer(engines.recognizers(False)[0]).model)
    for terms, hotwords in versions:
        stream, segmenter = WhisperStream(whisper, direction, 0, StreamTuning()), Segmenter(Transcript())
        conditions = Conditions(
            direction, effort=Effort.PREVIEWS if previews else Effort.BEST_FINALS, hotwords=hotwords
        )
        corrections = Corrections(segmenter.transcript)
        policy = TranslationPolicy(segmenter, engines.translator(direction), corrections, PolicyTuning())
        chains.append((stream, segmenter, conditions, policy, terms))
    for block in in_blocks([silence(0.3), audio, silence(1.5)], RATE // 25 if previews else RATE):
        whisper.answers.clear()
        for stream, segmenter, conditions, policy, terms in chains:
            for heard in stream.push(block, conditions):
                segmenter.hear(heard)
                for segment in segmenter.transcript.segments() if translate else ():
                    if not segment.target_final:
                        policy.update(segmenter.transcript[segment.id], terms)
    return [
        [
            languages.join([s.text(side) for s in segmenter.transcript.segments()], code)
            for side, code in zip(SIDES, direction, strict=True)
        ]
        for _, segmenter, *_ in chains
    ]


def lists_of(entries):
    return Terms(entries), Hotwords(entries)


def effect(engines, name, code, spoken, entries, previews):
    right, target = Counter(), languages.other(code)
    versions = {"without": lists_of([]), "with": lists_of(entries)}
    for audio, said in spoken:
        results = interpreted(engines, audio, code, versions.values(), previews)
        for kind, (source, translation) in zip(versions, results, strict=True):
            for entry in said:
                right[kind, "heard"] += languages.letters(entry.term(code), code) in languages.letters(source, code)
                right[kind, "final"] += measures.holds(translation, entry.term(target))
                if kind == "with" and not measures.holds(translation, entry.term(target)):
                    print("   missed", entry.term(code), "|", source, "|", translation)
    count = sum(len(said) for _, said in spoken)
    print(
        f"{name} {code}: {count} terms; heard right {right['without', 'heard']} → {right['with', 'heard']}; "
        f"right in the translation {right['without', 'final']} → {right['with', 'final']}; "
        f"effect {measures.effect(right['with', 'final'], right['without', 'final'], count):.1%}",
        flush=True,
    )


def hard_ones(engines, entries, code):
    """Those that the translator gets wrong unaided even from the right text."""
    carried, target = spoken_terms.sentences(entries, code), languages.other(code)
    results = engines.translator(Direction(code, target)).lines([text for text, _ in carried])
    pairs = zip(carried, results, strict=True)
    return [
        entry for (_, said), result in pairs for entry in said if not measures.holds(result.text, entry.term(target))
    ][:500]


def real_terms(options, code):
    """Sentences of the talks that hold a name from the name list, or a dictionary word of three syllables or more."""
    words = [entry for entry in spoken_terms.dictionary(options.data) if len(entry.zh) > 2 and len(entry.en) > 7]
    terms, spoken, entries = Terms(spoken_terms.names(options.data) + words), [], {}
    for talk in talks.load(argparse.Namespace(talks=options.data / "talks", results=options.cache, only=f"{code}-*")):
        audio = AudioFile(talk.audio).read()
        for sentence in talk.sentences:
            found = terms.find(sentence.source, Direction(code, languages.other(code)), "translation")
            if said := [m.entry for m in found if not m.inflection and m.entry not in entries]:
                entries |= dict.fromkeys(said)
                spoken.append(
                    (audio[max(0, int((sentence.start_s - 0.2) * RATE)) : int((sentence.end_s + 0.2) * RATE)], said)
                )
    return spoken, list(entries)


def unrelated(options, code):
    """Names and dictionary words that no talk holds, other than those that the weights were fitted on."""
    loaded = talks.load(argparse.Namespace(talks=options.data / "talks", results=options.cache, only=f"{code}-*"))
    said = languages.letters("".join(s.source for talk in loaded for s in talk.sentences), code)
    pool = spoken_terms.names(options.data)[5000:] + spoken_terms.dictionary(options.data)[6000:]
    pool = random.Random(SEEDS[code]).sample(pool[: 2 * UNRELATED], 2 * UNRELATED)
    return loaded, [entry for entry in pool if languages.letters(entry.term(code), code) not in said][:UNRELATED]


def insertions(engines, options, code):
    loaded, entries = unrelated(options, code)
    recordings = [AudioFile(talk.audio).read() for talk in loaded]
    versions = [lists_of(entries[:count]) for count in (0, 500, UNRELATED)]
    heard = [interpreted(engines, audio, code, versions, translate=False) for audio in recordings]
    texts = [" ".join(source for source, _ in of_one) for of_one in zip(*heard, strict=True)]
    for (terms, _), aided in zip(versions[1:], texts[1:], strict=True):
        before, after = (
            Counter(m.entry for m in terms.find(t, Direction(code, ""), "cues")) for t in (texts[0], aided)
        )
        minutes = sum(map(len, recordings)) / RATE / 60
        print(
            f"insertions {code}: {(after - before).total()} in {minutes:.1f} minutes, with {len(terms.entries):,} terms"
        )
        for old, old_end, new, new_end in wording.changes(texts[0], aided):
            print(f"   {texts[0][max(0, old - 6) : old_end + 6]} → {aided[max(0, new - 6) : new_end + 6]}", flush=True)


def lag(engines, options, code):
    """On a clock that counts the recognizer's computing time: from a word's end to its first appearance."""
    loaded, entries = unrelated(options, code)
    audio = np.concatenate([AudioFile(talk.audio).read()[: 30 * RATE] for talk in loaded])
    results = {}
    for count, hotwords in ((0, Hotwords()), (len(entries), Hotwords(entries))):
        hotwords.prepare(code)
        stream = engines.recognizer(engines.recognizers(False)[0]).stream(direction := Direction.chosen(code))
        conditions, now_s, at, shown_s = Conditions(direction, effort=Effort.PREVIEWS, hotwords=hotwords), 0.0, 0, 0.0
        while at < len(audio):
            now_s = max(now_s, at / RATE + 0.04)
            block, at, began = audio[at : round(now_s * RATE)], round(now_s * RATE), time.perf_counter()
            reports = list(stream.push(block, conditions))
            now_s += time.perf_counter() - began
            for word in (word for heard in reports for word in heard.settled + heard.unsettled):
                if word.start_s >= shown_s - 0.05 and word.end_s > shown_s:
                    results.setdefault(count, []).append(now_s - word.end_s)
                    shown_s = word.end_s
    print(f"lag {code}:", {f"{count} terms": f"{statistics.mean(lags):.3f} s" for count, lags in results.items()})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with talks, glossaries and bitext")
    parser.add_argument("cache", type=Path, help="a folder for synthesized speech")
    parser.add_argument("parts", nargs="+", choices=["development", "synthesized", "hard", "real", "insertions", "lag"])
    parser.add_argument("--recognizer", default="whisper-small")
    parser.add_argument("--languages", nargs="+", default=["zh", "en"])
    parser.add_argument("--previews", action="store_true", help="decode as a live session does, which is slower")
    options = parser.parse_args()
    os.environ["WORKSTATION_HOME"] = tempfile.mkdtemp()
    engines = Engines(recognizer_name=options.recognizer)
    for part in options.parts:
        for code in options.languages:
            if part in spoken_terms.SETS:
                chosen = spoken_terms.terms(options.data, part)
                if part == "hard":
                    chosen = hard_ones(engines, chosen, code)
                clips = [
                    (spoken_terms.speech(t, code, engines, options.cache), said)
                    for t, said in spoken_terms.sentences(chosen, code)
                ]
                effect(engines, part, code, clips, chosen, options.previews)
            elif part == "real":
                effect(engines, part, code, *real_terms(options, code), options.previews)
            else:
                {"insertions": insertions, "lag": lag}[part](engines, options, code)
