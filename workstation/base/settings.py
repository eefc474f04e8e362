"""The choices that are remembered from one run to the next, in settings.json.

Importing pydantic is slow, so commands import this module only when they run.
"""

import json
import re
from typing import Annotated, Any, Literal, Self

from filelock import FileLock
from pydantic import BaseModel, BeforeValidator, Field, PositiveInt, ValidationError, model_validator

from workstation.base import paths
from workstation.base.errors import WorkstationError

FILE = "settings.json"
LOCK_TIMEOUT_S = 5
_Names = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class _Section(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _null_means_default(cls, data: Any) -> Any:
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data


class CaptionLook(_Section):
    family: str = ""
    points: PositiveInt = 28
    colour: str = "#ffffff"
    background: str = "#000000"
    opacity: int = Field(default=85, ge=0, le=100)  # of the background, in percent
    lines: PositiveInt = 2  # for each language
    languages: str = "both"  # or "target", or a language's code
    display: str = ""
    full_screen: bool = False


class Profile(_Section):
    """The settings that differ from one client or room to the next."""

    source: str = "zh"
    script: Literal["simplified", "traditional"] = "simplified"
    glossaries: _Names = []  # the first has the highest priority
    domain: str | None = None
    voices: dict[str, str] = {}  # by language
    presenter: str = ""
    microphone: str | None = None
    loudspeaker: str | None = None  # for the audience
    headphones: str | None = None  # for the interpreter
    cancel_echo: bool = True
    reduce_noise: bool = False
    release: Literal["automatic", "delayed", "manual"] = "automatic"
    delay_s: int = Field(default=3, ge=0)


class Settings(Profile):
    presenter_background: str = ""
    interpreter_microphone: str | None = None  # recorded beside the floor, while recording is on
    profiles: dict[str, Profile] = {}
    view: str = "bilingual"
    theme: str = "dark"
    language: str = ""  # of the interface; the system's if empty
    text_points: PositiveInt = 15
    keys: dict[str, str] = {}  # shortcuts that were changed
    captions: CaptionLook = CaptionLook()
    _saved: dict[str, Any]  # the values at the last load or save

    def model_post_init(self, context: Any) -> None:
        self._saved = self.model_dump(exclude=self.model_fields_set)  # the constructor's arguments count as changes

    @classmethod
    def load(cls) -> Self:
        try:
            settings = cls.model_validate(_read())
        except ValidationError as error:
            first = error.errors()[0]
            raise WorkstationError(
                "{path} has a wrong value for '{key}' ({cause}). Correct it, or delete that key to use the default.",
                path=paths.home() / FILE,
                key=".".join(map(str, first["loc"])),
                cause=re.sub(" or instance of .*", "", first["msg"]),  # the name of a class means nothing to users
            ) from error
        settings._saved = settings.model_dump()
        return settings

    def save(self) -> None:
        """Merge this object's changes into the file. The rest stays: other processes' changes, and unknown keys."""
        current = self.model_dump()
        if current != self._saved:
            with FileLock(paths.home() / ".settings.lock", LOCK_TIMEOUT_S, mode=0o600):
                stored = _read()
                _apply_changes(stored, self._saved, current)
                paths.write_atomically(paths.home() / FILE, json.dumps(stored, indent=2).encode())
            self._saved = current

    def keep_profile(self, name: str) -> None:
        self.profiles[name] = Profile.model_validate(self.model_dump())

    def use_profile(self, name: str) -> None:
        """What the profile leaves out goes back to its default, so that nothing stays from another client's."""
        for key, value in self.profiles[name].model_copy(deep=True):
            setattr(self, key, value)


def _read() -> dict[str, Any]:
    path = paths.home() / FILE
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else {}
    except (ValueError, TypeError) as error:
        raise WorkstationError(
            "{path} is not valid ({error}). Correct or delete it.", path=path, error=error
        ) from error


def _apply_changes(stored: dict[str, Any], before: dict[str, Any], after: dict[str, Any]) -> None:
    """Change `stored` wherever `after` differs from `before`, key by key in nested dictionaries too."""
    for key in before.keys() - after.keys():
        stored.pop(key, None)
    for key, value in after.items():
        if key in before and before[key] == value:
            continue
        if isinstance(value, dict) and isinstance(stored.get(key), dict):
            _apply_changes(stored[key], before.get(key, {}), value)
        else:
            stored[key] = value
