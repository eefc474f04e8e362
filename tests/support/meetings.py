"""The real `Meeting`, with its real store, driven step by step. Only its models, threads and clock are the test's."""

from contextlib import ExitStack

from workstation.audio import silence
from workstation.base.settings import Settings
from workstation.engines.loading import Engines
from workstation.live.meeting import Meeting
from workstation.live.options import Callbacks, SessionOptions
from workstation.live.threads import Priority
from workstation.recognition.protocol import Heard
from workstation.speech import VOICE_RATE
from workstation.speech.utterance import Sound
from workstation.text.languages import Direction
from workstation.transcript.words import Word
from workstation.translation.protocol import Translation

EN = Direction("en", "zh")


class SteppedWorker:
    """Runs a job only when the test says so."""

    def __init__(self):
        self.jobs = {}

    @property
    def is_idle(self):
        return not self.jobs

    def add(self, job, key=None, priority=Priority.USUAL):
        self.jobs[object() if key is None else key] = job

    def step(self, index=0):
        if self.jobs:
            self.jobs.pop(list(self.jobs)[index % len(self.jobs)])()

    def wait(self):
        while self.jobs:
            self.step()


class _Brackets(dict):
    def __missing__(self, text):
        return f"<{text}>"


class ScriptedTranslator:
    """Gives what its `script` has for a text, or else the text in brackets. `meanwhile` runs while it is at work."""

    name = "scripted"

    def __init__(self, direction):
        self.direction, self.script, self.meanwhile = direction, _Brackets(), lambda: None
        self.contexts = {}

    def clause(self, text, before, terms, shown=""):
        self.contexts[text] = before
        self.meanwhile()
        return Translation(self.script[text])

    draft = clause

    def terms_in_force(self, terms):
        return terms


class ScriptedEngines(Engines):
    name = "mute"

    def __init__(self):
        super().__init__()
        self.scripted = ScriptedTranslator(EN)

    def translator(self, direction, live=True, domain=None):
        return self.scripted

    def voice(self, language, name=None):
        return self

    def say(self, text, speed, terms=()):
        return Sound(silence(0.2, VOICE_RATE) + 0.1, [])


class Loudspeaker:
    name, delay_s = "loudspeaker", 0

    def play(self, samples, rate, wanted, played):
        pass

    def close(self):
        pass


class Floor:
    """Plays samples at once, and calls any functions that stand between them."""

    name, hears_the_room, path = "floor", False, None

    def __init__(self, *steps, live=False):
        self._steps, self.live = steps, live

    def blocks(self, stop, notify, start_s):
        for step in self._steps:
            if callable(step):
                step()
            elif not stop.is_set():
                yield step


class Rig(ExitStack):
    """A meeting in session, with captions on show and the voice on. Closing the rig is Stop."""

    def __init__(self, library, stage=None, watched=True):
        super().__init__()
        self.now_s = self._said_s = 0.0
        self.workers, self.shown, self.said, engines = {}, [], [], ScriptedEngines()
        self.translator = engines.scripted
        self.meeting = meeting = Meeting(
            SessionOptions(Floor(live=True), EN, Settings(), output=Loudspeaker()),
            engines,
            library,
            Callbacks(speaking=lambda utterance: self.said.append(utterance.piece.text)),
            stage,
            lambda: self.now_s,
            lambda name, failed: self.workers.setdefault(name, SteppedWorker()),
        )
        self.transcript, self.desk, self.stage = meeting.transcript, meeting.desk, meeting.stage
        if watched:
            self.stage.follow(self.shown.append)
        self.enter_context(meeting.session())
        self.callback(self.settle)
        self.session_id = meeting.snapshot().session_id

    def words(self, text):
        words = [Word(f" {w}", self._said_s + i / 2, self._said_s + i / 2 + 0.4) for i, w in enumerate(text.split())]
        self._said_s += len(words) / 2
        return words

    def hear(self, settled=(), unsettled=(), paused=False):
        """In place of the recognizer."""
        self.meeting._segmenter.hear(Heard(EN, list(settled), list(unsettled), paused))

    def say(self, text, translation=None):
        """A whole utterance, with all its effects. Returns its last segment's id."""
        self.hear(self.words(text), paused=True)
        last = self.transcript.kept_before(None)
        if translation:
            self.translator.script[last.source] = translation
        self.settle()
        return last.id

    def wait(self, seconds):
        self.now_s += seconds
        self.meeting.tick()
        self.settle()

    def settle(self):
        while busy := [worker for worker in self.workers.values() if worker.jobs]:
            busy[0].step()

    def texts(self):
        self.settle()
        return [(segment.source, segment.target) for segment in self.transcript.segments() if not segment.deleted]

    def captions(self):
        self.settle()
        return ["withheld" if caption.withheld else caption.target for caption in self.stage.captions()]
