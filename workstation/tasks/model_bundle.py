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
from workstation.base.progress import Progress
from workstation.models import catalog, manifest
from workstation.models.manifest import STARTER, Model
from workstation.presenter import face_models
from workstation.speech.kokoro_voice import QUICK_FILE
from workstation.tasks import install_model

FORMAT = 1
INDEX = "bundle.json"
LARGEST_INDEX = 1_000_000
FACES = face_models.ENTRY.name
Outcome = Literal["installed", "same", "different"]  # with the last two, the model was installed already and is kept
_SAFE_NAME = re.compile(r"\w[\w. -]*")  # one part of a path; this excludes `..`, hidden files and drive letters


def packable() -> tuple[list[str], list[str]]:
    """The installed published models, and the user's own, which may have been trained on confidential text."""
    names = [model.name for model in manifest.installed() if model.name != STARTER]
    in_catalog = {entry.name for entry in catalog.ENTRIES}
    published = [name for name in names if name in in_catalog or name.startswith("argos-")]
    if face_models.path().exists():
        published.append(FACES)
    return published, [name for name in names if name not in published]


def pack(path: Path, names: Sequence[str], progress: Progress, overwrite: bool = False) -> None:
    published, own = packable()
    if unknown := [name for name in names if name not in published + own]:
        known = ", ".join(published + own) or "none"
        raise WorkstationError("Cannot pack '{name}'. There are: {known}.", name=unknown[0], known=known)
    if not names:
        raise WorkstationError("There are no models to pack. Run `workstation models get --defaults` first.")
    files = {name: _files(name) for name in names}
    copy = _Copier(sum(file.stat().st_size for members in files.values() for file in members.values()), progress)
    index: dict[str, dict[str, str]] = {name: {} for name in files}
    with paths.drafting(path, overwrite) as draft, zipfile.ZipFile(draft, "w") as archive:  # weights do not compress
        for name, members in files.items():
            for member, file in members.items():
                with file.open("rb") as source, archive.open(f"{name}/{member}", "w", force_zip64=True) as target:
                    index[name][member] = copy(source, target)
            if name != FACES and manifest.FILE not in members:  # Argos Translate's own folders have none
                content = json.dumps(asdict(_installed(name).manifest)).encode()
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
            installed = {name for names in packable() for name in names}
            _extract(archive, {name: index[name] for name in index if name not in installed}, Path(folder), progress)
        for name, checksums in index.items():
            if name in installed:
                yield name, "same" if _matches(_files(name), checksums) else "different"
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


def _installed(name: str) -> Model:
    return next(model for model in manifest.installed() if model.name == name)


def _files(name: str) -> dict[str, Path]:
    if name == FACES:
        return {face_models.path().name: face_models.path()}
    folder = _installed(name).folder
    members = {file.relative_to(folder).as_posix(): file for file in sorted(folder.rglob("*")) if file.is_file()}
    return {member: file for member, file in members.items() if member != QUICK_FILE and _is_safe_path(member)}


def _is_safe_path(member: str) -> bool:
    return all(map(_SAFE_NAME.fullmatch, member.split("/")))


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    if not path.is_file():
        raise WorkstationError("{path} is not a file.", path=path)
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except Exception as error:  # zipfile and JSON have many ways to reject a damaged file
        if isinstance(error, WorkstationError) or getattr(error, "errno", None) not in (None, errno.EINVAL):
            raise  # a disk error is not damage, but a damaged offset gives EINVAL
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
    for name, checksums in index.items():
        if not _SAFE_NAME.fullmatch(name) or not all(map(_is_safe_path, checksums)):
            raise ValueError(name)
        if (face_models.path().name if name == FACES else manifest.FILE) not in checksums:
            raise ValueError(name)
    return index


def _extract(archive: zipfile.ZipFile, index: dict[str, dict[str, str]], folder: Path, progress: Progress) -> None:
    sizes = [
        sum(archive.getinfo(f"{name}/{member}").file_size for member in checksums) for name, checksums in index.items()
    ]
    needed, free = sum(sizes) + 2 * max(sizes, default=0), shutil.disk_usage(folder).free  # `add` copies and converts
    if needed > free:
        megabytes = {"needed": needed / 1e6, "free": free / 1e6}
        raise WorkstationError(
            "Unpacking needs {needed:,.0f} MB in {folder}; {free:,.0f} are free.", folder=folder.parent, **megabytes
        )
    copy = _Copier(sum(sizes), progress)
    for name, checksums in index.items():
        for member, checksum in checksums.items():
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


def _matches(files: dict[str, Path], checksums: dict[str, str]) -> bool:
    def checksum(path: Path) -> str:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    return all(
        member in files and checksum(files[member]) == checksums[member]
        for member in checksums.keys() - {manifest.FILE}
    )
