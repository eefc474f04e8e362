"""Whether speech is dropped, when each talk's sentences are joined with other pauses and at other speeds.

A sentence counts as lost when under half of it is in the text and it is not marked as unrecognized either.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import soxr
from rapidfuzz.distance import Levenshtein

from workstation.audio import RATE, in_blocks, silence
from workstation.audio.files import AudioFile
from workstation.engines.loading import Engines
from workstation.evaluation import talks
from workstation.live.segmenter import Segmenter
from workstation.recognition.protocol import Conditions, Effort
from workstation.text import languages
from workstation.transcript.segments import UNRECOGNIZED
from workstation.transcript.transcript import Transcript


def joined(talk, sentences, pause_s, speed):
    """The audio, and each sentence's span in it. Speed changes the pitch too, which makes it another voice."""
    audio, parts, spans, at_s = AudioFile(talk.audio).read(), [silence(0.5)], [], 0.5
    for sentence in sentences:
        clip = soxr.resample(audio[round(sentence.start_s * RATE) : round(sentence.end_s * RATE)], RATE * speed, RATE)
        parts += [clip, silence(pause_s)]
        spans.append((at_s, at_s + len(clip) / RATE))
        at_s += len(clip) / RATE + pause_s
    return np.concatenate([*parts, silence(1.5)]), spans


def recognized(recognizer, audio, direction, live):
    """Live, previews are made as on a machine that takes half a second for each."""
    stream, segmenter = recognizer.stream(direction), Segmenter(Transcript())
    conditions = Conditions(direction, effort=Effort.PREVIEWS if live else Effort.BEST_FINALS)
    for block in in_blocks([audio], RATE // 2 if live else RATE):
        for heard in stream.push(block, conditions):
            segmenter.hear(heard)
    for heard in stream.finish():
        segmenter.hear(heard)
    return segmenter.transcript.segments()


def score(talk, sentences, spans, segments):
    """Errors, reference units, lost sentences, and marks."""
    references = [talks.scored_units(sentence.source, talk.language) for sentence in sentences]
    reference = [unit for units in references for unit in units]
    heard = talks.scored_units(languages.join([segment.source for segment in segments], talk.language), talk.language)
    deleted = {edit.src_pos for edit in Levenshtein.editops(reference, heard) if edit.tag == "delete"}
    marks = [segment for segment in segments if segment.source == UNRECOGNIZED]
    lost, first = 0, 0
    for units, (start_s, end_s) in zip(references, spans, strict=True):
        missing = len(deleted & set(range(first, first := first + len(units))))
        lost += missing > len(units) / 2 and not any(mark.start_s < end_s and start_s < mark.end_s for mark in marks)
    return np.array([Levenshtein.distance(reference, heard), len(reference), len(deleted), lost, len(marks)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("talks", type=Path)
    parser.add_argument("--only", default="*", help="a pattern for the talks' names")
    parser.add_argument("--pauses", type=float, nargs="+", default=[0.05, 0.2, 0.4, 0.7])
    parser.add_argument("--speeds", type=float, nargs="+", default=[1.0])
    parser.add_argument("--sentences", type=int, default=12, help="from each talk")
    parser.add_argument("--recognizer", default="whisper-small")
    parser.add_argument("--live", action="store_true", help="with previews")
    parser.add_argument("--show", action="store_true", help="print the segments")
    options = parser.parse_args()
    engines = Engines(recognizer_name=options.recognizer)
    recognizer, totals = engines.recognizer(engines.recognizers(live=False)[0]), {}
    for talk in talks.load(options.talks, options.only):
        sentences = talk.sentences[: options.sentences]
        for pause_s in options.pauses:
            for speed in options.speeds:
                audio, spans = joined(talk, sentences, pause_s, speed)
                began_s = time.process_time()
                segments = recognized(recognizer, audio, talk.direction, options.live)
                cost = (time.process_time() - began_s) / (len(audio) / RATE)
                errors, units, deleted, lost, marks = counts = score(talk, sentences, spans, segments)
                totals[talk.language] = totals.get(talk.language, 0) + np.append(counts, len(sentences))
                print(
                    f"{talk.name}, pause {pause_s} s, speed {speed}: errors {errors / units:.1%}, "
                    f"deleted {deleted / units:.1%}, {lost} lost, {marks} marked, {cost:.2f} core-seconds a second",
                    flush=True,
                )
                for segment in segments if options.show else []:
                    print(f"  {segment.start_s:6.1f} {segment.end_s:6.1f} {segment.source}")
    for language, (errors, units, deleted, lost, marks, count) in totals.items():
        shares = f"errors {errors / units:.1%}, deleted {deleted / units:.1%}"
        print(f"all {language}: {shares}, {lost} of {count} lost, {marks} marked")
