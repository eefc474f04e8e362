"""The few choices that are remembered from one run to the next."""

import json
from dataclasses import asdict, dataclass, fields

from workstation import paths
from workstation.errors import WorkstationError
from workstation.languages import Script


@dataclass
class Settings:
    source: str = "zh"
    script: Script = "simplified"
    microphone: str | None = None
    interpreter_microphone: str | None = None  # recorded beside the floor, while recording is on
    loudspeaker: str | None = None
    reduce_noise: bool = False

    @classmethod
    def load(cls) -> "Settings":
        path = paths.home() / "settings.json"
        try:
            stored = dict(json.loads(path.read_bytes())) if path.exists() else {}
        except (ValueError, TypeError) as error:
            raise WorkstationError(f"{path} is not valid ({error}). Correct or delete it.") from error
        return cls(**{known.name: stored[known.name] for known in fields(cls) if known.name in stored})

    def save(self) -> None:
        paths.write_atomically(paths.home() / "settings.json", json.dumps(asdict(self), indent=2).encode())
