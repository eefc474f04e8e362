from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.desks import EN, Rig
from workstation.base.errors import WorkstationError
from workstation.live.corrections import Corrections
from workstation.recognition.protocol import Heard
from workstation.store import live, schema
from workstation.store.review import Review
from workstation.text import wording


@pytest.fixture
def rig():
    return Rig()


def test_a_source_edit_is_translated_again_and_a_late_result_is_dropped(rig):
    number = rig.say("Rates fell.", "利率下降。")
    stale = rig.transcript[number]
    edited = rig.desk.correct(number, "source", "Rates rose.")
    rig.transcript.translate(stale, "利率下降了。")
    assert not rig.transcript[number].target_final
    rig.transcript.translate(edited, "利率上升。")
    assert (rig.texts(), rig.captions()) == ([("Rates rose.", "利率上升。")], ["利率上升。"])


def test_beside_a_persons_translation_a_new_one_is_only_offered(rig):
    number = rig.say("Rates fell.", "利率下降。")
    rig.desk.correct(number, "target", "降息了。")
    rig.transcript.translate(rig.desk.correct(number, "source", "Rates rose."), "利率上升。")
    assert (rig.transcript[number].target, rig.transcript[number].offered_target) == ("降息了。", "利率上升。")
    assert rig.desk.take_alternative(number).target == "利率上升。"
    assert rig.desk.take_alternative(number).target == "降息了。"


@pytest.mark.parametrize(
    "heard_later", ["we raised the rate", "we razed the rates", "we raised a", "we erase the rate"]
)
def test_editing_a_growing_segment_keeps_what_is_said_next(rig, heard_later):
    shown = rig.words("we raised the rate")
    rig.segmenter.hear(Heard("en", shown[:1], shown[1:]), EN)
    rig.desk.correct(rig.desk.open(1).id, "source", "We cut the rate")
    again = [replace(old, text=f" {new}") for old, new in zip(shown, heard_later.split(), strict=False)]
    rest = rig.words("by ten points.")
    rig.segmenter.hear(Heard("en", [], again[1:] + rest[:1]), EN)
    assert [source for source, _ in rig.texts()] == ["We cut the rate", "by"]
    rig.segmenter.hear(Heard("en", again[1:] + rest, paused=True), EN)
    assert [source for source, _ in rig.texts()] == ["We cut the rate", "by ten points."]


def test_two_peoples_edits_are_merged_or_else_both_kept(rig):
    base = "the old bank lent five pounds"
    number = rig.say("x", base)
    rig.desk.correct(number, "target", "the new bank lent five pounds", base)
    assert (
        rig.desk.correct(number, "target", "the old bank lent six pounds", base).target
        == "the new bank lent six pounds"
    )
    clashed = rig.desk.correct(number, "target", "the big bank lent five pounds", base)
    assert (clashed.target, clashed.offered_target) == ("the big bank lent five pounds", "the new bank lent six pounds")


def test_split_insert_merge_and_their_undoing(rig):
    number = rig.say("We met and we ate.", "我们见面，我们吃饭。")
    before = rig.texts()
    rig.desk.split(number, "target", 5)
    assert [target for _, target in rig.texts()] == ["我们见面，", "我们吃饭。"]
    rig.desk.insert(number, "at noon", EN)
    rig.desk.merge(number)
    after = rig.texts()
    assert " ".join(source for source, _ in after).count("at noon") == 1
    assert len(after) == 2
    while rig.desk.undo():
        pass
    assert rig.texts() == before
    while rig.desk.redo():
        pass
    assert rig.texts() == after


@pytest.mark.parametrize(
    "act",
    [
        lambda desk: desk.correct(1, "source", " "),
        lambda desk: desk.correct(9, "target", "x"),
        lambda desk: desk.correct(1, "target", "x" * 10_001),
        lambda desk: desk.split(1, "source", 0),
        lambda desk: desk.merge(1),
        lambda desk: desk.take_alternative(1),
    ],
)
def test_an_impossible_change_is_refused_and_changes_nothing(rig, act):
    rig.say("Good morning.", "早上好。")
    with pytest.raises(WorkstationError):
        act(rig.desk)
    assert (rig.texts(), rig.desk.undo()) == ([("Good morning.", "早上好。")], None)


