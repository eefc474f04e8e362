"""A whole test: each talk is played at speaking pace, and as a file where two set-ups are compared."""

import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from workstation.audio.files import AudioFile
from workstation.audio.outputs import NULL
from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.base.progress import Progress
from workstation.base.settings import Settings
from workstation.engines.loading import Engines
from workstation.evaluation import measures, ratings, surroundings
from workstation.evaluation.figures import TalkRun, Tally
from workstation.evaluation.material import RatingMaterial, Witness
from workstation.evaluation.report import save_report
from workstation.evaluation.results import SHEETS_FOLDER, Results
from workstation.evaluation.talks import Talk
from workstation.glossary.entry import Entry
from workstation.glossary.matching import Terms
from workstation.live.meeting import Meeting
from workstation.live.options import Callbacks, session_options
from workstation.live.stage import Stage
from workstation.store.database import Database
from workstation.store.glossaries import Glossaries
from workstation.store.library import Library

OVERHANG_S = 1.0  # by which a reference may outlast its recording
FILE_SHARE = 0.25  # for the progress bar: about how long a talk takes as a file, against speaking pace
_TERMS = "Terms under test"


class _Stopped(Exception):
    pass


@dataclass(frozen=True)
class Setup:
    glossaries: Sequence[str] = ()  # their names, for the report
    entries: Sequence[Entry] = ()
    domain: str | None = None
    sample: int | None = None  # sentences for the rating sheets, in each direction; all of them for None
    filmed: int = 30  # utterances for each presenter, in each direction

    def file_runs(self, talk: Talk) -> int:
        """One with every aid, and one without each that the talk can test."""
        aids = bool(self.entries) + bool(self.domain and talk.references)
        return aids + 1 if aids and not talk.tests_safety else 0


