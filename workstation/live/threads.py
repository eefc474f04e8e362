"""Every thread of a meeting, and the order of its locks. The rest of `live` is synchronous.

| Thread | Work |
|---|---|
| The caller of `Meeting.run` | Release countdowns, retrying saves, checking for changed glossaries |
| capture | Floor audio → the spool. A second one reads the interpreter's microphone |
| recognize | The spool → the recognizer → the segmenter → the transcript |
| translate | Segments → translations. Edits come first, and typed sentences last |
| release | Segments → the safety check → the stage and the voice's queue |
| synthesize, play | The voice's queue → sound → the output |
| save, record | The database; the recordings. No other thread waits for the disk |
| announce | Calls the front end's `Callbacks`, in order |
| load terms | Glossaries and the domain |

All but the first three are `Worker`s. A worker's job reads its segment as it is when the job runs, so stale previews
are skipped and final text never is. Front ends send commands from their own threads.

Locks are taken in this order, and none is held while a model runs or the database is written:

1. the transcript's, which is held while its followers are called;
2. the session's file lock, for an edit after Stop;
3. the release gate's, the voice queue's or the session writer's, never two of them together;
4. the stage's, which is held while its followers are called;
5. a worker's.
"""

import threading
from collections.abc import Callable, Hashable
from enum import IntEnum

Job = Callable[[], object]
OnFailure = Callable[[BaseException], None]


class Priority(IntEnum):
    URGENT, USUAL, SPARE = range(3)


def start_thread(name: str, job: Job, failed: OnFailure) -> threading.Thread:
    thread = threading.Thread(target=_run, args=(job, failed), name=name)
    thread.start()
    return thread


def _run(job: Job, failed: OnFailure) -> None:
    try:
        job()
    except BaseException as error:
        failed(error)


class Worker:
    """Runs jobs one at a time, on a thread that exists only while there are any."""

    def __init__(self, name: str, failed: OnFailure) -> None:
        self._name, self._failed = name, failed
        self._jobs: list[dict[Hashable, Job]] = [{} for _ in Priority]
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    @property
    def is_idle(self) -> bool:
        return self._thread is None

    def add(self, job: Job, key: Hashable = None, priority: Priority = Priority.USUAL) -> None:
        """A job that is still waiting under the same `key` is replaced, and this one takes its place in line."""
        with self._lock:
            self._jobs[priority][object() if key is None else key] = job
            if not self._thread:
                self._thread = start_thread(self._name, self._work, self._failed)

    def wait(self) -> None:
        while thread := self._thread:
            thread.join()

    def _work(self) -> None:
        while job := self._next_job():
            _run(job, self._failed)

    def _next_job(self) -> Job | None:
        with self._lock:
            for jobs in self._jobs:
                if jobs:
                    return jobs.pop(next(iter(jobs)))
            self._thread = None
            return None


MakeWorker = Callable[[str, OnFailure], Worker]  # tests pass workers that run one job at a time, when told to
