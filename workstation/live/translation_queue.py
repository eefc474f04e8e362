"""Keeps the transcript translated: each segment whose source has changed waits here for the translator."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from workstation.base import log
from workstation.engines.loading import Engines
from workstation.live.corrections import Corrections
from workstation.live.options import SessionOptions
from workstation.live.policy import TranslationPolicy
from workstation.live.segmenter import Segmenter
from workstation.live.storage import MeetingStorage
from workstation.live.terms import MeetingTerms
from workstation.live.threads import Priority, Worker
from workstation.text.languages import Direction
from workstation.transcript.flags import TRANSLATOR_FAILED
from workstation.transcript.transcript import Change
from workstation.translation.protocol import LiveTranslator

Result = TypeVar("Result")


class TranslationQueue:
    def __init__(
        self,
        options: SessionOptions,
        engines: Engines,
        segmenter: Segmenter,
        terms: MeetingTerms,
        storage: MeetingStorage,
        worker: Worker,
    ) -> None:
        self.worker = worker
        self._options, self._engines, self._segmenter = options, engines, segmenter
        self._transcript, self._terms, self._storage = segmenter.transcript, terms, storage
        self._corrections = Corrections(self._transcript)
        self._policies: dict[LiveTranslator, TranslationPolicy] = {}

    def translator(self, direction: Direction) -> LiveTranslator:
        return self._engines.translator(direction, domain=self._terms.domain)

    def follow(self, change: Change) -> None:
        old, new, action = change
        is_new_source = not old or (old.revision, old.settled_words) != (new.revision, new.settled_words)
        if is_new_source and (new.wants_offer or not new.target_final):
            self.worker.add(partial(self._translate, new.id), new.id, Priority.URGENT if action else Priority.USUAL)

    def when_free(self, work: Callable[[], Result]) -> Result:
        """Run other work for the translator once no caption is waiting for it. Returns when it is done."""
        future: Future[Result] = Future()

        def job() -> None:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

        self.worker.add(job, priority=Priority.SPARE)
        return future.result()

    def _translate(self, segment_id: int) -> None:
        segment = self._transcript[segment_id]  # as it is now, so that stale previews are skipped
        if segment.target_final and not segment.wants_offer:
            return
        if not segment.source_final and not self._options.source.live:  # nobody reads a file's previews
            return
        for clause in self._transcript.sentence_before(segment, 1):  # its translation is this one's context
            if clause.source_final and not clause.target_final:
                self._translate(clause.id)
        try:
            self._policy(segment.direction).update(segment, self._terms.terms)
        except Exception as error:  # whatever a translator does, it costs this segment and never the meeting
            log.record_exception(error)
            if segment.source_final:
                self._transcript.put_translation(segment, "", (TRANSLATOR_FAILED,))

    def _policy(self, direction: Direction) -> TranslationPolicy:
        if (translator := self.translator(direction)) not in self._policies:
            tuning = self._options.policy_tuning
            self._policies[translator] = TranslationPolicy(self._segmenter, translator, self._corrections, tuning)
            self._storage.note_use("translator", translator.name)
        return self._policies[translator]
