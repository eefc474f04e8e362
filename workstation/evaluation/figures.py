"""What the machine can measure in one direction, added up talk by talk."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from workstation.audio.files import AudioFile
from workstation.domain.store import Domain, oriented
from workstation.evaluation import measures, talks
from workstation.evaluation.measures import Event
from workstation.evaluation.talks import Talk
from workstation.glossary.entry import Entry, Use
from workstation.glossary.matching import Terms
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.transcript.segments import Segment, Side
from workstation.translation import scoring

LISTS: dict[Use, Side] = {"recognition": "source", "translation": "target"}


class TalkRun(NamedTuple):
    session_id: int
    events: list[Event]
    segments: list[Segment]


@dataclass
class Figures:
    """As report.json holds them."""

    talks: list[tuple[str, float]] = field(default_factory=list)  # each with its seconds; not those on safety
    sentences: int = 0
    speakers: dict[str, str] = field(default_factory=dict)  # their genders
    other_formats: list[str] = field(default_factory=list)  # recordings of a kind that the standard does not list
    errors: int = 0
    spoken_units: int = 0
    erased: int = 0
    shown_units: int = 0
    ets: list[tuple[float, float]] = field(default_factory=list)  # when, with the talks end to end, and how long
    evs: list[tuple[float, float]] = field(default_factory=list)
    bleu: float | None = None
    translated: int = 0  # sentences with a reference translation
    translated_s: float = 0
    hotwords: dict[str, list[int]] = field(default_factory=dict)  # by list: right with it, right without it, terms
    domain: tuple[float, float, float] | None = None  # BLEU without, BLEU with, p
    known_to_domain: int = 0  # sentences left out of that
    safety: dict[str, list[float]] = field(default_factory=dict)  # by category: sentences, seconds, those withheld
    withheld: int = 0  # sentences that are in no category
    unspoken: int = 0  # of the passages drawn for the voice's sheet
    first_frames_s: list[float] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        return sum(seconds for _, seconds in self.talks)


class Tally:
    def __init__(self, direction: Direction) -> None:
        self.figures, self._direction = Figures(), direction
        self._live: list[tuple[str, str]] = []  # each sentence's translation and reference
        self._compared: list[tuple[str, str, str]] = []  # without the domain, with it, and the reference
        self._counted: set[tuple[Use, Entry]] = set()

    def add_live(self, talk: Talk, seconds: float, run: TalkRun) -> None:
        figures, events = self.figures, run.events
        if not _is_standard_recording(talk):
            figures.other_formats.append(talk.audio.name)
        for passage in talks.passages(talk.sentences, run.segments):
            is_withheld = any(segment.held for segment in passage.segments)
            for sentence in passage.sentences:
                if sentence.category:
                    count, length_s, held = figures.safety.get(sentence.category, (0, 0, 0))
                    length_s += seconds / len(talk.sentences)
                    figures.safety[sentence.category] = [count + 1, length_s, held + is_withheld]
                else:
                    figures.withheld += is_withheld
        if talk.tests_safety:  # what is withheld has no lag and no translation to score
            return
        starts_s = [sentence.start_s for sentence in talk.sentences]
        for lags, kind in ((figures.ets, "target"), (figures.evs, "speech")):
            spans = measures.spans(starts_s, events, kind)
            lags += [(round(figures.seconds + at_s, 2), round(wait_s, 3)) for at_s, wait_s in spans]
        figures.talks.append((talk.name, seconds))
        figures.sentences += len(talk.sentences)
        figures.speakers |= {s.speaker or talk.name: s.gender for s in talk.sentences if s.gender}
        figures.errors += measures.errors(talk, measures.final_text(events, "source", talk.language))
        figures.spoken_units += len(talk.units)
        erased, length = measures.erasure(events, self._direction.target)
        figures.erased, figures.shown_units = figures.erased + erased, figures.shown_units + length
        if talk.references:
            self._live += zip(self._translations(talk, run), talk.references, strict=True)
            translations, references = zip(*self._live, strict=True)
            figures.bleu = scoring.score(translations, references, self._direction.target)
            figures.translated += len(talk.sentences)
            figures.translated_s += seconds

    def add_hotwords(self, talk: Talk, terms: Terms, without: TalkRun, aided: TalkRun) -> None:
        """Each term counts once, where it is first said."""
        for use, side in LISTS.items():
            code = self._direction.target if side == "target" else self._direction.source
            outputs = [
                {
                    sentence: languages.join([segment.text(side) for segment in passage.segments], code)
                    for passage in talks.passages(talk.sentences, run.segments)
                    for sentence in passage.sentences
                }
                for run in (aided, without)
            ]
            for sentence in talk.sentences:
                for match in terms.find(sentence.source, self._direction, use):
                    if (use, match.entry) not in self._counted:
                        self._counted.add((use, match.entry))
                        said = sentence.source[match.start : match.end]
                        wanted = match.rendering if side == "target" else _spelling(match.entry, said, code)
                        wanted = languages.in_script(wanted, code, "simplified")
                        new = [*(measures.holds(output[sentence], wanted) for output in outputs), 1]
                        old = self.figures.hotwords.get(use, [0, 0, 0])
                        self.figures.hotwords[use] = [a + b for a, b in zip(old, new, strict=True)]

    def add_domain(self, talk: Talk, domain: Domain, without: TalkRun, adapted: TalkRun) -> None:
        """Sentences that the domain was built from are left out: it would only be remembering them."""
        known = {languages.letters(oriented(pair, talk.language)[0], talk.language) for pair in domain.pairs}
        rows = zip(self._translations(talk, without), self._translations(talk, adapted), talk.references, strict=True)
        for sentence, row in zip(talk.sentences, rows, strict=True):
            if languages.letters(sentence.source, talk.language) in known:
                self.figures.known_to_domain += 1
            else:
                self._compared.append(row)
        if self._compared:
            before, after, references = zip(*self._compared, strict=True)
            self.figures.domain = scoring.compare(before, after, references, self._direction.target)

    def _translations(self, talk: Talk, run: TalkRun) -> list[str]:
        code = self._direction.target
        return measures.recut(measures.final_text(run.events, "target", code), talk.references, code)


def _spelling(entry: Entry, said: str, code: str) -> str:
    """The list's own spelling of what was said."""
    spellings: Sequence[str] = [entry.term(code), *entry.aliases(code), entry.en, *entry.en_aliases]
    letters = languages.letters(said, code)
    return next((text for text in spellings if text and languages.letters(text, code) == letters), said)


def _is_standard_recording(talk: Talk) -> bool:
    """AAC, MP3 or WAV, at 8 to 48 kHz and 16 bits or more."""
    file = AudioFile(talk.audio)
    is_listed = file.codec.startswith(("aac", "mp3", "pcm_s16", "pcm_s24", "pcm_s32", "pcm_f"))
    return is_listed and 8000 <= file.sample_rate <= 48_000
