"""The choices that are remembered from one run to the next."""

import json
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Literal

from workstation.base import paths
from workstation.base.errors import WorkstationError

IN_A_PROFILE = (
    "source",
    "script",
    "glossaries",
    "domain",
    "voices",
    "presenter",
    "microphone",
    "loudspeaker",
    "headphones",
    "cancel_echo",
    "reduce_noise",
    "release",
    "delay_s",
)


@dataclass
class Settings:
    source: str = "zh"
    script: Literal["simplified", "traditional"] = "simplified"
    glossaries: list[str] = field(default_factory=list)  # the first has the highest priority
    domain: str | None = None
    voices: dict[str, str] = field(default_factory=dict)  # by language
    presenter: str = ""
    presenter_background: str = ""
    microphone: str | None = None
    interpreter_microphone: str | None = None  # recorded beside the floor, while recording is on
    loudspeaker: str | None = None  # for the audience
    headphones: str | None = None  # for the interpreter
    cancel_echo: bool = True
    reduce_noise: bool = False
    release: str = "automatic"
    delay_s: int = 3
    profiles: dict[str, dict[str, Any]] = field(default_factory=dict)
    view: str = "bilingual"
    theme: str = "dark"
    language: str = ""  # of the interface; the system's if empty
    text_points: int = 15
    keys: dict[str, str] = field(default_factory=dict)  # shortcuts that were changed
    captions: dict[str, Any] = field(default_factory=dict)  # how the caption window looks

    @classmethod
    def load(cls) -> "Settings":
        path = paths.home() / "settings.json"
        try:
            stored = dict(json.loads(path.read_bytes())) if path.exists() else {}
        except (ValueError, TypeError) as error:
            raise WorkstationError(
                "{path} is not valid ({error}). Correct or delete it.", path=path, error=error
            ) from error
        return cls(**{known.name: stored[known.name] for known in fields(cls) if known.name in stored})

    def save(self) -> None:
        paths.write_atomically(paths.home() / "settings.json", json.dumps(asdict(self), indent=2).encode())

    def keep_profile(self, name: str) -> None:
        self.profiles[name] = {key: value for key, value in asdict(self).items() if key in IN_A_PROFILE}

    def use_profile(self, name: str) -> None:
        """What the profile leaves out goes back to its default, so that nothing stays from another client's."""
        chosen = asdict(Settings()) | asdict(self)["profiles"][name]
        for key in IN_A_PROFILE:
            setattr(self, key, chosen[key])
