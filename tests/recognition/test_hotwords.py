import math
from functools import cache

import numpy as np
import pytest
import soxr
from piper import PiperVoice, SynthesisConfig

from workstation.audio import RATE, silence
from workstation.glossary.entry import Entry
from workstation.recognition import sounds
from workstation.recognition.hotwords import Hotwords
from workstation.recognition.lexicon import Lexicon, Likeness
from workstation.recognition.protocol import Conditions, Effort
from workstation.recognition.whisper.head_start import head_start
from workstation.recognition.whisper.model import Branch, Request
from workstation.recognition.whisper.stream import WhisperRecognizer
from workstation.speech import VOICE_RATE
from workstation.text.languages import Direction
from workstation.transcript.words import Word, text_of


@pytest.fixture(scope="module")
def hear(engines, whisper, models):
    piper = PiperVoice.load(models["piper-ljspeech"].folder / "voice.onnx")

    @cache
    def speech(text, code):
        if code == "zh":
            samples, rate = engines.voice(code).say(text, 1).samples, VOICE_RATE
        else:  # without its randomness, so that every run hears the same
            (chunk,) = piper.synthesize(text, SynthesisConfig(noise_scale=0, noise_w_scale=0))
            samples, rate = chunk.audio_float_array, chunk.sample_rate
        return np.concatenate([soxr.resample(samples, rate, RATE), silence(1.5)])

    def heard(text, code, *entries, previews=False):
        stream = WhisperRecognizer(whisper).stream(direction := Direction.chosen(code))
        effort = Effort.PREVIEWS if previews else Effort.BEST_FINALS
        conditions = Conditions(direction, effort=effort, hotwords=Hotwords(entries))
        blocks = np.array_split(speech(text, code), 12 if previews else 1)
        return text_of(word for block in blocks for report in stream.push(block, conditions) for word in report.settled)

    return heard


@pytest.mark.parametrize(
    ("code", "first", "second"),
    [
        ("zh", "期权", "齐全"),
        ("zh", "知识", "姿势"),
        ("zh", "牛奶", "刘来"),
        ("zh", "英镑", "阴棒"),
        ("zh", "8世", "八式"),
        ("en", "Phillips", "fillips"),
        ("en", "Knight", "nite"),
        ("en", "Henry VIII", "Henry the eighth"),
        ("en", "Zoë Cox", "zoe-cocks"),
    ],
)
def test_what_sounds_alike_has_one_key(code, first, second):
    one, other, unlike = sounds.keys([first, second, "蘑菇" if code == "zh" else "garden"], code)
    assert one == other != unlike


def test_a_term_is_found_by_its_own_reading_and_waited_for_when_cut_short():
    lexicon = Lexicon([Entry("招商银行"), Entry("碳边境调节机制")], "zh")
    assert [(f.start, f.end, f.spelling) for f in lexicon.near("在招商银杭开户", 9) if f.share == 1] == [
        (1, 5, "招商银行")
    ]
    assert lexicon.begun("欧盟的探边境调节", 6) == 3
    assert lexicon.begun("欧盟的探边境调节机制很好", 6) is None


@pytest.mark.parametrize("previews", [False, True])
@pytest.mark.parametrize(
    ("code", "sentence", "term"),
    [
        ("zh", "医生开了{}，每天两次。", "阿莫西林克拉维酸"),
        ("en", "We asked {} to lead the new team.", "Siobhan Kowalczyk"),
    ],
)
def test_a_rare_term_is_heard_only_with_the_list(hear, code, sentence, term, previews):
    said = sentence.format(term if code == "zh" else "Shivawn Kovalchick")
    entry = Entry(**{code: term}, sounds_like=("Shivawn Kovalchick",) * (code == "en"))
    assert term not in hear(said, code)
    assert term in hear(said, code, entry, previews=previews)


@pytest.mark.parametrize(
    ("code", "said", "terms"),
    [
        ("zh", "我们的设备非常齐全，这个时间也很合适。", ["期权", "实践", "核实", "舍贝"]),
        ("en", "The economy is stable and the weather is cold.", ["autonomy", "staple", "Wether", "coal"]),
        ("en", "Our sales rose in the third quarter of 2019.", ["fourth quarter", "third quarter of 2018", "sails"]),
    ],
)
def test_ordinary_words_and_numbers_stay(hear, code, said, terms):
    assert hear(said, code, *(Entry(**{code: term}) for term in terms)) == hear(said, code)


@pytest.mark.parametrize(
    ("code", "heard", "term"),
    [
        ("en", "pulmonary hypertension", "pulmonary hypotension"),
        ("en", "symptomatic transmission", "asymptomatic transmission"),
        ("en", "fifteen-year treasury bond", "fifty-year treasury bond"),
        ("en", "Basel 2 capital accord", "Basel 3 capital accord"),
        ("zh", "出口卖方信贷", "出口买方信贷"),
        ("zh", "四年期国债收益率", "十年期国债收益率"),
        ("zh", "系统性金融风险", "非系统性金融风险"),
    ],
)
def test_however_doubtful_a_word_never_becomes_its_opposite_or_another_number(code, heard, term):
    def chance(spelling):
        return head_start(Likeness(0, len(heard), spelling, 0.9, 1, False), heard, [Word(heard, 0, 1, 0.1)], 9, code, 1)

    assert chance(term) is None
    assert chance(heard[:-1] + "x")


def test_an_entry_that_is_not_for_recognition_or_this_direction_changes_nothing(hear):
    said, entry = "We like the summer here.", Entry(en="Samoa", sounds_like=("summer",))
    assert "Samoa" in hear(said, "en", entry)
    assert "summer" in hear(said, "en", entry._replace(uses=("cues",)), entry._replace(direction="zh-en"))


def test_branches_are_scored_as_the_hypothesis_was(whisper, talk):
    found = whisper.recognize(Request(talk["en"][: 4 * RATE], ("en",)))
    ids = [token.id for token in found.tokens]
    wrong, same = found.rescore([Branch(1, ids[4:6]), Branch(2, ids[2:5])])
    assert same == pytest.approx([math.log(token.probability) for token in found.tokens[2:5]], abs=0.15)
    assert sum(wrong) < sum(same) - 5
