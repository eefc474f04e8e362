"""Runs a stored session's audio again with the best models, a sentence at a time, and offers what differs."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from workstation.audio import Samples, silenced
from workstation.base.progress import Progress
from workstation.domain import store as domains
from workstation.engines.loading import Engines
from workstation.export.selection import glossary_of
from workstation.glossary.matching import Terms
from workstation.live.policy import PolicyTuning
from workstation.recognition import cleanup
from workstation.recognition.protocol import Recognizer
from workstation.store import schema
from workstation.store.library import Library, Session
from workstation.store.review import Review
from workstation.text import languages
from workstation.text.languages import Script
from workstation.transcript.segments import Segment, sentences

MARGIN_S = 0.25
LONGEST_S = 24


def polish(library: Library, session: Session, engines: Engines, script: Script, progress: Progress) -> set[str]:
    """Returns the names of the translators that it used."""
    recordings, segments = library.recordings(session), library.segments(session.id)
    recordings.require("floor")
    recognizer = engines.recognizer(engines.recognizers(live=False)[0])
    deleted = [(segment.start_s, segment.end_s) for segment in segments if segment.deleted]
    groups = sentences([segment for segment in segments if not segment.deleted], LONGEST_S)
    offers: dict[int, tuple[str, str, str]] = {}
    translators = set()
    terms, domain = Terms(glossary_of(library, session)), _last_domain(library, session)
    for index, clauses in enumerate(groups):
        direction = clauses[0].direction
        translator = engines.translator(direction, live=False, domain=domain)
        translators.add(translator.name)
        start_s = max(clauses[0].start_s - MARGIN_S, groups[index - 1][-1].end_s if index else 0)
        end_s = min([clauses[-1].end_s + MARGIN_S, *(group[0].start_s for group in groups[index + 1 : index + 2])])
        heard = [""] * len(clauses)
        if 0.1 < end_s - start_s < LONGEST_S + 1:
            audio = silenced(recordings.clip("floor", start_s, end_s), start_s, deleted)
            heard = _hear_again(recognizer, audio, clauses, script)
        before: list[tuple[str, str]] = []
        for clause, text in zip(clauses, heard, strict=True):
            source = clause.source if clause.source_edited or not text else text
            target = (
                clause.target
                if clause.target_edited
                else translator.clause(source, before[-PolicyTuning.context_clauses :], terms).text
            )
            before.append((source, target))
            offers[clause.id] = clause.source, source, languages.in_script(target, direction.target, script)
        progress(index + 1, len(groups))
    Review(library, session.id).offer(offers, translators)
    return translators


def _last_domain(library: Library, session: Session) -> str | None:
    """The domain that the session last used, if it still exists."""
    chosen = library.records(schema.events, session.id, schema.events.c.kind == "domain")
    domain = chosen[-1]["value"] if chosen else None
    return domain if domain in domains.names() else None


def _hear_again(recognizer: Recognizer, audio: Samples, clauses: Sequence[Segment], script: Script) -> list[str]:
    """The sentence's new words, shared out among its clauses where the old text lines up with them."""
    code = clauses[0].direction.source
    if not (heard := recognizer.transcribe(audio, code)):
        return [""] * len(clauses)
    if languages.ends_sentence(clauses[-1].source, code):
        heard = cleanup.with_full_stop(heard, code)
    else:  # the full stop is only where the audio was cut
        comma = clauses[-1].source[-1] if clauses[-1].source.endswith(tuple(languages.CLAUSE_ENDS)) else ""
        heard[-1] = replace(heard[-1], text=heard[-1].text.rstrip(".。,，") + comma)
    old, new = (
        [languages.letters(text, code) for text in side]
        for side in ([c.source for c in clauses], [w.text for w in heard])
    )
    blocks = SequenceMatcher(None, "".join(old), "".join(new), autojunk=False).get_opcodes()
    word_ends, cuts = list(accumulate(map(len, new), initial=0)), [0]
    for end in accumulate(map(len, old[:-1])):
        _, i1, i2, j1, j2 = next(block for block in blocks if block[2] >= end)
        place = j1 + (j2 - j1) * (end - i1) / max(1, i2 - i1)
        cuts.append(max(cuts[-1], min(range(len(word_ends)), key=lambda count: abs(word_ends[count] - place))))
    shares = [heard[first:last] for first, last in pairwise([*cuts, len(heard)])]
    if not all(shares):
        return [""] * len(clauses)  # too unlike the old text to be sure whose words are whose
    return [cleanup.clean(share, code, script, c.opens_sentence) for share, c in zip(shares, clauses, strict=True)]
