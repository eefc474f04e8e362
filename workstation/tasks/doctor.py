"""Is this laptop ready for a meeting? BROKEN stops the work; a warning costs one feature, or quality."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Literal, NamedTuple

from workstation.audio import devices, system_audio
from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.base.settings import Settings
from workstation.engines.loading import Engines
from workstation.models import manifest
from workstation.recognition import choice
from workstation.speech import VOICE_RATE, system_voice
from workstation.store import damage
from workstation.store.backups import Backups, made_at
from workstation.store.library import Library
from workstation.text import languages
from workstation.text.languages import Direction

FULL_MB, LOW_MB = 200, 2000  # four hours' recording; the recommended models once converted, with room to spare
SLOWEST_SENTENCE_S = 1.0  # to translate one
SLOWEST_VOICE = 1.0  # seconds of work for a second of speech
LIGHTEST_RECOGNIZERS = ("whisper-tiny", "whisper-base")  # the lightest first
SENTENCES = {"zh": "欢迎各位参加今天的会议。", "en": "Welcome to today's meeting, everyone."}
_GET_MODELS = "Run `workstation models get --defaults`, or with no network `workstation models unpack FILE`."
_SPEED_UP = "Plug the laptop in, turn off power saving and close other programs."


class Diagnosis(NamedTuple):
    state: Literal["ok", "warning", "BROKEN"]
    text: str
    remedy: str = ""  # where `text` does not give one


def examine(missing_font_notice: Callable[[], str]) -> Iterator[tuple[str, Diagnosis]]:
    """Yield each area with a diagnosis, as soon as it is made. A check that fails does not stop the others.

    `missing_font_notice` starts the window's toolkit, and raises if it cannot.
    """
    engines = Engines()
    checks: dict[str, Callable[[], Iterator[Diagnosis]]] = {
        "audio": audio,
        "fonts": partial(fonts, missing_font_notice),
        "disk": disk,
        "data": data,
        "models": partial(models, engines),
        "speed": partial(speed, engines),
    }
    models_work = True
    for area, check in checks.items():
        if area == "speed" and not models_work:
            yield area, Diagnosis("warning", "Not measured.", "Put the models right, and run this again.")
            continue
        for diagnosis in _guarded(check):
            if area == "models" and diagnosis.state == "BROKEN":
                models_work = False
            yield area, diagnosis


def audio() -> Iterator[Diagnosis]:
    settings = Settings.load()
    try:
        library = devices.portaudio()
    except WorkstationError as error:
        yield Diagnosis("warning", str(error))
        return
    roles: list[tuple[str, str | None, devices.Kind]] = [
        ("Microphone", settings.microphone, "input"),
        ("Loudspeaker", settings.loudspeaker, "output"),
    ]
    if settings.headphones:
        roles.append(("Headphones", settings.headphones, "output"))
    if settings.interpreter_microphone:
        roles.append(("Interpreter's microphone", settings.interpreter_microphone, "input"))
    for role, name, kind in roles:
        try:
            if name and name.startswith(system_audio.PREFIX):
                device_name = system_audio.SystemAudio(name).name
            else:
                device = devices.find(name, kind)
                check = library.check_input_settings if kind == "input" else library.check_output_settings
                check(device["index"], channels=1, samplerate=device["default_samplerate"])
                device_name = device["name"]
            yield Diagnosis("ok", f"{role}: {device_name}")
        except (WorkstationError, library.PortAudioError) as error:
            remedy = "Plug it in, or choose another in the window's sound check. Files work without it."
            yield Diagnosis("warning", f"{role}: {error}", remedy)


def fonts(missing_font_notice: Callable[[], str]) -> Iterator[Diagnosis]:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        yield Diagnosis("warning", "There is no display, so fonts were not checked.", "Run this on the desktop too.")
        return
    notice = missing_font_notice()
    yield Diagnosis("BROKEN", notice) if notice else Diagnosis("ok", "The window can start, and has a Chinese font.")


def disk() -> Iterator[Diagnosis]:
    yield _free_space("Sessions", paths.home, "WORKSTATION_HOME", needed=True)
    yield _free_space("Models", paths.models, "WORKSTATION_MODELS", needed=False)


def data() -> Iterator[Diagnosis]:
    """Reads the whole database."""
    backups = Backups(paths.home())
    backup = backups.newest_sound()
    newest = f"The newest backup is of {made_at(backup):%Y-%m-%d %H:%M}." if backup else "There is no backup."
    recover = f"{newest} Run `workstation sessions recover`."
    if not backups.database.exists():
        yield (
            Diagnosis("BROKEN", "The database is missing.", recover) if backup else Diagnosis("ok", "No sessions yet.")
        )
    elif cause := damage.find(backups.database):
        backups.suspect()
        yield Diagnosis("BROKEN", f"{backups.database} is damaged ({cause}).", recover)
    else:
        with closing(Library()) as library:
            yield Diagnosis("ok", f"The database is sound. {newest}")
            for folder in library.orphans():
                yield Diagnosis("warning", f"The audio in {folder} belongs to no session.", "Move or delete it.")


def models(engines: Engines) -> Iterator[Diagnosis]:
    """Loads and runs those that a meeting would use."""
    for fault in manifest.damaged().values():
        yield Diagnosis("BROKEN", fault)
    recognizers = manifest.installed("recognizer")
    if not recognizers:
        yield Diagnosis("BROKEN", "No speech recognizer is installed.", _GET_MODELS)
    for model in recognizers:
        yield _try_loading("Recognizer", model.name, partial(engines.recognizer, model))
    for code in SENTENCES:
        name = engines.translator_model(direction := Direction(code, languages.other(code))).name
        diagnosis = _try_loading(
            f"Translator from {languages.language(code).name}", name, partial(_translate, engines, direction)
        )
        if diagnosis.state == "ok" and name == manifest.STARTER:
            diagnosis = Diagnosis("warning", f"{diagnosis.text}, which is not for real meetings.", _GET_MODELS)
        yield diagnosis
    for code in SENTENCES:
        role = f"{languages.language(code).name} voice"
        try:
            name = engines.voice(code).name
        except Exception as error:  # each library has its own ways to reject a damaged file
            yield Diagnosis(
                "warning", f"{role}: {_cause(error)}", "Captions work without it. " + _reinstall_remedy("NAME")
            )
        else:
            if name == system_voice.NAME:
                yield Diagnosis("warning", f"{role}: only the system's.", _GET_MODELS)
            else:
                yield Diagnosis("ok", f"{role}: {name}")


def speed(engines: Engines) -> Iterator[Diagnosis]:
    yield _recognition_speed(engines)
    for code, sentence in SENTENCES.items():
        name = languages.language(code).name
        began = time.monotonic()
        _translate(engines, Direction(code, languages.other(code)))
        seconds = time.monotonic() - began
        yield _check_limit(seconds, SLOWEST_SENTENCE_S, f"A sentence of {name} is translated in {seconds:.2f} s")
        try:
            voice = engines.voice(code)
        except Exception:  # reported under models
            continue
        began = time.monotonic()
        said = voice.say(sentence, 1).samples
        seconds = (time.monotonic() - began) / (len(said) / VOICE_RATE)
        yield _check_limit(seconds, SLOWEST_VOICE, f"A second of the {name} voice is made in {seconds:.2f} s")


def _recognition_speed(engines: Engines) -> Diagnosis:
    best, live = engines.recognizers(live=False)[0], engines.recognizers(live=True)[0]
    seconds = choice.step_seconds(engines.recognizer(live))
    text = f"Live, {live.name} takes {seconds:.2f} s for a pass over 5 s of speech"
    remeasure = f"Then delete {paths.home() / 'speeds.json'}, to have the recognizer chosen again."
    if seconds > choice.SLOWEST_STEP_S:
        missing = takewhile(lambda name: not (paths.models() / name).exists(), LIGHTEST_RECOGNIZERS)
        get = f" Or run `workstation models get {lighter[-1]}`." if (lighter := list(missing)) else ""
        return Diagnosis(
            "warning", f"{text}, over the limit of {choice.SLOWEST_STEP_S} s.", f"{_SPEED_UP}{get} {remeasure}"
        )
    if live != best:
        return Diagnosis("warning", f"{text}. The better {best.name} was too slow here.", f"{_SPEED_UP} {remeasure}")
    return Diagnosis("ok", f"{text}.")


def _check_limit(seconds: float, limit: float, text: str) -> Diagnosis:
    if seconds <= limit:
        return Diagnosis("ok", f"{text}.")
    return Diagnosis("warning", f"{text}, over the limit of {limit:g} s.", _SPEED_UP)


def _translate(engines: Engines, direction: Direction) -> None:
    engines.translator(direction).clause(SENTENCES[direction.source])


def _try_loading(role: str, name: str, use: Callable[[], object]) -> Diagnosis:
    try:
        use()
    except Exception as error:  # each library has its own ways to reject a damaged file
        remedy = "Install the program again." if name == manifest.STARTER else _reinstall_remedy(name)
        return Diagnosis("BROKEN", f"{role}: {name} does not load ({_cause(error)})", remedy)
    return Diagnosis("ok", f"{role}: {name}")


def _free_space(role: str, place: Callable[[], Path], variable: str, needed: bool) -> Diagnosis:
    """Only a `needed` folder can be BROKEN: installed models need no free space, and may be on a read-only disk."""
    elsewhere = f"set {variable} to another folder."
    try:
        folder = place()
        existing = next(path for path in (folder, *folder.parents) if path.exists())
        tempfile.TemporaryFile(dir=existing).close()
    except OSError as error:
        text = f"{role} cannot be written: {error}."
        return Diagnosis("BROKEN" if needed else "warning", text, f"Make the folder yours, or {elsewhere}")
    free = shutil.disk_usage(existing).free / 1e6
    text = f"{role}: {free / 1000:.1f} GB free in {folder}"
    if free >= LOW_MB:
        return Diagnosis("ok", text)
    state: Literal["BROKEN", "warning"] = "BROKEN" if needed and free < FULL_MB else "warning"
    return Diagnosis(state, text, f"Make room for {LOW_MB / 1000:g} GB, or {elsewhere}")


def _guarded(check: Callable[[], Iterator[Diagnosis]]) -> Iterator[Diagnosis]:
    try:
        yield from check()
    except Exception as error:
        yield Diagnosis("BROKEN", _cause(error))


def _reinstall_remedy(name: str) -> str:
    return f"If its files are damaged, run `workstation models remove {name}` and install it again."


def _cause(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
