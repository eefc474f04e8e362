"""Translates sentences and clauses, protects their rare items, and checks every result."""

import re
import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from workstation import languages
from workstation.errors import WorkstationError
from workstation.languages import CLAUSE_ENDS, SENTENCE_ENDS, Direction
from workstation.models import manifest
from workstation.models.manifest import STARTER, Model
from workstation.translation import rare_items
from workstation.translation.engine import Engine

BEAM = 4
LONGEST_UNITS = {True: 60, False: 100}  # words, or characters; models drop parts of anything longer
Clauses = Sequence[tuple[str, str]]  # each a source and its translation
_ANY_TAG = re.compile(r"<[nt]\d>")


@dataclass(frozen=True)
class Translation:
    text: str
    flags: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Job:
    text: str  # what is to be translated
    masked: str  # the same after its context, with tags
    begun: str  # the context's translation, with tags
    shown: str  # what is on screen for `text`, with tags
    renderings: dict[str, str]  # for the tags in `text`

    @property
    def has_words(self) -> bool:
        return any(map(str.isalpha, _ANY_TAG.sub("", self.masked)))

    def restored(self, output: str) -> str:
        output = re.sub(r"(?<=[A-Za-z\d>])(?=<[nt]\d>)|(?<=<[nt]\d>)(?=[A-Z\d]|[a-z]{3})", " ", output)
        return _ANY_TAG.sub(lambda tag: self.renderings.get(tag[0], ""), output)


def choose(direction: Direction, name: str | None = None) -> Model:
    """The translator of that name, or else the best one installed."""
    models = manifest.installed("translator")
    able = [model for model in models if str(direction) in model.manifest.pairs]
    if name:  # `quickmt` serves for `quickmt-zh-en`
        able = [model for model in able if model.name in (name, f"{name}-{direction}")]
    if not able:
        known = ", ".join(f"{model.name} ({', '.join(model.manifest.pairs)})" for model in models)
        raise WorkstationError(
            f"No translator {f'named {name!r} ' if name else ''}does {direction}. Installed: {known}."
        )
    return min(able, key=lambda model: not model.name.startswith("quickmt"))


