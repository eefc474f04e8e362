from collections import defaultdict

import pytest

from tests.support.meetings import Rig
from workstation.base.errors import WorkstationError
from workstation.safety.lists import Lists
from workstation.store.review import Review


@pytest.fixture(autouse=True)
def block_list(home):
    Lists(block=("project falcon",)).save()


def preview(rig, text, translation):
    rig.translator.script = defaultdict(lambda: translation)
    rig.hear(unsettled=rig.words(text))
    rig.settle()


def test_previews_show_only_in_automatic_mode(rig):
    preview(rig, "good morning", "早上")
    assert rig.captions() == ["早上"]
    rig.meeting.set_release("manual", 3)
    assert rig.captions() == []


def test_a_countdown_stands_still_during_an_edit_and_later_segments_keep_their_turn(rig):
    rig.meeting.set_release("delayed", 3)
    first, _ = rig.say("One apple.", "一"), rig.say("Two apples.", "二")
    rig.wait(2)
    rig.meeting.begin_editing(first)
    rig.wait(60)
    assert (rig.captions(), rig.meeting.snapshot().waiting[first], rig.said) == ([], 1, [])
    rig.desk.correct(first, "target", "壹")
    rig.meeting.end_editing()
    rig.wait(0.5)
    assert rig.captions() == []
    rig.wait(0.5)
    assert rig.captions() == rig.said == ["壹", "二"]


def test_by_hand_the_oldest_goes_first_and_a_deletion_takes_it_back(rig):
    rig.meeting.set_release("manual", 3)
    first, _ = rig.say("One apple.", "一"), rig.say("Two apples.", "二")
    rig.wait(60)
    assert rig.meeting.release() == 1
    assert rig.captions() == ["一"]
    rig.desk.set_deleted(first, True)
    assert (rig.captions(), rig.said) == ([], ["一"])


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("We began Project Falcon.", "我们开始了。"),
        ("Call me.", "我的手机号是13812345678。"),
        ("You are here.", "你们这群人都该去死。"),
    ],
)
def test_what_is_flagged_on_either_side_is_held_until_a_person_lets_it_through(rig, source, target):
    number = rig.say(source, target)
    assert (rig.captions(), rig.said, rig.texts()) == (["withheld"], [], [(source, target)])
    assert rig.transcript[number].held
    assert not any(caption.target for caption in rig.shown)
    rig.meeting.let_through(number)
    assert (rig.captions(), "".join(rig.said)) == ([target], target)
    rig.desk.correct(number, "target", "Project Falcon")
    assert rig.captions() == ["withheld"]


def test_a_preview_shows_neither_listed_words_nor_the_start_of_a_long_number(rig):
    preview(rig, "about project falcon", "关于")
    assert rig.captions() == ["withheld"]
    preview(rig, "ring 138 1234 56", "打138123456")
    rig.settle()
    assert not any("1234" in caption.source + caption.target for caption in rig.shown)


@pytest.mark.parametrize("start", ["my mobile number one hundred and eighty eight twelve", "call me on one three"])
def test_a_preview_stops_at_an_announced_number_that_is_written_in_words(rig, start):
    preview(rig, start, "打一三")
    assert not any("one" in caption.source.split() for caption in rig.shown)
    preview(rig, "mobile sales are our number one aim", "移动销售")
    assert rig.shown[-1].source == "Mobile sales are our number one aim"


@pytest.mark.parametrize(
    "parts",
    [
        ("Her phone number is 138.", "0013.", "8000."),
        ("Her phone number is.", "one three eight.", "0013 8000."),
        ("Write this down.", "138.", "1234.", "5678."),
    ],
)
def test_a_number_said_with_pauses_does_not_go_out_whole(rig, parts):
    for part in (*parts, "Rates fell by 25 basis points."):
        rig.say(part, part)
    assert rig.captions()[-2:] == ["withheld", "Rates fell by 25 basis points."]


def test_blanking_takes_the_captions_away_and_what_was_said_meanwhile_stays_away(rig):
    rig.say("One apple.", "一")
    rig.stage.set_blank(True)
    rig.say("Two apples.", "二")
    assert (rig.captions(), rig.shown[-1].is_gone) == ([], True)
    rig.stage.set_blank(False)
    rig.say("Three apples.", "三")
    assert rig.captions() == ["三"]


def test_only_what_is_released_is_said_again_and_only_with_the_voice_on(rig):
    number = rig.say("One apple.", "一")
    rig.meeting.say_again(number)
    rig.meeting.set_release("manual", 3)
    with pytest.raises(WorkstationError, match="released"):
        rig.meeting.say_again(rig.say("Two apples.", "二"))
    assert rig.said == ["一", "一"]
    rig.meeting.set_muted(True)
    with pytest.raises(WorkstationError, match="voice is off"):
        rig.meeting.say_again(number)


def test_what_had_no_audience_is_checked_before_it_is_said_again(library):
    with Rig(library, watched=False) as rig:
        rig.meeting.set_muted(True)
        listed, harmless = rig.say("We began Project Falcon.", "我们开始了。"), rig.say("One apple.", "一")
        rig.meeting.set_muted(False)
        for number in (listed, harmless):
            rig.meeting.say_again(number)
        rig.settle()
        assert (rig.said, bool(rig.transcript[listed].held)) == (["一"], True)


@pytest.mark.parametrize(
    "edit",
    [
        lambda desk: desk.split(2, "source", 9),
        lambda desk: desk.merge(1),
        lambda desk: (desk.set_deleted(2, True), desk.undo()),
        lambda desk: desk.correct(2, "source", "Three pears."),
    ],
)
def test_editing_what_was_said_while_muted_does_not_speak_it(rig, edit):
    rig.say("One apple.", "一")
    rig.meeting.set_muted(True)
    rig.say("Two pears and a plum.")
    rig.meeting.set_muted(False)
    edit(rig.desk)
    rig.settle()
    assert rig.said == ["一"]


def test_a_hold_is_stored_and_stays_until_a_person_decides(library):
    with Rig(library, watched=False) as rig:
        first, second, third = (rig.say(f"Ring me on 138 1234 567{n} today.") for n in range(3))
        rig.meeting.let_through(first)
        rig.meeting.set_output(None)  # with no audience, an edit still does not lift it unchecked
        rig.desk.correct(second, "source", "Ring me on 138 1234 5671 soon.")
    assert [bool(segment.held) for segment in library.segments(1)] == [False, True, True]
    review = Review(library, 1)
    review.mark_checked([third])
    review.merge(first)
    assert [bool(segment.held) for segment in library.segments(1)] == [True, False]
