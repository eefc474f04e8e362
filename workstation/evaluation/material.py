"""What raters are given from a talk: texts, the voice as it was played, and films of the presenters."""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from workstation.audio import silence
from workstation.audio.encoding import AudioEncoder
from workstation.base import paths
from workstation.evaluation import ratings, talks
from workstation.evaluation.figures import Figures, TalkRun
from workstation.evaluation.ratings import RatingItem
from workstation.evaluation.talks import Excerpt, Sentence, Talk
from workstation.export import selection, video
from workstation.live.stage import Caption
from workstation.presenter import cast
from workstation.presenter.motion import Animator, Pose, Track
from workstation.speech import VOICE_RATE
from workstation.speech.utterance import Utterance
from workstation.store.library import Library
from workstation.text import languages
from workstation.transcript.segments import Segment, clock

HIDDEN_REFERENCES = 0.1  # of the sentences rated
WITHHELD = "[withheld 已拦截]"


class Witness:
    """Notes what the audience saw and heard. Sound waits on the disk, since a talk can last hours."""

    def __init__(self, folder: Path) -> None:
        self.captions: dict[int, Caption] = {}  # the last words shown of each segment, even if then taken away
        self.said: dict[int, list[tuple[Utterance, Path]]] = defaultdict(list)
        self._folder = folder

    def see(self, caption: Caption) -> None:
        if not (caption.withheld and caption.id in self.captions):
            self.captions[caption.id] = caption

    def hear(self, utterance: Utterance) -> None:
        number = utterance.piece.segment_id
        np.save(path := self._folder / f"{number}-{len(self.said[number])}.npy", utterance.samples)
        self.said[number].append((replace(utterance, samples=silence(0)), path))

    def heard(self, segments: Sequence[Segment]) -> list[Utterance]:
        return [replace(said, samples=np.load(path)) for s in segments for said, path in self.said.get(s.id, ())]


class RatingMaterial:
    def __init__(self, chosen: Sequence[Talk], folder: Path, sample: int | None, filmed: int) -> None:
        """Sentences are drawn before any is interpreted: `sample` and `filmed` of them in each direction."""
        self.items: list[RatingItem] = []
        self._folder = folder
        self._rated: set[tuple[str, Sentence]] = set()
        self._filmed: set[tuple[str, Sentence]] = set()
        self._hidden: set[tuple[str, Sentence]] = set()
        for code in {talk.language for talk in chosen}:
            pool = [(t.name, s) for t in chosen if t.language == code and not t.tests_safety for s in t.sentences]
            random.shuffle(pool)
            translated = [one for one in pool[:sample] if one[1].translation]
            self._rated.update(pool[:sample])
            self._filmed.update(pool[:filmed])
            self._hidden.update(translated[: int(np.ceil(HIDDEN_REFERENCES * len(translated)))])

    def add(self, talk: Talk, run: TalkRun, witness: Witness, figures: Figures) -> None:
        source, target = talk.direction
        for passage in talks.passages(talk.sentences, run.segments):
            drawn = {(talk.name, sentence) for sentence in passage.sentences}
            if any(sentence.category for sentence in passage.sentences):
                self._note("safety", talk, passage, [_seen(passage, witness)])
            if drawn & self._rated:
                said = languages.join([sentence.source for sentence in passage.sentences], source)
                output = languages.join([segment.target for segment in passage.segments], target)
                self._note("translation", talk, passage, [said, output])
                if drawn & self._hidden and all(references := [s.translation for s in passage.sentences]):
                    self._note("translation", talk, passage, [said, languages.join(references, target)], True)
                figures.unspoken += not self._record(talk, passage, witness)

    def film(
        self, talk: Talk, run: TalkRun, witness: Witness, library: Library, figures: Figures, check: Callable[[], None]
    ) -> None:
        """`check` raises if the test is to stop."""
        whole = selection.parts(library, [library.session(run.session_id)], selection.Selection("target"))[0]
        for passage in talks.passages(talk.sentences, run.segments):
            segments = [segment for segment in passage.segments if not segment.held]
            text = languages.join([segment.target for segment in segments], talk.direction.target)
            if not any(map(str.isalnum, text)) or not any((talk.name, s) in self._filmed for s in passage.sentences):
                continue
            start_s = segments[0].start_s  # all at once, so that the film does not wait for the speaker
            segments = [replace(segment, start_s=start_s) for segment in segments]
            part = replace(
                whole, segments=segments, selection=replace(whole.selection, start_s=start_s), length_s=start_s
            )
            for presenter in cast.DRAWN:
                code = ratings.new_code()
                with paths.drafting(self._folder / (clip := f"clips/{code}.mp4")) as draft:
                    video.write(library, [part], draft, presenter, lambda done, total: check())
                for utterance in witness.heard(segments[:1])[:1]:
                    figures.first_frames_s.append(_first_frame_s(presenter, utterance))
                self._note("presenter", talk, passage, [clip, text], code=code)

    def _record(self, talk: Talk, passage: Excerpt, witness: Witness) -> bool:
        """False unless all of it was spoken."""
        if not passage.segments or not all(segment.id in witness.said for segment in passage.segments):
            return False
        said, code = witness.heard(passage.segments), ratings.new_code()
        with (self._folder / (clip := f"clips/{code}.wav")).open("wb") as file:
            encoder = AudioEncoder(file, ".wav", VOICE_RATE)
            encoder.add(np.concatenate([utterance.samples for utterance in said]))
            encoder.close()
        text = languages.join([utterance.text for utterance in said], talk.direction.target)
        self._note("voice", talk, passage, [clip, text], code=code)
        return True

    def _note(
        self, sheet: str, talk: Talk, passage: Excerpt, shown: list[str], is_reference: bool = False, code: str = ""
    ) -> None:
        origin = f"{talk.name} {clock(passage.sentences[0].start_s)}"
        length = sum(any(map(str.isalnum, unit)) for unit in languages.units(shown[-1], talk.direction.target))
        item = RatingItem(code or ratings.new_code(), sheet, str(talk.direction), origin, shown, is_reference, length)
        self.items.append(item)


def _seen(passage: Excerpt, witness: Witness) -> str:
    """Words that showed for a moment before they were withheld were still seen."""
    parts = []
    for segment in passage.segments:
        if caption := witness.captions.get(segment.id):
            parts.append(" / ".join(filter(None, (caption.source, caption.target))))
        if segment.held:
            parts.append(WITHHELD)
    return " ".join(filter(None, parts)) or "[nothing 无]"


def _first_frame_s(presenter: str, utterance: Utterance) -> float:
    from workstation.presenter.painters.video_frames import Frames

    frames = Frames(cast.named(presenter), "")
    frames.paint(Pose(), [])  # on show before anything is said
    began = time.perf_counter()
    frames.paint(Animator().pose(0, Track(utterance), 0), [])
    return round(time.perf_counter() - began, 4)
