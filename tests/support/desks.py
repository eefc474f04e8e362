"""A live transcript with its desk and gate, driven step by step: no threads, no models, and a clock to set."""

from workstation.live.desk import Desk
from workstation.live.release import ReleaseGate
from workstation.live.segmenter import Segmenter
from workstation.live.stage import Stage
from workstation.recognition.protocol import Heard
from workstation.text.languages import Direction
from workstation.transcript.transcript import Transcript
from workstation.transcript.words import Word

EN = Direction("en", "zh")


class Rig:
    def __init__(self, stage=None):
        self.transcript, self.stage = Transcript(), stage or Stage()
        self.segmenter = Segmenter(self.transcript)
        self.desk = Desk(self.segmenter, lambda text, direction: text)
        self.now_s, self.said_s = 0.0, 0.0
        self.pending, self.shown, self.voiced = {}, [], {}
        self.gate = ReleaseGate(self.transcript, self.stage, lambda: self.now_s, self._again, self._voice, lambda: True)
        self.transcript.follow(lambda old, new: self._again(new.id))
        self.stage.follow(self.shown.append)

    def words(self, text):
        made = [
            Word(f" {word}", self.said_s + at / 2, self.said_s + at / 2 + 0.4) for at, word in enumerate(text.split())
        ]
        self.said_s += len(made) / 2
        return made

    def say(self, text, translation=None):
        self.segmenter.hear(Heard("en", self.words(text), paused=True), EN)
        last = self.transcript.neighbour(None, -1)
        if translation:
            self.transcript.translate(last, translation)
        self.settle()
        return last.id

    def wait(self, seconds):
        self.now_s += seconds
        self.gate.tick()
        self.settle()

    def settle(self):
        while self.pending:
            self.gate.consider(self.pending.pop(next(iter(self.pending))))

    def texts(self):
        return [(segment.source, segment.target) for segment in self.transcript.segments() if not segment.deleted]

    def captions(self):
        self.settle()
        return ["withheld" if caption.withheld else caption.target for caption in self.stage.captions()]

    def _again(self, number):
        self.pending[number] = number

    def _voice(self, segment, allowed):
        self.voiced[segment.id] = segment.target if allowed else None
