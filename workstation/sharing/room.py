"""What is shared, and with whom: one meeting, from the moment that sharing began."""

import re
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Literal

from workstation.live import cues
from workstation.live.stage import Caption, Stage
from workstation.sharing import clips, limits
from workstation.sharing.clips import Clip
from workstation.sharing.feed import Feed, Fields, encode
from workstation.sharing.limits import Role
from workstation.sharing.requests import Correction, Open
from workstation.speech.utterance import Utterance
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.transcript.segments import Segment

if TYPE_CHECKING:
    from workstation.live.meeting import Meeting

TOKEN_BYTES = 16
Phase = Literal["waiting", "live", "ended"]


class Room:
    """Shares the next meeting that starts. Given a `running` one, it shares only what is said from now on.

    Safe to use from any thread.
    """

    def __init__(self, stage: Stage, running: "Meeting | None" = None) -> None:
        self.changed: Callable[[], None] = lambda: None
        self.spoke: Callable[[Clip | None], None] = lambda clip: None  # None cuts the voice off
        self.noted: Callable[[str], None] = lambda text: None  # by the boothmate
        self.tokens = {role: secrets.token_urlsafe(TOKEN_BYTES) for role in limits.PLACES}
        captions = Feed()
        self.feeds: dict[Role, Feed] = {"listener": captions, "obs": captions, "boothmate": Feed()}
        self.states: dict[Role, str] = {}
        self.phase: Phase = "waiting"
        self.closed = self.allows_typing = False
        self._stage = stage
        self._meeting: Meeting | None = None
        self._since_s = 0.0
        self._earlier: set[int] = set()
        self._on_show: dict[int, str] = {}  # each caption's translation
        self._notes: deque[Fields] = deque(maxlen=limits.NOTES_KEPT)
        self._lock = threading.RLock()
        self._encoder = ThreadPoolExecutor(1, "clips")
        self._leave = [stage.follow(self._caption), stage.listen(self._utterance)]
        self._announce()
        if running:
            self._begin(running, running.transcript.segments(), running.snapshot().captured_s)

    def role_of(self, token: str) -> Role | None:
        given = token.encode(errors="replace")
        return next((role for role, own in self.tokens.items() if secrets.compare_digest(own.encode(), given)), None)

    def revoke(self, role: Role) -> None:
        """Close this role's pages, and give it a new link."""
        self.tokens[role] = secrets.token_urlsafe(TOKEN_BYTES)
        self.changed()

    def allow_typing(self, allowed: bool) -> None:
        self.allows_typing = allowed
        self._announce()

    def pass_note(self, sender: Literal["booth", "boothmate"], text: str) -> None:
        with self._lock:
            self._notes.append({"from": sender, "text": text, "at": time.strftime("%H:%M")})
            self._announce()
        if sender == "boothmate":
            self.noted(text)

    def follow(self, meeting: "Meeting | None") -> bool:
        """Call this when a meeting starts, and with None when it ends. False for a later one, which is not shared."""
        if meeting and not self._meeting:
            earlier = meeting.transcript.segments() if meeting.options.resume else []
            self._begin(meeting, earlier, max((segment.end_s for segment in earlier), default=0))
        elif self._meeting and meeting is not self._meeting:
            failed_to_start = not meeting and not self._meeting.snapshot().session_id
            if failed_to_start:  # so the links are still unused
                self._meeting = None
            self.phase = "ended" if self._meeting else "waiting"
            self._announce()
        return meeting in (None, self._meeting)

    def close(self) -> None:
        with self._lock:
            self.closed = True
            self._stage.wants_voice.discard(self)
        for leave in self._leave:
            leave()
        self._encoder.shutdown()
        self.changed()

    def want_voice(self, wanted: bool) -> None:
        with self._lock:
            (self._stage.wants_voice.add if wanted and not self.closed else self._stage.wants_voice.discard)(self)

    def may_play(self, clip: Clip) -> bool:
        """False once the clip's caption has been changed or withdrawn."""
        return self._on_show.get(clip.segment_id) == clip.caption

    def translate(self, text: str) -> Fields:
        """Translate a sentence that a listener typed. Slow."""
        if not (meeting := self._live_meeting()):
            return {"refused": "not-live"}
        if not text:
            return {"refused": "invalid"}
        if self._stage.safety_check.check(text):
            return {"refused": "withheld"}
        direction = _direction_of(text, meeting.snapshot().direction)
        sentences = languages.sentences(text, direction.source)  # one at a time, so that live work can come between
        parts = [meeting.translate_typed(sentence, direction) for sentence in sentences]
        translation = languages.join(parts, direction.target)
        translation = languages.in_script(translation, direction.target, meeting.options.settings.script)
        if self._stage.safety_check.check(translation):
            return {"refused": "withheld"}
        return {"text": translation, "language": direction.target}

    def edit(self, request: Open | Correction) -> Fields:
        """The boothmate's work at the desk. Answers with the segment's texts as they then are."""
        if not (meeting := self._live_meeting()):
            return {"refused": "not-live"}
        if not self._shares(request.id):
            return {"refused": "failed"}
        if isinstance(request, Open):
            segment = meeting.desk.open(request.id)
        else:
            segment = meeting.desk.correct(request.id, request.side, request.text, request.based_on)
        return {"source": segment.source, "target": segment.target}

    def _live_meeting(self) -> "Meeting | None":
        return self._meeting if self.phase == "live" and not self.closed else None

    def _begin(self, meeting: "Meeting", earlier: list[Segment], since_s: float) -> None:
        def replay(caption: Caption) -> None:  # the stage may still hold the last meeting's
            if self._shares(caption.id) and caption.start_s == meeting.transcript[caption.id].start_s:
                self._caption(caption)

        self._earlier, self._since_s = {segment.id for segment in earlier}, since_s
        self._meeting, self.phase = meeting, "live"
        meeting.transcript.follow(lambda change: self._segment(meeting, change.new), replay=True)
        self._stage.replay(replay)
        self._announce()

    def _shares(self, segment_id: int) -> bool:
        """Whether a segment was said after sharing began. Editing or releasing an older one must not reveal it."""
        meeting = self._live_meeting()
        if not meeting or segment_id in self._earlier or segment_id not in meeting.transcript:
            return False
        segment = meeting.transcript[segment_id]
        typed_in = segment.source_edited and segment.start_s == segment.end_s  # it has its neighbour's time
        return segment.start_s >= self._since_s or typed_in

    def _caption(self, caption: Caption) -> None:
        shown = not caption.is_gone and self._shares(caption.id)
        if shown and not caption.withheld:
            self._on_show[caption.id] = caption.target
        else:
            self._on_show.pop(caption.id, None)
        self.feeds["listener"].put(caption.id, caption.order, partial(_for_listeners, caption) if shown else None)
        self.changed()

    def _segment(self, meeting: "Meeting", segment: Segment) -> None:
        if meeting is self._live_meeting():
            shown = segment.exists and self._shares(segment.id)
            describe = partial(_for_the_boothmate, segment, meeting) if shown else None
            self.feeds["boothmate"].put(segment.id, segment.order, describe)
            self.changed()

    def _utterance(self, utterance: Utterance | None) -> None:
        if self not in self._stage.wants_voice or not self._live_meeting():
            return
        if not utterance:
            self._encoder.submit(self.spoke, None)  # in its turn, after the clip that it cuts off
        elif caption := self._on_show.get(utterance.piece.segment_id):
            self._encoder.submit(lambda: self.spoke(clips.encode(utterance, caption)))

    def _announce(self) -> None:
        with self._lock:
            pair = sorted(self._meeting.options.direction, reverse=True) if self._meeting else ["zh", "en"]
            state = partial(encode, type="state", phase=self.phase, languages=pair)
            self.states = {
                "listener": state(typing=self.allows_typing),
                "obs": state(),
                "boothmate": state(notes=list(self._notes)),
            }
        self.changed()


def _direction_of(text: str, spoken: Direction) -> Direction:
    """Chinese is told from the other language by its characters. Other pairs go the way that the speaker does."""
    if "zh" not in spoken:
        return spoken
    is_chinese = len(re.findall(f"[{languages.HAN}]", text)) >= len(re.findall(rf"[^\W\d{languages.HAN}]+", text))
    return spoken if is_chinese == (spoken.source == "zh") else spoken.swapped()


def _texts(item: Caption | Segment) -> Fields:
    return {"from": item.direction.source, "to": item.direction.target, "source": item.source, "target": item.target}


def _for_listeners(caption: Caption) -> Fields:
    return {"withheld": True} if caption.withheld else _texts(caption) | {"opens": caption.opens_sentence}


def _for_the_boothmate(segment: Segment, meeting: "Meeting") -> Fields:
    return _texts(segment) | {
        "settled": segment.settled_length,
        "final": segment.target_final,
        "released": segment.released,
        "held": segment.held,
        "deleted": segment.deleted,
        "flags": segment.flags,
        "edited": {"source": segment.source_edited, "target": segment.target_edited},
        "offered": {"source": segment.offered_source, "target": segment.offered_target},
        "cues": cues.cues_in(segment, meeting.terms),
    }