def test_a_new_speaker_names_what_follows(rig):
    rig.say("First.")
    rig.desk.new_speaker()
    rig.say("Second.")
    assert [segment.speaker for segment in rig.transcript.segments()] == ["", "Speaker 2"]


def test_a_repeated_sentence_takes_the_correction_unless_a_number_differs(rig):
    corrections = Corrections(rig.transcript)
    rig.desk.correct(rig.say("It costs 3.5 dollars.", "机器的"), "target", "人的")
    later = rig.transcript[rig.say("Next.")]
    assert corrections.translation(later, "it costs 3.5 dollars!") == "人的"
    assert corrections.translation(later, "It costs 35 dollars.") is None
    rig.desk.undo()
    assert corrections.translation(later, "It costs 3.5 dollars.") is None


@given(st.text("ab 中,", max_size=8), st.text("ab 中,", max_size=8))
def test_a_merge_with_an_unchanged_text_is_the_changed_one(base, ours):
    assert wording.merged(base, ours, base) in (ours, None)
    assert wording.merged(base, base, base) == base


ACTIONS = [
    *("hear", "hear", "pause", "begin", "begin", "finish", "finish", "consider", "release", "mode"),
    *("source", "target", "delete", "restore", "insert", "split", "merge", "undo", "redo"),
]


def play(rig, steps, by_hand):
    """Any interleaving of speech, late translations, edits and the gate's work."""
    late, tail, spoken = [], [], []
    for index, (action, pick) in enumerate(steps):
        segments = rig.transcript.segments()
        segment = segments[pick % len(segments)] if segments else None
        persons = {
            (s.id, side): s.text(side)
            for s in segments
            for side in ("source", "target")
            if getattr(s, f"{side}_edited")
        }
        if action in ("hear", "pause"):
            settled, tail = tail, rig.words(f"w{index}a w{index}b") * (action == "hear")
            spoken += [word.text.strip() for word in tail]
            rig.segmenter.hear(Heard("en", settled, tail, paused=action == "pause"), EN)
        elif action == "begin" and segment:
            late.append(segment)
        elif action == "finish" and late:
            rig.transcript.translate(source := late.pop(pick % len(late)), f"<{source.source}>")
        elif action == "consider" and rig.pending:
            rig.gate.consider(rig.pending.pop(list(rig.pending)[pick % len(rig.pending)]))
        elif segment:
            by_hand(action, segment, index, pick)
            continue
        assert all(rig.transcript[number].text(side) == text for (number, side), text in persons.items())
    rig.segmenter.hear(Heard("en", tail, paused=True), EN)
    for segment in rig.transcript.segments():
        rig.transcript.translate(segment, f"<{segment.source}>")
    rig.settle()
    return spoken


def act(rig, action, segment, index, pick):
    desk = rig.desk
    with suppress(WorkstationError):
        {
            "source": lambda: desk.correct(segment.id, "source", f"{desk.open(segment.id).source} s{index}"),
            "target": lambda: desk.correct(segment.id, "target", f"t{index} u{index}"),
            "delete": lambda: desk.set_deleted(segment.id, True),
            "restore": lambda: desk.set_deleted(segment.id, False),
            "insert": lambda: desk.insert(segment.id, f"i{index}", EN),
            "split": lambda: desk.split(segment.id, "source", max(0, segment.source.find(" "))),
            "merge": lambda: desk.merge(segment.id),
            "undo": desk.undo,
            "redo": desk.redo,
            "release": rig.gate.release,
            "mode": lambda: rig.gate.set_mode(("automatic", "delayed", "manual")[pick % 3]),
        }.get(action, lambda: None)()


STEPS = st.lists(st.tuples(st.sampled_from(ACTIONS), st.integers(0, 9)), min_size=8, max_size=45)


