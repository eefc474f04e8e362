"""The glossaries and the domain that a meeting uses. They can change while it runs."""

import threading
from collections.abc import Sequence

from workstation.engines.loading import Engines
from workstation.glossary.entry import Entry
from workstation.glossary.matching import Terms
from workstation.live.options import SessionOptions
from workstation.live.storage import MeetingStorage
from workstation.recognition.hotwords import Hotwords
from workstation.store.glossaries import Glossaries
from workstation.store.library import Library, own_glossary
from workstation.text.languages import Direction


class MeetingTerms:
    """`terms`, `hotwords` and `domain` are what is loaded. They are replaced whole, so any thread may read them."""

    def __init__(self, options: SessionOptions, engines: Engines, library: Library, storage: MeetingStorage) -> None:
        self.terms, self.hotwords, self.domain = Terms(), Hotwords(), options.domain
        self._options, self._engines, self._storage = options, engines, storage
        self._glossaries = Glossaries(library.database)
        self._wanted = list(options.glossaries), options.domain
        self._loaded_versions: object = None
        self._noted: set[str] = set()
        self._loading = threading.Lock()

    def choose(self, glossaries: Sequence[str], domain: str | None) -> None:
        """They take effect at the next `load`."""
        self._wanted = list(glossaries), domain

    def load(self, direction: Direction) -> None:
        """Slow if a glossary, or the choice of glossaries or domain, has changed. Otherwise it does next to nothing."""
        with self._loading:
            names, domain = self._wanted
            if (writer := self._storage.writer) and own_glossary(writer.id) in self._glossaries.names():
                names = [own_glossary(writer.id), *names]
            versions = names, domain, bool(writer), self._glossaries.stamp(names)
            if versions == self._loaded_versions:
                return
            self._loaded_versions = versions  # first, so that a failure is reported once
            entries = self._glossaries.stack(names)
            if not (entries == self.terms.entries and domain == self.domain and writer):
                self._build(entries, domain, direction)
            if writer:
                self._note_use(names, direction)

    def _build(self, entries: list[Entry], domain: str | None, direction: Direction) -> None:
        """Everything slow happens here, where no caption waits for it."""
        terms, hotwords = Terms(entries), Hotwords(entries, self._engines.domain(domain).vocabulary if domain else ())
        may_swap = self._options.source.live or self._options.automatic
        for language in direction if may_swap else [direction.source]:
            terms.prepare(language)
            hotwords.prepare(language)
        if domain != self.domain:
            self._engines.translator(direction, domain=domain)
        self.terms, self.hotwords, self.domain = terms, hotwords, domain

    def _note_use(self, names: list[str], direction: Direction) -> None:
        for name in names:
            if name not in self._noted:
                self._noted.add(name)
                self._storage.note("glossary", name)
        if not self.domain and "domain" not in self._storage.in_use:
            return
        if self._storage.note_use("domain", self.domain or "") and self.domain:
            model = self._engines.translator_model(direction)
            if notice := self._engines.domain(self.domain).notice(model, direction):
                self._storage.notice(notice)
