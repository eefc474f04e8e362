import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.sounds import spoken
from workstation.live.segmenter import Segmenter
from workstation.recognition import cleanup
from workstation.recognition.whisper.rejection import is_hallucinated
from workstation.text import languages
from workstation.transcript.transcript import Transcript


@pytest.mark.parametrize(
    ("code", "heard", "written"),
    [
        ("zh", "我們開始,好嗎?", "我们开始，好吗？"),
        ("zh", "他看著那本著名的书.", "他看着那本著名的书。"),
        ("zh", "嗯,今天 呃,我们谈3.5%和1,200元", "今天，我们谈3.5%和1,200元"),
        ("zh", "到了2019,2020年", "到了2019，2020年"),
        ("zh", "用 Red Hat 系统", "用Red Hat系统"),
        ("en", " Um, so i think, uh, it works.", "So I think, it works."),
        ("en", " The umbrella, um.", "The umbrella."),
        ("en", " It is 5 mm, uh-huh.", "It is 5 mm, uh-huh."),
        ("en", " iPhone sales rose.", "iPhone sales rose."),
    ],
)
def test_clean_up(code, heard, written):
    assert cleanup.clean(spoken(heard), code, "simplified", True) == written


def test_the_script_is_the_users_choice():
    assert cleanup.clean(spoken("我们開始会议"), "zh", "traditional", True) == "我們開始會議"


@pytest.mark.parametrize(
    ("code", "words", "count"),
    [
        ("en", (" Yes.", " We"), 1),
        ("en", (" Ask", " Dr.", " Li", " in", " the", " U.S.", " now"), 0),
        ("en", (" Well,", " it", " may"), 0),
        ("en", (" If", " it", " rains,", " we"), 3),
        ("zh", ("如果", "明天", "下雨", " 我们"), 3),
    ],
)
def test_clause_breaks(code, words, count):
    assert Segmenter(Transcript()).first_break(spoken(*words), code) == count


@pytest.mark.parametrize(("code", "word"), [("zh", "会议"), ("en", " word")])
def test_speech_without_punctuation_closes_on_length(code, word):
    assert 0 < Segmenter(Transcript()).first_break(spoken(*[word] * 40), code) <= 24


@pytest.mark.parametrize(
    ("code", "words", "cuts"),
    [
        ("zh", ("所有", "公司", "的", "利润", "达到", "两千", "万", "美元"), [4]),
        ("en", (" The", " new", " plan", " is", " to", " spend", " 20", " to", " 30", " million"), [3]),
    ],
)
def test_a_clause_may_close_only_between_phrases(code, words, cuts):
    assert cleanup.possible_breaks(spoken(*words), code) == cuts


@pytest.mark.parametrize(
    ("text", "no_speech", "invented"),
    [
        ("字幕由社区提供", 0.5, True),
        (" Please subscribe.", 0.5, True),
        (" Please subscribe.", 0.01, False),
        ("…", 0, True),
    ],
)
def test_subtitle_credits_go_unless_really_said(text, no_speech, invented):
    assert is_hallucinated(spoken(text), no_speech, voiced_s=1) == invented


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        (
            "en",
            'Mr. Li paid 3.5 dollars. "Why?" He left.',
            ["Mr. Li paid 3.5 dollars.", '"Why?"', "He left."],
        ),
        ("zh", "他说：“好。”真的吗?是的", ["他说：“好。”", "真的吗?", "是的"]),
    ],
)
def test_sentences(code, text, expected):
    assert languages.sentences(text, code) == expected


@given(st.text('ab A.?!。”"中 3'), st.sampled_from(["zh", "en", "fr"]))
def test_splitting_sentences_loses_nothing(text, code):
    assert "".join(languages.sentences(text, code)).replace(" ", "") == text.replace(" ", "")
