"""Picks the best recognizer that this machine keeps up with, measuring each of them once."""

import json
import platform
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from workstation.audio import RATE, Samples, silence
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
from workstation.text.languages import Direction

SLOWEST_STEP_S = 0.75  # for one pass over five seconds of speech


def ranked(name: str | None = None) -> list[Model]:
    """The usable recognizers, largest first. With a `name`, that one and those that are smaller."""
    models, faults = _examined()
    if name and (fault := (faults | manifest.damaged()).get(name)):
        raise WorkstationError("{fault}", fault=fault)
    if faults and not models:
        raise WorkstationError("{fault}", fault=" ".join(faults.values()))
    if not models:
        raise WorkstationError("No speech recognizer is installed. Run `workstation models get --defaults`.")
    names = [model.name for model in models]
    if name and name not in names:
        raise WorkstationError(
            "No recognizer named '{name}' is installed. Installed: {names}.", name=name, names=", ".join(names)
        )
    return models[names.index(name) if name else 0 :]


def damaged() -> dict[str, str]:
    """By name, what is wrong with each installed recognizer that cannot be used."""
    return _examined()[1]


def load(folder: Path, tuning: StreamTuning | None = None) -> WhisperRecognizer:
    def load_on(device: str) -> Whisper:
        if device == "cpu":
            return CpuWhisper(folder)
        whisper = CudaWhisper(folder)
        whisper.recognize(Request(silence(1), ("en",)))
        return whisper

    try:
        return WhisperRecognizer(inference.on_best_device(load_on), tuning)
    except KeyError as error:  # a weight or a setting is missing
        raise manifest.damaged_file(folder) from error


def source_odds(recognizer: WhisperRecognizer, speech: Samples, direction: Direction) -> float:
    """The probability that `speech` is in the direction's source language rather than its target."""
    request = Request(speech, (direction.source, direction.target), choose=True)
    return recognizer.model.recognize(request).language_odds[direction.source]


def keeping_up(models: list[Model], loaded: Callable[[Model], Recognizer]) -> list[Model]:
    """`models` without the leading ones that are too slow here. The last always stays."""
    path = paths.home() / "speeds.json"  # deleting it has the machine measured again
    speeds = _stored_speeds(path)
    for index, model in enumerate(models[:-1]):
        key = f"{model.name} on {platform.node()}"
        if key not in speeds:
            speeds[key] = round(step_seconds(loaded(model)), 3)
            with suppress(OSError):  # then it is measured again next time
                paths.write_atomically(path, json.dumps(speeds, indent=2).encode())
        if speeds[key] <= SLOWEST_STEP_S:
            return models[index:]
    return models[-1:]


def step_seconds(recognizer: Recognizer) -> float:
    return recognizer.preview_seconds(AudioFile(paths.sample_talk("en")).read()[: 5 * RATE])


def _stored_speeds(path: Path) -> dict[str, float]:
    """Whatever cannot be read is measured again."""
    try:
        return {key: value for key, value in json.loads(path.read_bytes()).items() if isinstance(value, int | float)}
    except (OSError, ValueError, AttributeError):
        return {}


def _examined() -> tuple[list[Model], dict[str, str]]:
    """The sound recognizers, the largest first, and the faults of the others."""
    sized, faults = [], {}
    for model in manifest.installed("recognizer"):
        try:
            sized.append((_parameters(model), model))
        except WorkstationError as error:
            faults[model.name] = str(error)
    return [model for _, model in sorted(sized, key=lambda pair: -pair[0])], faults


@cache
def _is_whole(path: Path, size: int, modified_ns: int) -> bool:
    """For a JSON file. The size and time tell the cache when it has changed."""
    try:
        return bool(json.loads(path.read_bytes()))
    except (OSError, ValueError):
        return False


def _parameters(model: Model) -> int:
    """Raises if one of the model's files is damaged."""
    for path in (model.folder / "config.json", model.folder / "tokenizer.json"):
        if not (path.is_file() and _is_whole(path, path.stat().st_size, path.stat().st_mtime_ns)):
            raise manifest.damaged_file(path)
    return sum(array.size for array in weights.read(model.folder).values())
