"""Gets, adds and removes models. A model is loaded once as a test, and then moved into place atomically."""

import re
import shutil
import tarfile
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.base.progress import Progress
from workstation.models import download, layouts, manifest
from workstation.models.catalog import PublishedModel
from workstation.models.manifest import STARTER, Manifest, Model
from workstation.text.languages import Direction


def get(entry: PublishedModel, progress: Progress) -> Model:
    holding = download.holding_area(entry)
    holding.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(holding.with_suffix(".lock")):  # the window and the command line may both be fetching
        for model in manifest.installed():
            if model.name == entry.name:
                return model
        try:
            fetched = download.fetch(entry, progress)
        except (WorkstationError, OSError) as error:
            raise WorkstationError("Cannot get {name}: {error}.", name=entry.name, error=error) from error
        model = add(fetched, entry.name, licence=entry.licence)
        shutil.rmtree(holding)
        return model


def add(source: Path, name: str | None = None, pair: str | None = None, licence: str = "") -> Model:
    """Install from a folder, an archive (.argosmodel, .zip, .tgz) or one of a model's files."""
    if not source.exists():
        raise WorkstationError("{path} does not exist.", path=source)
    paths.models().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=paths.models(), prefix=".adding-") as work:
        staged = Path(work) / "model"
        staged.mkdir()
        try:
            folder = _as_folder(source.absolute(), Path(work) / source.stem)
            description = layouts.adopt(folder, staged, pair)
            model = Model(
                name or _default_name(folder, description),
                staged,
                replace(description, licence=licence or description.licence),
            )
            _check_name(model.name)
            _test_load(model)
        except Exception as error:  # each library has its own ways to reject a damaged file
            cause = str(error).strip().partition("\n")[0].rstrip(".")
            raise WorkstationError("Cannot add {source}: {cause}.", source=source, cause=cause) from error
        model.manifest.write(staged)
        return replace(model, folder=staged.rename(paths.models() / model.name))


def remove(name: str) -> None:
    folder = paths.models() / name
    if name == STARTER:
        raise WorkstationError("The starter is part of the program and cannot be removed.")
    if folder.parent != paths.models() or name.startswith(".") or not (folder / manifest.FILE).exists():
        raise WorkstationError("No model named '{name}' is installed in {folder}.", name=name, folder=paths.models())
    with tempfile.TemporaryDirectory(dir=paths.models(), prefix=".removing-") as trash:
        folder.rename(Path(trash) / name)


def _as_folder(source: Path, scratch: Path) -> Path:
    if source.is_dir():
        return source
    if source.suffix in (".onnx", ".bin", ".safetensors", ".json"):
        return source.parent
    if zipfile.is_zipfile(source):
        shutil.unpack_archive(source, scratch, "zip")
    elif tarfile.is_tarfile(source):
        shutil.unpack_archive(source, scratch, "tar", filter="data")
    else:
        raise WorkstationError("it is neither a model's folder nor a whole zip or tar archive")
    inside = [path for path in scratch.iterdir() if path.name != "__MACOSX"]
    return inside[0] if len(inside) == 1 and inside[0].is_dir() else scratch


def _default_name(folder: Path, description: Manifest) -> str:
    if description.kind in ("kokoro", "kokoro-speaker"):
        return "kokoro" if description.kind == "kokoro" else "kokoro-zh-speaker"
    return f"argos-{description.pairs[0]}" if (folder / "metadata.json").exists() else folder.name


def _check_name(name: str) -> None:
    if not re.fullmatch(r"\w[\w. -]*", name):
        raise WorkstationError("'{name}' cannot be a model's name; choose another with --name", name=name)
    if name == STARTER or (paths.models() / name).exists():
        raise WorkstationError("a model named '{name}' is installed; remove it, or choose another --name", name=name)


def _test_load(model: Model) -> None:
    """Each engine is slow to import, so only the one for this kind of model is imported."""
    if model.manifest.kind == "recognizer":
        from workstation.recognition.whisper.cpu import CpuWhisper

        CpuWhisper(model.folder)
    elif model.manifest.kind == "translator":
        from workstation.translation.engine import Engine

        Engine(model).decode(["1"], Direction(*model.manifest.pairs[0].split("-")), beam=1)
    else:
        from workstation.speech import voices

        voices.check(model)