class Evaluation:
    def __init__(self, talks: Sequence[Talk], folder: Path, setup: Setup, engines: Engines) -> None:
        if not find_spec("mweralign"):
            raise WorkstationError("The test needs mweralign. Install the `evaluate` extra: uv sync --extra evaluate")
        self._talks, self._folder, self._setup, self._engines = talks, folder, setup, engines
        self._settings = Settings.load()
        self._settings.script = "simplified"
        self._stopped = threading.Event()
        self._meeting: Meeting | None = None
        self._models: dict[str, list[str]] = {}
        self._notices: list[str] = []
        self._reached: Callable[[float], None] = lambda seconds: None  # of the playing that the whole test takes
        self._played_s = 0.0

    def run(self, progress: Progress) -> Results:
        """If it is stopped or fails, the talks that were finished are still reported."""
        machine = surroundings.machine()
        material = RatingMaterial(self._talks, self._folder / SHEETS_FOLDER, self._setup.sample, self._setup.filmed)
        tallies: dict[str, Tally] = {}
        done, failure = 0, None
        with surroundings.watching_the_network() as network:
            lengths_s = self._check()
            timed = list(zip(self._talks, lengths_s, strict=True))
            total_s = sum(seconds * (1 + FILE_SHARE * self._setup.file_runs(talk)) for talk, seconds in timed)
            self._reached = lambda seconds: progress(seconds, total_s)
            paths.private_folder(self._folder / SHEETS_FOLDER / "clips")
            try:
                for talk, seconds in timed:
                    self._test(talk, seconds, tallies, material)
                    done += 1
            except _Stopped:
                pass
            except (WorkstationError, OSError) as error:
                failure = error
        if done < len(self._talks):
            self._notices.append(
                tr("The test ended early, with {done} of {count} talks finished.", done=done, count=len(self._talks))
            )
        if not tallies:
            if not material.items:
                (self._folder / SHEETS_FOLDER / "clips").rmdir()
                (self._folder / SHEETS_FOLDER).rmdir()
            raise failure or WorkstationError("The test was stopped before any talk had ended, so there is no report.")
        lists = {"glossary": list(self._setup.glossaries), "domain": [self._setup.domain or ""]}
        results = Results(
            machine,
            self._models | {role: names for role, names in lists.items() if any(names)},
            sorted(network.interfaces),
            sorted(network.reached_for),
            list(dict.fromkeys(self._notices)),
            {direction: tally.figures for direction, tally in tallies.items()},
            material.items,
        )
        save_report(results, self._folder)
        ratings.write(material.items, self._folder / SHEETS_FOLDER)
        if failure:
            raise WorkstationError(
                "{failure} The talks before that are reported in {folder}.", failure=failure, folder=self._folder
            ) from failure
        return results

    def stop(self) -> None:
        self._stopped.set()
        if self._meeting:
            self._meeting.stop()

    def _check(self) -> list[float]:
        """All that can be found wrong before hours are spent. Returns the recordings' lengths."""
        if self._folder.exists() and (not self._folder.is_dir() or any(self._folder.iterdir())):
            raise WorkstationError(
                "{folder} is in use. Choose a new or empty folder for the results.", folder=self._folder
            )
        lengths_s = [AudioFile(talk.audio).duration_s for talk in self._talks]
        for talk, seconds in zip(self._talks, lengths_s, strict=True):
            if talk.sentences[-1].end_s > seconds + OVERHANG_S:
                raise WorkstationError(
                    "The sentences of {name} go on after its recording ends at {seconds:.0f} s.",
                    name=talk.name,
                    seconds=seconds,
                )
        for direction in {talk.direction for talk in self._talks}:
            self._engines.prepare(direction, True, self._setup.domain)
            voice = self._engines.voice(direction.target, self._settings.voices.get(direction.target))
            self._note("voice", [voice.name])
        return lengths_s

    def _test(self, talk: Talk, seconds: float, tallies: dict[str, Tally], material: RatingMaterial) -> None:
        """Its sessions go in a library of their own, which is then thrown away."""
        setup = self._setup
        with (
            paths.scratch(self._folder) as scratch,
            closing(Library(Database(scratch))) as library,
        ):
            lists = [_TERMS] if setup.entries else []
            if lists:
                Glossaries(library.database).join(_TERMS, "test", setup.entries)
            witness = Witness(scratch)
            live = self._play(talk, library, lists, setup.domain, witness)
            tally = tallies.setdefault(str(talk.direction), Tally(talk.direction))
            tally.add_live(talk, seconds, live)
            material.add(talk, live, witness, tally.figures)
            if setup.file_runs(talk):
                aided = self._play(talk, library, lists, setup.domain)
                if lists:
                    tally.add_hotwords(talk, Terms(setup.entries), self._play(talk, library, [], setup.domain), aided)
                if talk.references and (domain := setup.domain):
                    tally.add_domain(talk, self._engines.domain(domain), self._play(talk, library, lists, None), aided)
            material.film(talk, live, witness, library, tally.figures, self._raise_if_stopped)

    def _play(
        self, talk: Talk, library: Library, lists: list[str], domain: str | None, witness: Witness | None = None
    ) -> TalkRun:
        """At speaking pace and with the voice on if it has a `witness`."""
        stage, share = Stage(), 1 if witness else FILE_SHARE
        options = session_options(
            self._settings,
            talk.audio,
            talk.language,
            paced=bool(witness),
            loudspeaker=NULL if witness else None,
            glossaries=lists,
            domain=domain,
        )
        callbacks = Callbacks(changed=lambda change, _: self._reached(self._played_s + share * change.new.end_s))
        if witness:
            callbacks = replace(callbacks, speaking=witness.hear)
            stage.follow(witness.see)
        self._meeting = meeting = Meeting(options, self._engines, library, callbacks, stage)
        self._raise_if_stopped()
        meeting.run()
        state = meeting.snapshot()
        self._played_s += share * state.captured_s
        self._raise_if_stopped()
        if not (state.is_saved and (session_id := state.session_id)):
            raise WorkstationError("{name} is not saved. {trouble}", name=talk.name, trouble=state.trouble)
        for role in ("recognizer", "translator"):
            self._note(
                role if witness or role == "translator" else "recognizer for comparisons",
                library.used(session_id, role),
            )
        self._notices += library.used(session_id, "notice") if witness else []
        segments = [segment for segment in meeting.transcript.segments() if segment.is_kept]
        return TalkRun(session_id, measures.stored_events(library, session_id), segments)

    def _note(self, role: str, names: list[str]) -> None:
        self._models[role] = list(dict.fromkeys(self._models.get(role, []) + names))

    def _raise_if_stopped(self) -> None:
        if self._stopped.is_set():
            raise _Stopped
