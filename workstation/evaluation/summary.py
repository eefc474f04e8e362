"""A stored session in a few figures. It has no references, so its own sentences stand in for them."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from workstation.evaluation import measures
from workstation.evaluation.measures import Event
from workstation.export.selection import LONGEST_SENTENCE_S, glossary_of
from workstation.glossary.matching import Terms
from workstation.store import schema
from workstation.store.library import Library, Session
from workstation.text import languages
from workstation.transcript.segments import SIDES, Segment, sentences


@dataclass(frozen=True)
class Summary:
    """None where there was nothing to measure, as with the lags of a file that was not paced."""

    text_lag_s: float | None
    voice_lag_s: float | None
    erasure: float | None
    terms_hit: int
    terms_said: int
    edits: int


def of(library: Library, session: Session) -> Summary:
    segments, events = library.segments(session.id), _by_machine(measures.stored_events(library, session.id))
    kept = sentences([segment for segment in segments if segment.is_kept], LONGEST_SENTENCE_S)
    has_previews = any(event["event"] == "target" and event["text"] and not event["final"] for event in events)
    if session.audio_path and not has_previews:
        events = []
    lags = []
    for kind in ("target", "speech"):
        reached = {event["segment"] for event in events if event["event"] == kind and event["text"]}
        spans = measures.spans([first.start_s for first, *_ in kept if first.id in reached], events, kind)
        lags.append(fmean(wait_s for _, wait_s in spans) if spans else None)
    hits = _term_hits(kept, Terms(glossary_of(library, session)))
    edits = {(row["number"], row["made_at"], row["action"]) for row in library.records(schema.revisions, session.id)}
    return Summary(lags[0], lags[1], _erasure(events, segments), sum(hits), len(hits), len(edits))


def _by_machine(events: list[Event]) -> list[Event]:
    """Drop changes to a translation after it became final, since a person caused those."""
    final: set[int] = set()
    kept = []
    for event in events:
        if event["event"] == "speech" or (event["event"] == "target" and event["segment"] not in final):
            kept.append(event)
            if event["event"] == "target" and event["final"]:
                final.add(event["segment"])
    return kept


def _erasure(events: list[Event], segments: list[Segment]) -> float | None:
    codes = {segment.id: segment.direction.target for segment in segments}
    code, by_language = next(iter(codes.values()), "en"), defaultdict(list)
    for event in events:
        code = codes.get(event["segment"], code)  # a segment that turned out to be noise is not stored
        by_language[code].append(event)
    counts = [measures.erasure(group, code) for code, group in by_language.items()]
    length = sum(length for _, length in counts)
    return sum(erased for erased, _ in counts) / length if length else None


def _term_hits(kept: list[list[Segment]], terms: Terms) -> list[bool]:
    hits = []
    for clauses in kept if terms else []:
        direction = clauses[0].direction
        source, target = (
            languages.in_script(languages.join([clause.text(side) for clause in clauses], code), code, "simplified")
            for side, code in zip(SIDES, direction, strict=True)
        )
        hits += [
            measures.holds(target, languages.in_script(match.rendering, direction.target, "simplified"))
            for match in terms.find(source, direction, "translation")
        ]
    return hits
