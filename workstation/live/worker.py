"""Runs jobs one at a time, on a thread that exists only while there are any."""

import threading
from collections.abc import Callable, Hashable

URGENT, USUAL, SPARE = range(3)


class Worker:
    def __init__(self, name: str, failed: Callable[[BaseException], None]) -> None:
        self._name, self._failed = name, failed
        self._jobs: list[dict[Hashable, Callable[[], object]]] = [{}, {}, {}]
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    @property
    def is_idle(self) -> bool:
        return self._thread is None

    def add(self, key: Hashable, job: Callable[[], object], rank: int = USUAL) -> None:
        """A job that is still waiting under this key is replaced, and keeps its place."""
        with self._lock:
            self._jobs[rank][key] = job
            if not self._thread:
                thread = threading.Thread(target=self._work, name=self._name, daemon=True)
                thread.start()
                self._thread = thread

    def wait(self) -> None:
        while thread := self._thread:
            thread.join()

    def _work(self) -> None:
        while True:
            with self._lock:
                if not (jobs := next(filter(None, self._jobs), None)):
                    self._thread = None
                    return
                job = jobs.pop(next(iter(jobs)))
            try:
                job()
            except BaseException as error:
                self._failed(error)
