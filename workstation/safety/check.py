"""One check for a text in either language: the organiser's lists, personal data, offensive words, the classifier."""

import functools
import threading
from collections import defaultdict
from collections.abc import Iterable, Sequence

from workstation.base import paths
from workstation.base.messages import tr
from workstation.safety import ABUSE, PRIVACY, SENSITIVE, Violation, personal_data
from workstation.safety.classifier import Classifier
from workstation.safety.lists import Lists
from workstation.safety.phrases import PhraseList, Span, plain

CACHED_TEXTS = 2048


class SafetyCheck:
    """Safe to use from any thread."""

    def __init__(self) -> None:
        folder = paths.assets() / "safety"
        lines = [line for line in (folder / "words.txt").read_text("utf-8").splitlines() if line[0] != "#"]
        self._offensive = PhraseList(line for line in lines if line[0] != "+")
        self._innocent = PhraseList(line for line in lines if line[0] == "+")
        self._classifier: Classifier | None = None
        self.notice = ""
        try:
            self._classifier = Classifier(folder)
        except Exception:  # each library has its own ways to reject a damaged file
            self.notice = tr(
                "The safety classifier in {folder} is missing or damaged, so only listed words and personal data "
                "can be found. Install the program again.",
                folder=folder,
            )
        self._reloading = threading.Lock()
        self.use(Lists.load())

    def reload(self) -> None:
        """Load the stored lists again. If they cannot be read, the current ones stay in use."""
        with self._reloading:
            if (lists := Lists.load()) != self._lists:
                self.use(lists)

    def use(self, lists: Lists) -> None:
        judge = functools.partial(self._judge, PhraseList(lists.block, loosely=True), PhraseList(lists.allow))
        self._check = functools.lru_cache(CACHED_TEXTS)(judge)  # one assignment swaps the lists and the cache
        self._lists = lists

    def check(self, text: str, rough: bool = False) -> Violation | None:
        """`rough` raises the classifier's threshold. It is for a lone clause or a machine translation."""
        return self._check(text, rough)

    def _judge(self, block: PhraseList, allow: PhraseList, text: str, rough: bool) -> Violation | None:
        text = plain(text)
        allowed = list(allow.find(text))
        if phrase := _first_not_excepted(block.find(text), allowed):
            return Violation(SENSITIVE, tr("“{phrase}” is on the block list", phrase=phrase))
        text = _without(text, allowed)
        if reason := personal_data.find(text):
            return Violation(PRIVACY, tr(reason))
        if phrase := _first_not_excepted(self._offensive.find(text), self._innocent.find(text)):
            return Violation(ABUSE, tr("“{phrase}” is an offensive word", phrase=phrase))
        return self._classifier.check(text, rough) if self._classifier else None


def _first_not_excepted(matches: Iterable[Span], exceptions: Iterable[Span]) -> str | None:
    """The first matched phrase that does not lie inside a longer one of `exceptions`."""
    covering = defaultdict(list)
    for start, end, _ in exceptions:
        for offset in range(start, end):
            covering[offset].append((start, end))
    for start, end, phrase in matches:
        if not any(other[1] >= end and other != (start, end) for other in covering[start]):
            return phrase
    return None


def _without(text: str, spans: Sequence[Span]) -> str:
    characters = list(text)
    for start, end, _ in spans:
        characters[start:end] = [""] * (end - start)
    return "".join(characters)
