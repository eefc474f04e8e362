"""Asks a language model for a sentence again, and takes its answer only if that is plainly a translation."""

import logging
import re
import time
from collections import deque
from weakref import WeakKeyDictionary

from workstation.base.errors import WorkstationError
from workstation.engines import llm
from workstation.glossary.matching import Terms
from workstation.text import languages
from workstation.translation import combination, sentences
from workstation.translation.masking import Passage
from workstation.translation.protocol import Translation
from workstation.translation.translator import Translator

EARLIER_SENTENCES, EARLIER_S = 3, 60  # what was said longer ago is no help
FAILURES, REST_S = 3, 60  # after so many in a row, the server is left alone for a while
MIN_LIKENESS = {True: 0.3, False: 0.15}  # to the fast translation, by whether the language is spaced


class FinalPass:
    def __init__(self, translator: Translator, server: llm.LlmClient, deadline_s: float) -> None:
        self._translator, self._server, self._deadline_s = translator, server, deadline_s
        self._earlier: WeakKeyDictionary[Terms, deque[tuple[float, str]]] = WeakKeyDictionary()
        self._failures, self._resting_until = 0, 0.0

    def translate(self, passage: Passage, fast: Translation, meeting_terms: Terms) -> Translation | None:
        """The language model's translation, or None to keep the fast one.

        Meetings and batches share this object, but never a `Terms`. So earlier sentences are kept by `meeting_terms`,
        and are forgotten with it.
        """
        said = self._earlier.setdefault(meeting_terms, deque(maxlen=EARLIER_SENTENCES))
        now = time.monotonic()
        earlier = [text for time_s, text in said if time_s > now - EARLIER_S]
        earlier += [source for source, _ in passage.before if source not in earlier]
        said.append((now, passage.text))
        if now < self._resting_until:
            return None
        terms = [
            (passage.text[i.start : i.end], i.rendering) for i in passage.requirements.items if i.category == "term"
        ]
        question = llm.prompt(passage.text, passage.direction, terms, earlier)
        try:
            answer = self._server.complete(question, 2 * len(fast.text + passage.text) + 16, self._deadline_s)
        except WorkstationError as error:
            self._failures += 1
            if self._failures == 1:
                logging.getLogger(__name__).warning("%s The fast translator's result stands.", error)
            if self._failures >= FAILURES:
                self._resting_until = time.monotonic() + REST_S
            return None
        self._failures = 0
        answer = languages.in_script(answer, passage.direction.target, "simplified")
        if not self._is_a_translation(answer, passage, fast):
            return None
        return Translation(self._translator.finished(answer, passage), score=fast.score)

    def _is_a_translation(self, answer: str, passage: Passage, fast: Translation) -> bool:
        """A model that obeyed the speaker, or answered them, wrote something unlike the fast translation."""
        target = passage.direction.target
        lost_question = re.search("[?？]", passage.text) and not re.search("[?？]", answer)
        likeness = combination.likeness(*(combination.grams(text, target) for text in (answer, fast.text)))
        return (
            answer.isprintable()
            and bool(re.search(f"[{languages.HAN}]", answer)) == bool(re.search(f"[{languages.HAN}]", fast.text))
            and not lost_question
            and len(languages.sentences(answer, target)) <= (2 if languages.weight(answer, target) > 25 else 1)
            and sentences.is_in_proportion(passage.text, answer, passage.direction)
            and likeness >= MIN_LIKENESS[languages.language(target).spaced]
            and not passage.requirements.check(answer).flags
        )
