"""Picks the best recognizer that this machine keeps up with, measuring each of them once."""

import json
import platform
from collections.abc import Callable
from pathlib import Path

from workstation.audio import RATE, silence
from workstation.audio.files import AudioFile
from workstation.base import inference, paths
from workstation.base.errors import WorkstationError
from workstation.models import manifest, weights
from workstation.models.manifest import Model
from workstation.recognition.protocol import Recognizer
from workstation.recognition.whisper.cpu import CpuWhisper
from workstation.recognition.whisper.cuda import CudaWhisper
from workstation.recognition.whisper.model import Request, Whisper
from workstation.recognition.whisper.stream import WhisperRecognizer
from workstation.recognition.whisper.tuning import StreamTuning

SLOWEST_STEP_S = 0.75  # for one pass over five seconds of speech


def ranked(name: str | None = None) -> list[Model]:
    """The largest first; from the one named on down."""
    models = sorted(manifest.installed("recognizer"), key=lambda model: -_parameters(model))
    if not models:
        raise WorkstationError("No speech recognizer is installed. Run `workstation models get --defaults`.")
    names = [model.name for model in models]
    if name and name not in names:
        raise WorkstationError(
            "No recognizer named '{name}' is installed. Installed: {names}.", name=name, names=", ".join(names)
        )
    return models[names.index(name) if name else 0 :]


def load(folder: Path, tuning: StreamTuning | None = None) -> WhisperRecognizer:
    def load_on(device: str) -> Whisper:
        if device == "cpu":
            return CpuWhisper(folder)
        whisper = CudaWhisper(folder)
        whisper.recognize(Request(silence(1), ("en",)))
        return whisper

    return WhisperRecognizer(inference.on_best_device(load_on), tuning)


def keeping_up(models: list[Model], loaded: Callable[[Model], Recognizer]) -> list[Model]:
    """`models` without the leading ones that are too slow here. The last always stays."""
    path = paths.home() / "speeds.json"  # deleting it has the machine measured again
    speeds = json.loads(path.read_bytes()) if path.exists() else {}
    for index, model in enumerate(models[:-1]):
        key = f"{model.name} on {platform.node()}"
        if key not in speeds:
            speeds[key] = round(step_seconds(loaded(model)), 3)
            paths.write_atomically(path, json.dumps(speeds, indent=2).encode())
        if speeds[key] <= SLOWEST_STEP_S:
            return models[index:]
    return models[-1:]


def step_seconds(recognizer: Recognizer) -> float:
    return recognizer.preview_seconds(AudioFile(paths.sample_talk("en")).read()[: 5 * RATE])


def _parameters(model: Model) -> int:
    return sum(array.size for array in weights.read(model.folder).values())
