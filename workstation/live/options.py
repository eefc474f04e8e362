"""What a front end gives a meeting, and the state that it reads back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from workstation.audio import sources
from workstation.audio.outputs import Output
from workstation.audio.sources import Source
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.base.settings import Settings
from workstation.live import file_choice
from workstation.live.overload import OverloadTuning
from workstation.live.policy import PolicyTuning
from workstation.live.release import ReleaseMode
from workstation.live.segmenter import SegmenterTuning
from workstation.speech.tuning import VoiceTuning
from workstation.speech.utterance import Utterance
from workstation.store.library import Session
from workstation.text.languages import Direction
from workstation.transcript.transcript import Change


@dataclass(frozen=True)
class SessionOptions:
    source: Source
    direction: Direction
    settings: Settings
    automatic: bool = False  # follow whichever of the two languages is spoken
    output: Output | None = None
    record: bool = False
    interpreter: Source | None = None  # the interpreter's own microphone, which is only recorded
    title: str | None = None
    resume: Session | None = None
    glossaries: Sequence[str] = ()  # the first has the highest priority
    domain: str | None = None
    segmenter_tuning: SegmenterTuning = field(default_factory=SegmenterTuning)
    policy_tuning: PolicyTuning = field(default_factory=PolicyTuning)
    voice_tuning: VoiceTuning = field(default_factory=VoiceTuning)
    overload_tuning: OverloadTuning = field(default_factory=OverloadTuning)


def session_options(
    settings: Settings,
    floor: Path | str | None,
    language: str,
    *,
    target: str | None = None,
    paced: bool = False,
    loudspeaker: str | None = None,
    record: bool = False,
    interpreter_microphone: str | None = None,
    title: str | None = None,
    resume: Session | None = None,
    glossaries: Sequence[str] | None = None,
    domain: str | None = None,
    track: int | None = None,
    channel: str | None = None,
    how_to_choose: str | None = None,
) -> SessionOptions:
    """A user's choices, with their files and devices opened. Every front end starts a meeting from this.

    `floor` is a file, an input's name, or None for the default microphone. `language` is the one spoken, or `auto`.
    `track` and `channel` (left, right or both) are a file's. `how_to_choose` ends the notice of a choice made here.
    """
    if resume and resume.audio_path and not isinstance(floor, Path):
        floor = Path(resume.audio_path)
    direction, automatic = Direction.chosen(language, target), language == "auto"
    if not isinstance(floor, Path):
        if track or channel:
            raise WorkstationError("A track or a channel can be chosen only for a file.")
        source = sources.open_source(floor, paced)
    elif resume:
        source = file_choice.reopen_file(floor, paced, track, channel, resume)
    else:
        how_to_choose = how_to_choose or tr("To choose another, open the file on the Live page.")
        source = file_choice.open_file(floor, paced, track, channel, None if automatic else direction, how_to_choose)
    return SessionOptions(
        source,
        direction,
        settings,
        automatic=automatic,
        output=Output(loudspeaker) if loudspeaker else None,
        record=record,
        interpreter=sources.open_source(interpreter_microphone, paced) if interpreter_microphone else None,
        title=title,
        resume=resume,
        glossaries=tuple(glossaries or ()),
        domain=domain,
    )


@dataclass(frozen=True)
class Callbacks:
    """How a meeting tells its front end of things. They are called in order, on one thread."""

    notice: Callable[[str], None] = lambda message: None
    started: Callable[[], None] = lambda: None
    speaking: Callable[[Utterance], None] = lambda utterance: None
    starter_in_use: Callable[[], None] = lambda: None
    # With whether the change is saved, which this waits a moment for. A screen follows the transcript instead.
    changed: Callable[[Change, bool], None] | None = None


@dataclass(frozen=True)
class MeetingState:
    """A meeting at one moment."""

    session_id: int | None  # None until it has begun
    direction: Direction
    in_use: Mapping[str, str]  # the direction, the models and the domain, by role
    level: float  # the peak of the latest audio
    captured_s: float  # the session's clock
    recognized_s: float
    lag_s: float  # how far the translation on show is behind the floor
    paused: bool
    muted: bool
    voice_backlog_s: float | None  # None while the voice is off
    release_mode: ReleaseMode
    waiting: Mapping[int, float]  # segments that are not released yet, in order, with their countdowns' seconds
    editing: int | None  # the segment whose countdown stands still
    is_saved: bool
    overdue: frozenset[int]  # segments to show as not saved
    trouble: str  # why saving fails, while it does
