from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from tests.support.sounds import spoken
from workstation.live.segmenter import Segmenter
from workstation.recognition.protocol import Heard
from workstation.text.languages import Direction
from workstation.transcript.flags import NOT_RECOGNIZED
from workstation.transcript.segments import UNRECOGNIZED
from workstation.transcript.transcript import Transcript
from workstation.transcript.words import Word

EN = Direction("en", "zh")


def test_a_long_sentence_closes_clause_by_clause():
    segmenter = Segmenter(transcript := Transcript())
    words = spoken(" If", " it", " rains,", " we", " stay", " in.")
    segmenter.hear(Heard(EN, words[:4], words[4:]))
    first, second = transcript.segments()
    assert (first.source, first.source_final) == ("If it rains,", True)
    assert (second.source, second.settled_length, second.source_final) == ("we stay in", 2, False)
    assert transcript.sentence_before(second, 3) == [first]


def test_a_stale_translation_is_dropped():
    segmenter = Segmenter(transcript := Transcript())
    words = spoken(" Good", " morning.")
    segmenter.hear(Heard(EN, [], words[:1]))
    stale = transcript[1]
    segmenter.hear(Heard(EN, words, paused=True))
    transcript.put_translation(stale, "好")
    assert transcript[1].target == ""
    transcript.put_translation(transcript[1], "早上好。")
    assert (transcript[1].target, transcript[1].target_final) == ("早上好。", True)


def test_a_preview_that_was_noise_is_withdrawn():
    segmenter = Segmenter(transcript := Transcript())
    segmenter.hear(Heard(EN, [], spoken(" Thanks")))
    segmenter.hear(Heard(EN, paused=True))
    assert transcript[1].source_final
    assert transcript.segments() == []


@given(st.lists(st.tuples(st.lists(st.sampled_from(["", "", "", ",", "."]), max_size=4), st.integers(0, 3))))
def test_settled_words_end_up_once_and_in_order_and_finals_never_change(steps):
    segmenter, said = Segmenter(transcript := Transcript()), []

    def check(change):
        old, new, _ = change
        assert not (old and old.source_final) or (old.source, old.end_s) == (new.source, new.end_s)

    transcript.follow(check)
    for marks, action in steps:
        words = [Word(f" w{i}{mark}", i / 2, i / 2 + 0.4) for i, mark in enumerate(marks, len(said))]
        said += words
        tail = [] if action == 0 else [Word(" maybe", len(said) / 2, len(said) / 2)]
        segmenter.hear(Heard(EN, words, tail, paused=action == 0))
        if action == 1 and (last := transcript.segments()[-1]).settled_words:
            segmenter.close_early(last.id, 1)
    segmenter.hear(Heard(EN, paused=True))
    assert [word for segment in transcript.segments() for word in segment.words] == said
    assert all(segment.source_final for segment in transcript.segments())


def test_unrecognized_speech_is_a_flagged_segment_that_a_person_can_fill_in(rig, library):
    words = rig.words("We met and mumble went home.")
    rig.hear([*words[:3], replace(words[3], text=UNRECOGNIZED), *words[4:]], paused=True)
    assert rig.texts() == [("We met and", "<We met and>"), (UNRECOGNIZED, UNRECOGNIZED), ("Went home.", "<Went home.>")]
    mark = library.segments(1)[1]
    assert (mark.flags, mark.start_s, mark.end_s, rig.said) == (
        (NOT_RECOGNIZED,),
        1.5,
        1.9,
        ["<We met and>", "<Went home.>"],
    )
    rig.desk.correct(mark.id, "source", "Then we")
    assert (rig.texts()[1], rig.transcript[mark.id].flags) == (("Then we", "<Then we>"), ())
