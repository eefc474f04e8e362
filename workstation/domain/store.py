"""What a domain holds, and the folders in which domains are kept."""

import hashlib
import re
import shutil
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr, translatable
from workstation.domain import origins
from workstation.domain.origins import Pair as Pair
from workstation.glossary.entry import Entry
from workstation.models.manifest import Model, installed
from workstation.text.languages import Direction

FORMAT = 1
FILE = "domain.json"


def oriented(pair: Pair, source: str) -> tuple[str, str]:
    """A `Pair` as source and target. It also turns a source and a target back into a `Pair`."""
    return pair if source == "zh" else (pair[1], pair[0])


@dataclass(frozen=True)
class HeldOutScore:
    """BLEU on the text that was held back."""

    sentences: int
    before: float
    after: float
    p: float  # the p-value of the difference

    def __str__(self) -> str:
        verdict = "significant" if self.p < 0.05 else "not significant"
        return (
            f"BLEU {self.before:.1f} → {self.after:.1f} on {self.sentences} held-back sentences "
            f"(p = {max(self.p, 0.001):.3f}, {verdict})"
        )


@dataclass(frozen=True)
class Fit:
    """What was learned for one translator in one direction. It is used with no other."""

    model: str
    direction: str
    trial: HeldOutScore
    on: bool
    phrases: list[Pair] = field(default_factory=list)  # those that the translator got wrong
    weights: dict[str, float] = field(default_factory=dict)  # the re-ranker's
    tuned_from: str = ""  # for fine-tuned weights, the `fingerprint` of the translator that they came from
    strangest: float = 1  # a sentence with a greater share of words new to the domain is not given to those weights

    def __str__(self) -> str:
        method = ("fine-tuned, " if self.tuned_from else "") + f"{len(self.phrases):,} terms"
        return f"{self.direction}, {self.model}, {method}: {self.trial}"


@dataclass(frozen=True)
class Domain:
    name: str
    pairs: list[Pair]
    glossary: list[Entry] = field(default_factory=list)
    vocabulary: list[Entry] = field(default_factory=list)  # for the recognizer
    lexicons: dict[str, dict[str, dict[str, float]]] = field(default_factory=dict)  # by source language
    fits: list[Fit] = field(default_factory=list)
    sessions: list[int | str] = field(default_factory=list)  # the keys of those it was built from; in 0.2.0, their ids

    def fit_for(self, model: Model, direction: Direction | str) -> Fit | None:
        """Of the usable fits for this translator and direction, the one that gained most BLEU."""
        usable = [
            fit
            for fit in self.fits
            if fit.on and (fit.model, fit.direction) == (model.name, str(direction))
            if not fit.tuned_from or fit.tuned_from == fingerprint(model)
        ]
        return max(usable, key=lambda fit: fit.trial.after - fit.trial.before, default=None)

    def fits_in_use(self) -> list[Fit]:
        """The fits that `fit_for` chooses for the installed translators."""
        models = {model.name: model for model in installed("translator")}
        return [f for f in self.fits if f.model in models and self.fit_for(models[f.model], f.direction) is f]

    def notice(self, model: Model, direction: Direction) -> str:
        """What to tell someone who chooses this domain, if it does less than they would expect."""
        if self.fit_for(model, direction):
            return ""
        if any((fit.model, fit.direction) == (model.name, str(direction)) for fit in self.fits):
            cause = tr("the rest did not help on held-back text")
        elif self.fits:
            cause = tr("the rest is not fitted to {model}", model=model.name)
        else:
            cause = tr("it has too little text for more")
        notice = translatable("The domain {name} gives {direction} only its memory, glossary and vocabulary: {cause}.")
        return tr(notice, name=self.name, direction=direction, cause=cause)

    def summary(self) -> list[str]:
        sizes = f"{len(self.pairs):,} sentence pairs, {len(self.glossary):,} glossary terms"
        used = self.fits_in_use()
        results = [f"{fit}: {'on' if fit in used else 'not used' if fit.on else 'OFF, no better'}" for fit in self.fits]
        results = results or [tr("Too little text to hold any back, so no terms are mined.")]
        return [f"{self.name}: {sizes}, {len(self.vocabulary):,} words for recognition", *results]

    def with_fits(self, fits: list[Fit]) -> "Domain":
        """Each new fit replaces any with the same translator, direction and method."""
        kinds = {(fit.model, fit.direction, bool(fit.tuned_from)): fit for fit in (*self.fits, *fits)}
        return replace(self, fits=list(kinds.values()))

    def without(self, unwanted: set[Pair]) -> "Domain":
        """Without these pairs, and without the terms and words that came from them alone."""

        def came_only_from_them(term: str) -> bool:
            return term.lower() in gone and term.lower() not in kept

        pairs = [pair for pair in self.pairs if pair not in unwanted]
        gone, kept = ("\n".join(map("\n".join, some)).lower() for some in (unwanted, pairs))
        fits = [replace(f, phrases=[p for p in f.phrases if not any(map(came_only_from_them, p))]) for f in self.fits]
        vocabulary = [word for word in self.vocabulary if not any(map(came_only_from_them, (word.zh, word.en)))]
        return replace(self, pairs=pairs, fits=fits, vocabulary=vocabulary)

    def tuned(self, model: Model) -> Model:
        """`model` with this domain's weights, and its own tokenizers."""
        return replace(model, manifest=replace(model.manifest, weights=str(tuned_folder(self.name, model.name))))


