"""Which track and channel of a file are interpreted."""

from pathlib import Path

from workstation.audio import Samples, comparison
from workstation.audio.files import AudioFile
from workstation.audio.sources import FileSource
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.recognition import choice
from workstation.store.library import Session
from workstation.text.languages import Direction

BOTH = "both"  # the mix of the channels, whatever they hold


def open_file(
    path: Path, paced: bool, track: int | None, channel: str | None, direction: Direction | None, how_to_choose: str
) -> FileSource:
    """Unless the user has chosen, the default track, and one channel if the two hold different speech."""
    file = AudioFile(path, track, None if channel == BOTH else channel)
    notices = []
    if track is None and comparison.has_different_track(file):
        message = tr("The audio tracks of {name} hold different speech. Track {track} of {count} is interpreted.")
        notices.append(message.format(name=path.name, track=file.track, count=len(file.tracks)))
    excerpts = [] if channel else comparison.different_channels(file)
    if excerpts:
        if direction and _is_spoken_on_the_right(direction, excerpts):
            file.channel = "right"
            message = tr("The channels of {name} hold different speech. Only the right channel is interpreted.")
        else:
            file.channel = "left"
            message = tr("The channels of {name} hold different speech. Only the left channel is interpreted.")
        notices.append(message.format(name=path.name))
    notice = " ".join([*notices, how_to_choose]) if notices else ""
    return FileSource(file, paced, notice, channel_is_guessed=bool(excerpts))


def reopen_file(path: Path, paced: bool, track: int | None, channel: str | None, session: Session) -> FileSource:
    """As the session read it. One that names no track was timed on the first, without its late start and gaps."""
    file = AudioFile(path, session.audio_track or 1, session.audio_channel, own_clock=bool(session.audio_track))
    if track not in (None, file.track) or (file.channel_count > 1 and channel not in (None, file.channel or BOTH)):
        raise WorkstationError(
            "Session {id} began with another track or channel, and can only go on with that one.", id=session.id
        )
    return FileSource(file, paced)


def _is_spoken_on_the_right(direction: Direction, excerpts: list[Samples]) -> bool:
    """And not on the left, as the lightest recognizer hears it."""
    try:
        recognizer = choice.load(choice.ranked()[-1].folder)
        left, right = (
            sum(choice.source_odds(recognizer, excerpt[side], direction) for excerpt in excerpts[:2])
            / len(excerpts[:2])
            for side in (0, 1)
        )
    except WorkstationError:  # the meeting reports what is wrong with the recognizer
        return False
    return left < 0.5 < right
