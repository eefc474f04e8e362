"""The voices to choose from: Kokoro's speakers, Piper's, and the operating system's."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, Protocol

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.glossary.matching import Match
from workstation.models import catalog, manifest
from workstation.models.manifest import Model
from workstation.speech import kokoro_voice, system_voice
from workstation.speech.kokoro_voice import Kokoro
from workstation.speech.piper_voice import Piper
from workstation.speech.system_voice import SystemVoice
from workstation.speech.utterance import Sound
from workstation.text import languages

_USUAL = ("kokoro", "piper-ljspeech")  # so that installing another voice changes nobody's default


class Voice(Protocol):
    name: str

    def say(self, text: str, speed: float, terms: Iterable[Match] = ()) -> Sound:
        """`terms` are places in `text` whose entries may give a pronunciation."""


class Choice(NamedTuple):
    name: str
    neural: bool
    licence: str
    load: Callable[[], Voice]


def choices(language: str) -> list[Choice]:
    """The voices for a language, the default first. Asking the system for its own takes about a second."""
    return _neural(language) + [_system(language, name) for name in system_voice.names(language)]


def load(language: str, name: str | None = None) -> Voice:
    if name and name.partition(":")[0] == system_voice.NAME:
        return SystemVoice(language, name)
    for choice in [*_neural(language), _system(language, system_voice.NAME)]:
        if name in (None, "", choice.name):
            return choice.load()
    language_name = tr(languages.language(language).name)
    raise WorkstationError(
        "No {language} voice is named '{name}'. Choose one of `workstation voices`.", language=language_name, name=name
    )


def check(model: Model) -> None:
    """Raises if a voice's files are damaged."""
    if model.manifest.kind == "piper":
        Piper(model)
    elif model.manifest.kind == "kokoro":
        kokoro_voice.network(model)
    else:
        for speaker in model.folder.glob("*.bin"):
            kokoro_voice.styles(speaker)


def _neural(language: str) -> list[Choice]:
    models = [model for model in manifest.installed() if model.manifest.language == language]
    kokoro = next((model for model in models if model.manifest.kind == "kokoro"), None)
    by_name: dict[str, Choice] = {}
    for model in models:
        licence = model.manifest.licence or next((e.licence for e in catalog.ENTRIES if e.name == model.name), "")
        licence = licence or tr("not stated")
        if model.manifest.kind == "piper":
            by_name[model.name] = Choice(model.name, True, licence, partial(Piper, model))
        elif model.manifest.kind == "kokoro-speaker" and kokoro:
            for speaker in sorted(model.folder.glob("*.bin")):
                name = f"kokoro-{speaker.stem.partition('_')[2]}".removesuffix("-xiaoxiao")
                by_name[name] = Choice(name, True, licence, partial(Kokoro, name, kokoro, speaker))
    return sorted(by_name.values(), key=lambda choice: (choice.name not in _USUAL, choice.name))


def _system(language: str, name: str) -> Choice:
    return Choice(name, False, tr(system_voice.LICENCE), partial(SystemVoice, language, name))