def fingerprint(model: Model) -> str:
    """A hash of the tokenizers. Fine-tuned weights suit any translator with the same ones."""
    tokenizers = (model.folder / name for name in (model.manifest.source_tokenizer, model.manifest.target_tokenizer))
    return hashlib.sha256(b"".join(path.read_bytes() for path in tokenizers)).hexdigest()


def root() -> Path:
    return paths.home() / "domains"


def is_name(name: str) -> bool:
    return bool(re.fullmatch(r"\w(?:[\w. -]{0,58}\w)?", name))


def folder(name: str) -> Path:
    if not is_name(name):
        raise WorkstationError(
            "{name!r} cannot name a domain. Use up to 60 letters, digits, spaces and hyphens.", name=name
        )
    return root() / name


def tuned_folder(name: str, model: str) -> Path:
    return folder(name) / "tuned" / model


def runs_folder(name: str) -> Path:
    return folder(name) / "runs"


def names() -> list[str]:
    return sorted(path.parent.name for path in root().glob(f"[!.]*/{FILE}"))


def load(name: str) -> Domain:
    """Without the sentences that have been struck from sessions since it was built."""
    if name not in names():
        raise WorkstationError(
            "No domain is named {name!r}. Known: {known}.", name=name, known=", ".join(names()) or tr("none")
        )
    domain = parse((folder(name) / FILE).read_bytes(), name)
    struck = origins.struck(domain.pairs, domain.sessions)
    return domain.without(struck) if struck else domain


def check_free(name: str, overwrite: bool) -> None:
    if (folder(name) / FILE).exists() and not overwrite:
        raise WorkstationError(
            "A domain named {name!r} exists. Choose another name, or give --force to replace it.", name=name
        )


def save(domain: Domain) -> None:
    paths.write_atomically(paths.private_folder(folder(domain.name)) / FILE, serialized(domain))


def replace_folder(source: Path, destination: Path) -> None:
    with paths.scratch(root(), ".removing-") as bin_:
        if destination.exists():
            destination.rename(bin_ / "old")
        paths.private_folder(destination.parent)
        source.rename(destination)


def remove(name: str) -> None:
    if name not in names():
        raise WorkstationError("No domain is named {name!r}.", name=name)
    shutil.rmtree(folder(name))


@dataclass(frozen=True)
class _Stored:
    format: int
    domain: Domain


def _adapter() -> Any:
    from pydantic import TypeAdapter  # too slow to load for `workstation --help`

    return TypeAdapter(_Stored)


def serialized(domain: Domain) -> bytes:
    return _adapter().dump_json(_Stored(FORMAT, domain))


def parse(content: bytes, name: str | None) -> Domain:
    """Every field is checked, since the file may come from anyone. Without a `name` it keeps its own."""
    domain = tr("The domain {name!r}", name=name) if name else tr("The domain")
    try:
        stored = _adapter().validate_json(content)
    except ValueError as error:
        raise WorkstationError("{domain} is damaged, or from a newer version of the program.", domain=domain) from error
    if stored.format != FORMAT:
        raise WorkstationError("{domain} is from a newer version of the program.", domain=domain)
    return replace(stored.domain, name=name or stored.domain.name)