class Translator:
    def __init__(self, model: Model, direction: Direction, threads: int = 1) -> None:
        self.name, self.direction = model.name, direction
        self._placeholder = model.manifest.placeholder
        self._engine = Engine(model, threads)

    @property
    def is_starter(self) -> bool:
        return self.name == STARTER

    def lines(self, lines: Sequence[str]) -> list[Translation]:
        """Whole texts, each taken a sentence at a time."""
        parts = [[self._job(piece) for piece in self._pieces(line)] for line in lines]
        results = iter(self._run([job for jobs in parts for job in jobs], BEAM))
        translated = []
        for jobs in parts:
            found = [next(results) for _ in jobs]
            text, opens = "", True
            for job, result in zip(jobs, found, strict=True):
                text = languages.join([text, self._finished(result.text, job.text, opens)], self.direction.target)
                opens = languages.ends_sentence(job.text, self.direction.source)
            translated.append(Translation(text, tuple(flag for result in found for flag in result.flags)))
        return translated

    def clause(self, text: str, before: Clauses = (), beam: int = BEAM, shown: str = "") -> Translation:
        """Go on from the sentence's earlier clauses, leaning toward what is `shown`. A `beam` of 1 is a draft."""
        (result,) = self._run([self._job(text, before, shown)], beam)
        if beam > 1 and (before or shown) and (result.flags or not self.is_in_proportion(text, result.text)):
            (alone,) = self._run([self._job(text)], beam)  # the model would have ordered the sentence otherwise
            result = min(alone, result, key=lambda option: len(option.flags))
        return Translation(self._finished(result.text, text, not before), result.flags)

    def is_in_proportion(self, text: str, translation: str) -> bool:
        source, target = self.direction
        return 0.35 < languages.weight(translation, target) / languages.weight(text, source) < 2

    def _pieces(self, line: str) -> list[str]:
        code = self.direction.source
        pieces: list[str] = []
        longest = LONGEST_UNITS[languages.language(code).spaced]
        for sentence in languages.sentences(line, code):
            pieces.append("")
            for clause in re.split(r"(?<=[，；])|(?<=[,;])(?= )", sentence):
                size = len(languages.units(clause, code))
                if size + len(languages.units(pieces[-1], code)) <= longest:
                    pieces[-1] += clause
                else:
                    pieces += textwrap.wrap(clause, len(clause) * longest // max(size, longest))
        return [piece.strip() for piece in pieces if piece.strip()]

    def _job(self, text: str, before: Clauses = (), shown: str = "") -> _Job:
        source, target = self.direction
        text = languages.in_script(text, source, "simplified")
        context, begun = (
            languages.in_script(languages.join([clause[side] for clause in before], code), code, "simplified")
            for side, code in enumerate(self.direction)
        )
        if shown:
            shown = languages.language(target).space + languages.in_script(shown, target, "simplified")
        whole = languages.join([context, text], source)
        if not self._placeholder:
            return _Job(text, whole, begun, shown, {})
        literal = [rare_items.Item(*match.span(), "t", match[0], match[0]) for match in _ANY_TAG.finditer(whole)]
        found = rare_items.find(_ANY_TAG.sub("    ", whole), source, target)
        items = sorted(literal + found, key=lambda item: item.start)
        items = [item for item in items if item.end > len(context) or item.rendering in begun]
        tags = rare_items.number_tags(items, self._placeholder)
        renderings = {}
        for item, tag in tags.items():
            written = re.compile(rf"(?<![\dA-Za-z<]){re.escape(item.rendering)}(?![\d>])")
            if item.end <= len(context):
                begun = written.sub(tag, begun, count=1)
            else:
                shown, renderings[tag] = written.sub(tag, shown, count=1), item.rendering
        masked = rare_items.replace_spans(whole, [(item.start, item.end, tag) for item, tag in tags.items()])
        return _Job(text, masked, begun, shown, renderings)

    def _run(self, jobs: list[_Job], beam: int) -> list[Translation]:
        """Jobs in one call share their `begun` and `shown`."""
        texts = list({job.masked: None for job in jobs if job.has_words})
        found = self._engine.decode(texts, self.direction, beam, jobs[0].begun, jobs[0].shown) if texts else []
        decoded = dict(zip(texts, found, strict=True))
        results = []
        for job in jobs:
            if not job.has_words:
                results.append(Translation(job.restored(job.masked)))
                continue
            options = [self._checked(job, text) for text in decoded[job.masked]]
            if beam > 1 and all(option.flags for option in options):
                (again,) = self._engine.decode([job.masked], self.direction, beam + 2, job.begun, careful=True)
                options += [self._checked(job, text) for text in again]
            results.append(min(options, key=lambda option: len(option.flags)))
        return results

    def _checked(self, job: _Job, output: str) -> Translation:
        source, target = self.direction
        if job.begun:  # what only completes the word or clause before is too late
            output = re.sub(r"^[A-Za-z']+" if languages.language(target).spaced else "^", "", output)
            output = output.lstrip(SENTENCE_ENDS + CLAUSE_ENDS + "、 ")
        flags = []
        if (loop := _loop(output)) and not _loop(job.masked):
            output = output[: loop.end(1)] + output[loop.end() :]
            flags.append("repetition was cut")
        if self._placeholder:
            counts = Counter(_ANY_TAG.findall(output))
            flags += [f"{text} is missing" for tag, text in job.renderings.items() if not counts[tag]]
            flags += [f"{text} is repeated" for tag, text in job.renderings.items() if counts[tag] > 1]
            flags += ["a number or name may be invented" for tag in counts if tag not in job.renderings][:1]
            output = job.restored(output)
        tagged = set(job.renderings.values())
        kept = {item.value for item in rare_items.find(output, target, source)}
        for item in rare_items.find(job.text, source, target):
            if (
                item.kind == "n"
                and item.value not in kept
                and item.rendering not in tagged
                and item.rendering not in output
            ):
                flags.append(f"{item.rendering} is missing")
        if not output.strip():
            flags.append("nothing was translated")
        return Translation(output, tuple(flags))

    def _finished(self, translation: str, text: str, opens_sentence: bool) -> str:
        """With the case, and the kind of closing mark, that the source calls for."""
        source, target = self.direction
        stop, comma, question = languages.language(target).marks
        translation = languages.tidy(translation, target, opens_sentence)
        if not opens_sentence:
            translation = re.sub(r"^[A-Z][a-z]+|^A\b", lambda word: self._engine.usual_case(word[0]), translation)
        bare = translation.rstrip(CLAUSE_ENDS + "。.")
        if not bare or translation[-1] in '?!？！"”)）':
            return translation
        if languages.ends_sentence(text, source):
            return bare + (question if text[-1] in "?？" else stop)
        return bare + comma if text.endswith(tuple(CLAUSE_ENDS)) else bare


def _loop(text: str) -> re.Match[str] | None:
    """Three rounds or more of the same words."""
    return re.search(r"((?=\W*[^\W\d]).{2,40}?|[^\x00-\x7f](?=.{3}))\1{2,}(?<=.{4})", text)
