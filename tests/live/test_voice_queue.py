"""The voice's queue, with the real English voice and an output that plays only when the test lets it."""

import queue
import threading

import pytest

from workstation.glossary.matching import Terms
from workstation.live.stage import Stage
from workstation.live.threads import Worker
from workstation.live.voice_queue import VoiceQueue
from workstation.text.languages import Direction
from workstation.transcript.segments import Segment
from workstation.transcript.transcript import Transcript


class Booth:
    name, delay_s = "loudspeaker", 0

    def __init__(self, engines):
        self.transcript, self.started, self.cut, self._go = Transcript(), queue.Queue(), [], threading.Semaphore(0)
        self.speaking = VoiceQueue(
            self.transcript,
            Stage(),
            engines.voice,
            Terms,
            self._starting,
            pytest.fail,
            lambda name: Worker(name, pytest.fail),
        )
        self.speaking.output, self.speaking.keeps_up = self, False

    def release(self, number, target, **state):
        state = {"source": "话", "target_final": True, "released": True} | state
        self.transcript.put(segment := Segment(number, number, Direction("zh", "en"), 0, 1, target=target, **state))
        self.speaking.follow(segment, allowed=segment.is_kept)
        return segment

    def next(self):
        self._go.release()
        return self.started.get(timeout=30)

    def play(self, samples, rate, wanted, played):
        while wanted() and not self._go.acquire(timeout=0.01):
            pass

    def close(self):
        pass

    def _starting(self, utterance, output):
        self.started.put(utterance.piece.text)


@pytest.fixture
def booth(engines):
    yield (made := Booth(engines))
    made.speaking.finish()


def test_what_is_not_yet_said_is_said_as_edited_and_what_is_deleted_is_not(booth):
    booth.release(1, "We met last year, and we met in Rome.")
    booth.release(2, "This goes away.")
    booth.release(3, "Rates fell.")
    assert booth.started.get(timeout=30) == "We met last year,"
    booth.release(1, "We all met last year, and we met in Paris.")
    booth.release(2, "This goes away.", deleted=True)
    booth.release(3, "Rates rose.")
    assert [booth.next(), booth.next()] == ["and we met in Paris.", "Rates rose."]
    assert booth.transcript[1].spoken


def test_skipped_and_muted_segments_are_spoken_only_when_asked_for_again(booth):
    booth.release(1, "One.")
    booth.release(2, "Two.")
    assert booth.started.get(timeout=30) == "One."
    assert booth.speaking.skip() == 2
    booth.speaking.muted = True
    booth.release(3, "Three.")
    booth.speaking.muted = False
    assert all(booth.transcript[number].spoken for number in (1, 2, 3))
    second = booth.release(2, "Twice.", spoken=True)
    booth.release(4, "Four.")
    assert booth.started.get(timeout=30) == "Four."
    booth.speaking.follow(second, allowed=True, again=True)
    assert booth.next() == "Twice."
