"""Models in one file, for a laptop that has no network. It is a zip of data files, and an index of their checksums."""

import errno
import hashlib
import json
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import IO, Literal

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.models import catalog, manifest
from workstation.models.download import Progress
from workstation.models.manifest import STARTER, Model
from workstation.presenter import face_models
from workstation.speech.kokoro_voice import QUICK_FILE
from workstation.tasks import install_model

FORMAT = 1
INDEX = "bundle.json"
LARGEST_INDEX = 1_000_000
FACES = face_models.ENTRY.name
Outcome = Literal["installed", "same", "different"]  # the last two: it was there already, and is kept
_PART = re.compile(r"\w[\w. -]*")  # of a path; this leaves out `..`, hidden files and drive letters


def packable() -> tuple[list[str], list[str]]:
    """The published models that are here, and the user's own, which may have learnt from confidential text."""
    names = [model.name for model in manifest.installed() if model.name != STARTER]
    published = {entry.name for entry in catalog.ENTRIES}
    own = [name for name in names if name not in published and not name.startswith("argos-")]
    return [name for name in names if name not in own] + [FACES] * face_models.path().exists(), own


def pack(path: Path, names: Sequence[str], progress: Progress, overwrite: bool = False) -> None:
    published, own = packable()
    if unknown := [name for name in names if name not in published + own]:
        raise WorkstationError(
            "Cannot pack '{unknown}'. There are: {names}.",
            unknown=unknown[0],
            names=", ".join(published + own) or "none",
        )
    if not names:
        raise WorkstationError("There are no models to pack. Run `workstation models get --defaults` first.")
    models = {model.name: model for model in manifest.installed()}
    files = {name: _files(name, models) for name in names}
    copy = _Copier(sum(file.stat().st_size for found in files.values() for file in found.values()), progress)
    index: dict[str, dict[str, str]] = {name: {} for name in files}
    with paths.drafting(path, overwrite) as draft, zipfile.ZipFile(draft, "w") as archive:  # weights do not compress
        for name, found in files.items():
            for member, file in found.items():
                with file.open("rb") as source, archive.open(f"{name}/{member}", "w", force_zip64=True) as target:
                    index[name][member] = copy(source, target)
            if name != FACES and manifest.FILE not in found:  # Argos Translate's own folders have none
                content = json.dumps(asdict(models[name].manifest)).encode()
                archive.writestr(f"{name}/{manifest.FILE}", content)
                index[name][manifest.FILE] = hashlib.sha256(content).hexdigest()
        archive.writestr(INDEX, json.dumps({"format": FORMAT, "models": index}, indent=2))
        draft.chmod(0o644 if set(names) <= set(published) else 0o600)  # it is meant for another account


def unpack(path: Path, progress: Progress) -> Iterator[tuple[str, Outcome]]:
    """Nothing is installed until every file has matched its checksum, and each model is then tried as `add` does."""
    paths.models().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=paths.models(), prefix=".unpacking-") as folder:
        with _opened(path) as archive:
            index = _index(archive, path)
            here = {name for names in packable() for name in names}
            _extract(archive, {name: index[name] for name in index if name not in here}, Path(folder), progress)
        models = {model.name: model for model in manifest.installed()}
        for name, sums in index.items():
            if name in here:
                yield name, "same" if _matches(_files(name, models), sums) else "different"
                continue
            if name == FACES:
                (Path(folder) / FACES / face_models.path().name).replace(face_models.path())
            else:
                _add(Path(folder) / name, path)
            yield name, "installed"


class _Copier:
    def __init__(self, total: int, progress: Progress) -> None:
        self._done, self._total, self._progress = 0, total, progress

    def __call__(self, source: IO[bytes], target: IO[bytes]) -> str:
        """Returns the SHA-256 of what was copied."""
        digest = hashlib.sha256()
        while block := source.read(1 << 20):
            digest.update(block)
            self._done += target.write(block)
            self._progress(self._done, self._total)
        return digest.hexdigest()


def _files(name: str, models: dict[str, Model]) -> dict[str, Path]:
    if name == FACES:
        return {face_models.path().name: face_models.path()}
    folder = models[name].folder
    found = {file.relative_to(folder).as_posix(): file for file in sorted(folder.rglob("*")) if file.is_file()}
    return {member: file for member, file in found.items() if member != QUICK_FILE and _is_plain(member)}


def _is_plain(member: str) -> bool:
    return all(map(_PART.fullmatch, member.split("/")))


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    if not path.is_file():
        raise WorkstationError("{path} is not a file.", path=path)
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except Exception as error:  # zipfile and JSON have many ways to reject a damaged file
        if isinstance(error, WorkstationError) or getattr(error, "errno", None) not in (None, errno.EINVAL):
            raise  # the disk's trouble; a damaged offset gives EINVAL
        raise WorkstationError(
            "{path} is damaged, cut short or not a bundle. Nothing was installed.", path=path
        ) from error


def _index(archive: zipfile.ZipFile, path: Path) -> dict[str, dict[str, str]]:
    if INDEX not in archive.namelist():
        raise WorkstationError("{path} is not a bundle. For a single model, use `workstation models add`.", path=path)
    with archive.open(INDEX) as file:
        stored = json.loads(file.read(LARGEST_INDEX))
    if stored["format"] != FORMAT:
        raise WorkstationError("{path} was packed by a later version of the program. Update this one.", path=path)
    index: dict[str, dict[str, str]] = stored["models"]
    for name, sums in index.items():
        if not _PART.fullmatch(name) or not all(map(_is_plain, sums)):
            raise ValueError(name)
        if (face_models.path().name if name == FACES else manifest.FILE) not in sums:
            raise ValueError(name)
    return index


def _extract(archive: zipfile.ZipFile, index: dict[str, dict[str, str]], folder: Path, progress: Progress) -> None:
    sizes = [sum(archive.getinfo(f"{name}/{member}").file_size for member in sums) for name, sums in index.items()]
    needed, free = sum(sizes) + 2 * max(sizes, default=0), shutil.disk_usage(folder).free  # `add` copies and converts
    if needed > free:
        raise WorkstationError(
            "Unpacking needs {needed:,.0f} MB in {parent}; {free:,.0f} are free.",
            needed=needed / 1000000.0,
            parent=folder.parent,
            free=free / 1000000.0,
        )
    copy = _Copier(sum(sizes), progress)
    for name, sums in index.items():
        for member, checksum in sums.items():
            (folder / name / member).parent.mkdir(parents=True, exist_ok=True)
            with archive.open(f"{name}/{member}") as source, (folder / name / member).open("wb") as target:
                if copy(source, target) != checksum:
                    raise ValueError(member)


def _add(folder: Path, bundle: Path) -> None:
    try:
        install_model.add(folder, folder.name)
    except WorkstationError as error:
        raise WorkstationError(str(error).replace(str(folder), f"{folder.name} from {bundle}")) from error
    shutil.rmtree(folder)


def _matches(files: dict[str, Path], sums: dict[str, str]) -> bool:
    def checksum(path: Path) -> str:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    return all(member in files and checksum(files[member]) == sums[member] for member in sums.keys() - {manifest.FILE})
