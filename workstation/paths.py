"""Where the user's data, the models and the bundled assets are."""

import os
import tempfile
from pathlib import Path

import platformdirs

_APPLICATION = "interpreter-workstation"


def home() -> Path:
    """The user's data. Created on demand, for its owner's eyes only."""
    folder = _from_environment("WORKSTATION_HOME") or platformdirs.user_data_path(_APPLICATION, False) / "data"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def models() -> Path:
    return _from_environment("WORKSTATION_MODELS") or platformdirs.user_data_path(_APPLICATION, False) / "models"


def assets() -> Path:
    """Inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parent
    return package / "assets" if (package / "assets").is_dir() else package.parent / "assets"


def sample_talk(language: str) -> Path:
    return assets() / "samples" / f"{language}.opus"


def write_atomically(path: Path, content: bytes) -> None:
    """Leave either the old file or the whole new one, readable by its owner only."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as folder:
        draft = Path(folder) / "draft"
        draft.touch(0o600)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def _from_environment(name: str) -> Path | None:
    return Path(os.environ[name]).expanduser().absolute() if os.environ.get(name) else None
