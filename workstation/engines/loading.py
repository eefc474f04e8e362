"""The loaded models, kept from one session to the next."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from workstation.base.messages import tr
from workstation.domain import store
from workstation.domain.store import Domain
from workstation.engines import systems
from workstation.models import manifest
from workstation.models.manifest import Model
from workstation.recognition import choice, cleanup, sounds
from workstation.recognition.protocol import Recognizer
from workstation.recognition.whisper.tuning import StreamTuning
from workstation.speech import voices
from workstation.text.languages import Direction
from workstation.transcript.words import Word
from workstation.translation import rare_items, translator
from workstation.translation.translator import Translator

Engine = TypeVar("Engine")


class Engines:
    """Each model loads when it is first asked for, on the thread that asks."""

    def __init__(
        self,
        translator_name: str | None = None,
        recognizer_name: str | None = None,
        stream_tuning: StreamTuning | None = None,
    ) -> None:
        self._translator_name, self._recognizer_name = translator_name, recognizer_name
        self._stream_tuning = stream_tuning
        self._loaded: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def recognizers(self, live: bool) -> list[Model]:
        """The one to use, then lighter ones to fall back on. A file can wait for the best."""
        models = choice.ranked(self._recognizer_name)
        return choice.keeping_up(models, self.recognizer) if live and not self._recognizer_name else models

    def notices(self) -> list[str]:
        """For the user: the damaged recognizers that are passed over, unless one was asked for by name."""
        faults = {} if self._recognizer_name else choice.damaged()
        if not faults or len(faults) == len(manifest.installed("recognizer")):  # with none left, `recognizers` raises
            return []
        return [tr("The recognizer {name} is passed over. {fault}", name=name, fault=faults[name]) for name in faults]

    def recognizer(self, model: Model) -> Recognizer:
        return self._once(model.folder, lambda: choice.load(model.folder, self._stream_tuning))

    def translator_model(self, direction: Direction) -> Model:
        return translator.choose(direction, self._translator_name)

    def translator(self, direction: Direction, live: bool = True, domain: str | None = None) -> Translator:
        def load() -> Translator:
            model = self.translator_model(direction)
            return systems.build(model, direction, self.domain(domain) if domain else None, live)

        return self._once((direction, live, domain), load)

    def translate(self, lines: list[str], direction: Direction) -> list[str]:
        return [translation.text for translation in self.translator(direction).lines(lines)]

    def domain(self, name: str) -> Domain:
        return self._once(("domain", name), lambda: store.load(name))

    def voice(self, language: str, name: str | None = None) -> voices.Voice:
        def load() -> voices.Voice:
            voice = voices.load(language, name)
            voice.say("1", 1.4)  # the first call is the slow one
            return voice

        return self._once(("voice", language, name), load)

    def prepare(self, direction: Direction, live: bool, domain: str | None = None) -> None:
        """Load what captions need."""
        self.translator_model(direction)  # the quick check first
        self.recognizer(self.recognizers(live)[0]).stream(direction)  # raises for a language that it lacks
        self.translator(direction, domain=domain)
        if live:
            self.load_dictionaries()

    def load_dictionaries(self) -> None:
        """Each would otherwise load at its first use, and hold up every thread for a fifth of a second."""
        cleanup.possible_breaks([Word("一", 0, 0)], "zh")
        rare_items.cues("李明教授", "zh", "en")
        sounds.tones("一")

    def _once(self, key: Hashable, load: Callable[[], Engine]) -> Engine:
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._loaded:
                self._loaded[key] = load()
            return self._loaded[key]
