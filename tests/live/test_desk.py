import re
from contextlib import suppress
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.meetings import EN, Rig
from workstation.base.errors import WorkstationError
from workstation.live.corrections import Corrections
from workstation.live.stage import Stage
from workstation.text import wording
from workstation.transcript.segments import SIDES


def test_a_source_edit_is_translated_again_and_a_late_result_is_dropped(rig):
    rig.hear(rig.words("Rates fell."), paused=True)
    rig.translator.meanwhile = lambda: rig.desk.correct(1, "source", "Rates rose.")
    rig.workers["translate"].step()
    assert not rig.transcript[1].target_final
    assert (rig.texts(), rig.captions()) == ([("Rates rose.", "<Rates rose.>")], ["<Rates rose.>"])


def test_beside_a_persons_translation_a_new_one_is_only_offered(rig):
    number = rig.say("Rates fell.", "利率下降。")
    rig.translator.script["Rates rose."] = "利率上升。"
    rig.desk.correct(number, "target", "降息了。")
    rig.desk.correct(number, "source", "Rates rose.")
    rig.settle()
    assert (rig.transcript[number].target, rig.transcript[number].offered_target) == ("降息了。", "利率上升。")
    assert rig.desk.take_alternative(number).target == "利率上升。"
    assert rig.desk.take_alternative(number).target == "降息了。"


@pytest.mark.parametrize(
    "heard_later", ["we raised the rate", "we razed the rates", "we raised a", "we erase the rate"]
)
def test_editing_a_growing_segment_keeps_what_is_said_next(rig, heard_later):
    shown = rig.words("we raised the rate")
    rig.hear(shown[:1], shown[1:])
    rig.desk.correct(rig.desk.open(1).id, "source", "We cut the rate")
    again = [replace(old, text=f" {new}") for old, new in zip(shown, heard_later.split(), strict=False)]
    rest = rig.words("by ten points.")
    rig.hear([], again[1:] + rest[:1])
    assert [source for source, _ in rig.texts()] == ["We cut the rate", "by"]
    rig.hear(again[1:] + rest, paused=True)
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


def test_the_second_part_of_a_split_goes_on_from_the_first_parts_new_translation(rig):
    rig.desk.split(rig.say("We talk about our plans."), "source", len("We talk about"))
    rig.settle()
    assert rig.translator.contexts["our plans."] == [("We talk about", "<We talk about>")]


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
    *(
        "hear",
        "hear",
        "pause",
        "translate",
        "translate",
        "overtake",
        "check",
        "check",
        "speak",
        "save",
        "release",
        "mode",
    ),
    *("source", "target", "delete", "restore", "insert", "split", "merge", "undo", "redo"),
]
WORKERS = {"translate": ["translate"], "check": ["release"], "speak": ["synthesize", "play"], "save": ["save"]}


def play(rig, steps, by_hand):
    """Any interleaving of speech, edits and the workers' jobs. Returns the words that were spoken."""
    remaining, unsettled, spoken = list(enumerate(steps)), [], []

    def next_step(translator_is_busy=False):
        index, (action, pick) = remaining.pop(0)
        segments = rig.transcript.segments()
        edited = {(s.id, side): s.text(side) for s in segments for side in SIDES if s.is_edited(side)}
        if action in ("hear", "pause"):
            settled, unsettled[:] = unsettled[:], rig.words(f"w{index}a w{index}b") if action == "hear" else []
            spoken.extend(word.text.strip() for word in unsettled)
            rig.hear(settled, unsettled, paused=action == "pause")
        elif action in ("translate", "overtake") and translator_is_busy:
            return
        elif action == "overtake":  # the next steps happen while the translator works
            rig.translator.meanwhile = lambda: [next_step(True) for _ in range(min(pick, len(remaining)))]
            rig.workers["translate"].step()
            rig.translator.meanwhile = lambda: None
            return
        elif action in WORKERS:
            for name in WORKERS[action]:
                rig.workers[name].step(pick)
        else:
            if segments:
                by_hand(action, segments[pick % len(segments)], index, pick)
            return
        assert all(rig.transcript[number].text(side) == text for (number, side), text in edited.items())

    while remaining:
        next_step()
    rig.hear(unsettled, paused=True)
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
            "release": rig.meeting.release,
            "mode": lambda: rig.meeting.set_release(("automatic", "delayed", "manual")[pick % 3], 3),
        }.get(action, lambda: None)()


STEPS = st.lists(st.tuples(st.sampled_from(ACTIONS), st.integers(0, 9)), min_size=8, max_size=45)


class UncheckedStage(Stage):
    """Its safety check passes everything, as these thousands of made-up words have no meaning to check."""

    safety_check = SimpleNamespace(check=lambda *_: None)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(STEPS)
def test_in_any_interleaving_no_word_is_lost_and_audience_and_store_end_with_the_transcript(library, steps):
    with Rig(library, UncheckedStage()) as rig:
        spoken = play(rig, steps, lambda *step: act(rig, *step))
        segments = rig.transcript.segments()
        words = [word for segment in segments for word in segment.source.lower().split()]
        assert [word for word in words if word.startswith("w")] == spoken
        assert all(s.target_final and (s.target_edited or s.target == f"<{s.source}>") for s in segments)
        rig.meeting.set_release("automatic", 3)
        assert rig.captions() == [target for _, target in rig.texts()]
    stored = library.segments(rig.session_id)
    for field in ("id", "source", "target", "deleted", "source_edited", "target_edited"):
        assert [getattr(s, field) for s in stored] == [getattr(s, field) for s in segments]


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(STEPS)
def test_by_hand_no_word_reaches_the_audience_before_its_release(library, steps):
    allowed = set()

    def by_hand(action, *rest):
        before = {segment.id for segment in rig.transcript.segments() if segment.released}
        act(rig, action if action != "mode" else "release", *rest)
        for segment in rig.transcript.segments() if action in ("release", "mode") else ():
            if segment.released and segment.id not in before:
                allowed.update(segment.source.lower().split())

    def check(text):
        assert set(re.findall(r"[wi]\d+[ab]?", text.lower())) <= allowed

    with Rig(library, UncheckedStage()) as rig:
        rig.meeting.set_release("manual", 3)
        rig.stage.follow(lambda caption: check(caption.source))
        rig.stage.listen(lambda utterance: check(utterance.piece.text if utterance else ""))
        play(rig, steps, by_hand)