@settings(max_examples=200)
@given(STEPS)
def test_in_any_interleaving_no_word_is_lost_and_the_audience_ends_with_the_transcript(unscreened, steps):
    rig = Rig(unscreened())
    spoken = play(rig, steps, lambda *step: act(rig, *step))
    segments = rig.transcript.segments()
    words = [word for segment in segments for word in segment.source.lower().split()]
    assert [word for word in words if word.startswith("w")] == spoken
    assert all(s.target_final and (s.target_edited or s.target == f"<{s.source}>") for s in segments)
    rig.gate.set_mode("automatic")
    assert rig.captions() == [target for _, target in rig.texts()]
    assert {n: text for n, text in rig.voiced.items() if text} == {
        s.id: s.target for s in segments if s.is_kept and s.target
    }


@settings(max_examples=200)
@given(STEPS)
def test_by_hand_no_word_reaches_the_audience_before_its_release(unscreened, steps):
    rig, allowed = Rig(unscreened()), set()
    rig.gate.set_mode("manual")

    def by_hand(action, *rest):
        before = {segment.id for segment in rig.transcript.segments() if segment.released}
        act(rig, action if action != "mode" else "release", *rest)
        for segment in rig.transcript.segments() if action in ("release", "mode") else ():
            if segment.released and segment.id not in before:
                allowed.update(segment.source.lower().split())

    def check(caption):
        assert {word for word in caption.source.lower().split() if word[0] in "wi"} <= allowed

    rig.stage.follow(check)
    play(rig, steps, by_hand)
    assert all(rig.transcript[number].released for number, text in rig.voiced.items() if text)


@settings(max_examples=12)
@given(STEPS)
def test_the_store_ends_with_the_transcript(unscreened, shared_library, steps):
    rig, session = Rig(unscreened()), live.LiveSession(shared_library, live.create(shared_library, "t", None), float)
    rig.transcript.follow(lambda old, new: session.follow(old, new, rig.transcript.action))
    play(rig, steps, lambda *step: act(rig, *step))
    stored, shown = shared_library.segments(session.id), rig.transcript.segments()
    assert not session.trouble
    for field in ("id", "source", "target", "deleted", "source_edited", "target_edited"):
        assert [getattr(s, field) for s in stored] == [getattr(s, field) for s in shown]


def test_a_live_edit_keeps_the_machines_words_and_leaves_a_revision(rig, library):
    session = live.LiveSession(library, live.create(library, "t", None), float)
    rig.transcript.follow(lambda old, new: session.follow(old, new, rig.transcript.action))
    rig.desk.correct(rig.say("Rates fell.", "利率下降。"), "source", "Rates rose.")
    (row,), (revision,) = (library.records(table, session.id) for table in (schema.segments, schema.revisions))
    assert (row["machine_source"], row["human_source"]) == ("Rates fell.", "Rates rose.")
    assert (revision["action"], revision["before"], revision["after"]) == ("edit", "Rates fell.", "Rates rose.")


def test_a_translation_that_comes_after_stop_leaves_another_programs_edit(rig, library):
    session = live.LiveSession(library, live.create(library, "t", None), float)
    rig.transcript.follow(lambda old, new: session.follow(old, new, rig.transcript.action))
    segment = rig.desk.correct(rig.say("Rates fell.", "利率下降。"), "source", "Rates rose.")
    session.finish()
    Review(library, session.id).edit(segment.id, target="利率上调。")
    rig.transcript.translate(segment, "利率上升。")
    (stored,) = library.segments(session.id)
    assert (stored.target, stored.machine_target) == ("利率上调。", "利率上升。")


@pytest.fixture(scope="module")
def shared_library(tmp_path_factory):
    from workstation.store.database import Database
    from workstation.store.library import Library

    yield (library := Library(Database(tmp_path_factory.mktemp("store"))))
    library.close()


@pytest.fixture(scope="module")
def unscreened():
    """Stages whose safety check passes everything, as these thousands of made-up words have no meaning to check."""
    from types import SimpleNamespace

    from workstation.live.stage import Stage

    class Unscreened(Stage):
        screen = SimpleNamespace(check=lambda *_: None)

    return Unscreened
