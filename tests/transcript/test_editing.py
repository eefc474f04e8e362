"""The booth and the Library follow the same rules."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.meetings import Rig
from tests.support.stored import stored
from workstation.base.errors import WorkstationError
from workstation.store import rows
from workstation.store.review import Review
from workstation.text.languages import Direction
from workstation.transcript import editing
from workstation.transcript.segments import Segment
from workstation.transcript.transcript import Transcript
from workstation.transcript.words import Word

SENTENCES = ["One apple fell.", "Two pears grew.", "Three plums ripened.", "Four figs dried."]


def test_no_merge_passes_a_deleted_segment(library):
    review = Review(library, stored(library, [("en", text, "译") for text in SENTENCES]).id)
    review.set_deleted([2], True)
    with Rig(library) as rig:
        for text in SENTENCES:
            rig.say(text)
        rig.desk.set_deleted(2, True)
        for merge in (rig.desk.merge, review.merge):
            with pytest.raises(WorkstationError, match="next segment is deleted"):
                merge(1)
        rig.desk.set_deleted(2, False)
        assert [source for source, _ in rig.texts()] == SENTENCES


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(st.sampled_from(["split", "merge", "delete"]), st.integers(0, 9), st.integers(0, 14)), max_size=8
    )
)
def test_the_same_edits_give_the_same_sources_in_the_same_order(library, steps):
    session = stored(library, [("en", text, "译") for text in SENTENCES])
    review = Review(library, session.id)
    with Rig(library, watched=False) as rig:
        rig.meeting.set_output(None)
        for text in SENTENCES:
            rig.say(text)
        for action, index, at in steps:
            live, saved = (s[index % len(s)].id for s in (rig.transcript.segments(), library.segments(session.id)))
            with suppress(WorkstationError):
                if action == "split":
                    rig.desk.split(live, "source", at)
                else:
                    rig.desk.merge(live) if action == "merge" else rig.desk.set_deleted(live, at % 2 == 0)
            with suppress(WorkstationError):
                if action == "split":
                    review.split(saved, at, 0)
                else:
                    review.merge(saved) if action == "merge" else review.set_deleted([saved], at % 2 == 0)
        booth, in_library = (
            [(s.source, s.deleted) for s in all_] for all_ in (rig.transcript.segments(), library.segments(session.id))
        )
    assert booth == in_library
    assert "".join(source for source, _ in booth).replace(" ", "") == "".join(SENTENCES).replace(" ", "")


def test_a_flag_outlives_a_split_and_a_merge():
    segment = Segment(1, 1, Direction("en", "zh"), 0, 2, source="Up 25% today", target="今天上涨", target_final=True)
    segment = replace(segment, flags=("25% is missing",))
    first, second = editing.split(Transcript(earlier=[segment]), segment, 6, 2)
    whole, _ = editing.merge(first, second, retranslate=False)
    assert first.flags == second.flags == whole.flags == segment.flags


SUM = [
    (" It", 0, 0.2),
    (" was", 0.2, 0.4),
    (" $7,777", 0.4, 4.0),
    (" and", 4.0, 4.2),
    (" that", 4.2, 4.4),
    (" concludes.", 4.4, 5),
]


@pytest.mark.parametrize(
    ("source", "words", "spans"),
    [
        ("It was $7,777 |and that concludes.", SUM, [(0, 4.0), (4.0, 5)]),
        ("It was $7,|777 and that concludes.", SUM, [(0, 4.0), (0.2, 5)]),
        ("It cost $7,777 |and that is all.", SUM, [(0, 4.2), (0.4, 5)]),
        ("It was $7,777 |and that concludes.", [], [(0, 5), (0, 5)]),
    ],
)
def test_each_part_of_a_split_covers_all_the_sound_that_may_be_its_own(source, words, spans):
    segment = Segment(1, 1, Direction("en", "zh"), 0, 5, words=tuple(Word(*word) for word in words))
    segment = editing.with_text(segment, "source", source.replace("|", ""))
    stored_segment = rows.to_segment(rows.from_segment(segment))
    parts = editing.split(Transcript(earlier=[segment]), stored_segment, source.index("|"), None)
    assert [part.sound_span_s for part in parts] == spans
    assert parts[0].end_s == parts[1].start_s
