"""What an installed model is, and the list of those on this machine."""

import json
import logging
import os
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.base.messages import translatable

STARTER = "starter"
STARTER_NOTICE = translatable(
    "The starter translator is in use: it is for trying things out, not for real meetings. "
    "Get the real one with `workstation models get --defaults`."
)
FILE = "manifest.json"
Kind = Literal["recognizer", "translator", "piper", "kokoro", "kokoro-speaker"]


@dataclass(frozen=True)
class Manifest:
    kind: Kind
    licence: str = ""
    language: str = ""  # of a voice
    # The other fields are for translators.
    pairs: list[str] = field(default_factory=list)
    weights: str = "."
    source_tokenizer: str = ""
    target_tokenizer: str = ""
    source_prefix: dict[str, str] = field(default_factory=dict)  # a token for each target language
    target_prefix: str = ""
    append_eos: bool = False
    placeholder: str = ""  # the style of tag that it was trained to copy
    beam: int = 0  # for final text; 0 leaves it to the engine
    length_penalty: float = 0.0  # 0 leaves it to the engine

    def write(self, folder: Path) -> None:
        filled = {key: value for key, value in asdict(self).items() if value}
        (folder / FILE).write_text(json.dumps(filled, indent=2) + "\n", "utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        try:
            manifest = cls(**json.loads((folder / FILE).read_bytes()))
        except (ValueError, TypeError) as error:
            raise damaged_file(folder / FILE) from error
        if not manifest._is_well_formed():
            raise damaged_file(folder / FILE)
        return manifest

    def _is_well_formed(self) -> bool:
        """Each field has the type of its default, and a whole number may stand for a fraction."""
        for name, default in asdict(Manifest("translator")).items():
            if not isinstance(getattr(self, name), (int, float) if isinstance(default, float) else type(default)):
                return False
        return self.kind in get_args(Kind) and all(isinstance(pair, str) for pair in self.pairs)

    @classmethod
    def of_argos(cls, folder: Path) -> "Manifest":
        metadata = json.loads((folder / "metadata.json").read_bytes())
        return cls(
            "translator",
            pairs=[f"{metadata['from_code']}-{metadata['to_code']}"],
            weights="model",
            source_tokenizer="sentencepiece.model",
            target_tokenizer="sentencepiece.model",
            target_prefix=metadata.get("target_prefix", ""),
        )


@dataclass(frozen=True)
class Model:
    name: str
    folder: Path
    manifest: Manifest

    @property
    def megabytes(self) -> float:
        return sum(path.stat().st_size for path in self.folder.rglob("*") if path.is_file()) / 1e6


def damaged_file(path: Path) -> WorkstationError:
    return WorkstationError("{path} is damaged. Remove the model and add it again.", path=path)


def damaged() -> dict[str, str]:
    """By name, what is wrong with each model whose manifest cannot be read."""
    return _ours()[1]


def installed(kind: Kind | None = None) -> list[Model]:
    """Our own folder's models, then those that Argos Translate holds, then the starter. None that is `damaged`."""
    models, faults = _ours()
    for fault in faults.values():
        _warn_once(fault)
    for tokenizer in sorted(_argos_packages().glob("*/sentencepiece.model")):
        try:
            manifest = Manifest.of_argos(tokenizer.parent)
        except (OSError, ValueError, KeyError):  # another program's folder, which must not stop this one
            continue
        if all(model.name != f"argos-{manifest.pairs[0]}" for model in models):
            models.append(Model(f"argos-{manifest.pairs[0]}", tokenizer.parent, manifest))
    starter = paths.assets() / STARTER
    models.append(Model(STARTER, starter, Manifest.read(starter)))
    return [model for model in models if kind in (None, model.manifest.kind)]


def _ours() -> tuple[list[Model], dict[str, str]]:
    models, faults = [], {}
    for folder in (path.parent for path in sorted(paths.models().glob(f"[!.]*/{FILE}"))):
        try:
            models.append(Model(folder.name, folder, Manifest.read(folder)))
        except (WorkstationError, OSError) as error:
            faults[folder.name] = str(error)
    return models, faults


@cache
def _warn_once(message: str) -> None:
    logging.getLogger("workstation").warning(message)


def _argos_packages() -> Path:
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    return Path(os.environ.get("ARGOS_PACKAGES_DIR") or data / "argos-translate" / "packages")
