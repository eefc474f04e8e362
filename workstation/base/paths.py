"""Where the user's data, the models and the bundled assets are."""

import os
import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from workstation.base.errors import WorkstationError

_APPLICATION = "interpreter-workstation"
_scratch_folders: set[str] = set()


def home() -> Path:
    """The user's data. Created on demand, and readable only by its owner."""
    folder = _from_environment("WORKSTATION_HOME") or platformdirs.user_data_path(_APPLICATION, False) / "data"
    return private_folder(folder)


def models() -> Path:
    return _from_environment("WORKSTATION_MODELS") or platformdirs.user_data_path(_APPLICATION, False) / "models"


def assets() -> Path:
    """Inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / "assets" if (package / "assets").is_dir() else package.parent / "assets"


def sample_talk(language: str) -> Path:
    return assets() / "samples" / f"{language}.opus"


def private_folder(folder: Path) -> Path:
    if not folder.is_dir():
        private_folder(folder.parent)
        folder.mkdir(0o700, exist_ok=True)
    return folder


@contextmanager
def scratch(parent: Path, prefix: str = ".draft-") -> Iterator[Path]:
    """A private folder that goes when the block ends, or when a signal given to `clean_up_on` ends the program."""
    with tempfile.TemporaryDirectory(dir=parent, prefix=prefix) as folder:
        _scratch_folders.add(folder)
        try:
            yield Path(folder)
        finally:
            _scratch_folders.discard(folder)


def clean_up_on(*signal_names: str) -> None:
    """These signals still end the program at once, but leave no draft behind. An ignored signal stays ignored."""

    def end(number: int, frame: object) -> None:
        for folder in list(_scratch_folders):
            shutil.rmtree(folder, ignore_errors=True)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    for number in (getattr(signal, name) for name in signal_names if hasattr(signal, name)):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, end)


@contextmanager
def drafting(path: Path, overwrite: bool = True) -> Iterator[Path]:
    """A temporary file that atomically replaces `path` if the block succeeds. Only its owner can read it."""
    if not path.parent.is_dir():
        raise WorkstationError("The folder {folder} does not exist.", folder=path.parent)
    _check_destination(path, overwrite)
    with scratch(path.parent) as folder:
        draft = folder / path.name
        draft.touch(0o600)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        _check_destination(path, overwrite)
        draft.replace(path)


def write_atomically(path: Path, content: bytes) -> None:
    with drafting(path) as draft:
        draft.write_bytes(content)


def _check_destination(path: Path, overwrite: bool) -> None:
    if path.is_dir():
        raise WorkstationError("{path} is a folder.", path=path)
    if path.exists() and not overwrite:
        raise WorkstationError("{path} exists already. Choose another name, or give --force to replace it.", path=path)


def _from_environment(name: str) -> Path | None:
    return Path(os.environ[name]).expanduser().absolute() if os.environ.get(name) else None
