import io
import re

import pytest
import sentencepiece

from tests.support.sounds import spoken
from workstation.glossary.matching import Terms
from workstation.live.corrections import Corrections
from workstation.live.policy import PolicyTuning, TranslationPolicy
from workstation.live.segmenter import Segmenter
from workstation.recognition.protocol import Heard
from workstation.text.languages import Direction
from workstation.transcript.transcript import Transcript
from workstation.transcript.words import Word
from workstation.translation import engine, translator
from workstation.translation.protocol import Translation

ZH, EN = Direction("zh", "en"), Direction("en", "zh")


@pytest.fixture(scope="module")
def starter():
    return {way: translator.Translator(translator.choose(way, "starter"), way) for way in (ZH, EN)}


@pytest.mark.parametrize(
    ("way", "text", "parts"),
    [
        (ZH, "這個城市有两千万人。", ["city", "20 million"]),
        (ZH, "请访问www.example.org下载X200的文件。", ["www.example.org", "X200", "download"]),
        (ZH, "我喜欢音乐。你住在哪里？他是一名医生。", ["music", "Where", "doctor", "?"]),
        (EN, "The company has 350 million users.", ["公司", "3.5亿", "。"]),
        (EN, "Type <n1> in the box.", ["<n1>"]),
        (EN, "2,500", ["2,500"]),
        (EN, "3", ["3"]),
    ],
)
def test_the_starter_translates_and_keeps_rare_items(starter, way, text, parts):
    (result,) = starter[way].lines([text])
    assert [part for part in parts if part not in result.text] == []
    assert not result.flags


def test_characters_that_a_model_spells_in_bytes_are_put_together():
    model = io.BytesIO()
    options = {"vocab_size": 300, "hard_vocab_limit": False, "byte_fallback": True, "minloglevel": 2}
    sentencepiece.SentencePieceTrainer.train(sentence_iterator=iter(["a b c"]), model_writer=model, **options)
    tokenizer = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    assert engine.text_of([*tokenizer.encode("a 鲍", out_type=str), "▁new"], tokenizer) == " a 鲍 new"


def test_a_long_input_loses_no_part(starter):
    line = "".join(f"房间里有{number}本书，" for number in range(101, 131))
    (result,) = starter[ZH].lines([line])
    assert all(str(number) in result.text or f"{number} is missing" in result.flags for number in range(101, 131))


def test_names_with_a_score_do_not_loop(starter):
    (result,) = starter[ZH].lines(["马龙4比2樊振东"])
    assert not re.search(r"(\b\w+\b.*?)\1\1", result.text)


def answering(monkeypatch, model, first, retry):
    monkeypatch.setattr(
        model._engine, "decode", lambda *given: [[engine.Hypothesis(retry if given[3].no_repeats else first, 0)]]
    )


def test_a_loop_is_retried_or_else_cut_and_flagged(starter, monkeypatch):
    loop = "He beat Fan Fan Fan Fan Fan today"
    answering(monkeypatch, starter[ZH], loop, "He beat Fan today")
    assert starter[ZH].lines(["他今天赢了樊"]) == [Translation("He beat Fan today")]
    answering(monkeypatch, starter[ZH], loop, loop)
    assert starter[ZH].lines(["他今天赢了樊"]) == [Translation("He beat Fan today", ("repetition was cut",))]


def test_a_lost_number_is_flagged(starter, monkeypatch):
    answering(monkeypatch, starter[ZH], "It costs money", "It costs a lot")
    assert starter[ZH].lines(["价格是两千万"])[0].flags == ("20 million is missing",)


def test_the_runners_up_are_distinct_and_keep_the_numbers(starter):
    text = "我们公司去年有两千万用户。"
    (result,), (options,) = starter[ZH].lines([text]), starter[ZH].options([text])
    assert result.alternatives
    assert [result.text, *result.alternatives] == [option.text for option in options[:4]]
    assert len({option.text for option in options}) == len(options)
    assert all("20 million" in option.text and option.text.endswith(".") for option in options)
    assert -3 < result.score < 0


def test_more_tokens_than_the_model_has_positions_do_no_harm(starter):
    assert starter[EN].draft("qzx vjk wqp " * 60).text


def test_a_clause_goes_on_from_the_one_before(starter):
    result = starter[ZH].clause("我们就待在家里。", [("如果明天下雨，", "If it rains tomorrow,")])
    assert result.text.startswith("we")
    assert "rain" not in result.text


def said_live(model, text):
    """The final segments, and the previews."""
    words, transcript, shown = spoken(*[f" {word}" for word in text.split()]), Transcript(), []
    segmenter = Segmenter(transcript)
    live = TranslationPolicy(segmenter, model, Corrections(transcript), PolicyTuning())
    transcript.follow(lambda change: change.new.target_final or shown.append(change.new.target))
    for at in range(len(words)):
        segmenter.hear(Heard(EN, words[at : at + 1], words[at + 1 : at + 4], paused=at == len(words) - 1))
        for segment in transcript.segments():
            if not transcript[segment.id].target_final:
                live.update(transcript[segment.id], Terms())
    return transcript.segments(), shown


def test_previews_show_and_a_sentence_without_commas_closes_in_parts(starter):
    text = "The students went to the library and they read many books but the teacher stayed at home."
    segments, shown = said_live(starter[EN], text)
    assert any(shown)
    assert len(segments) > 1
    assert " ".join(segment.source for segment in segments) == text
    assert all(word in "".join(segment.target for segment in segments) for word in ("学生", "图书馆", "老师"))


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Last year our company grew by 25% and we opened three new offices.", "25%"),
        ("The new factory was built for 350 million dollars in the north of the country.", "3.5亿"),
    ],
)
def test_a_clause_that_closes_early_takes_no_number_from_the_next(starter, text, number):
    segments, _ = said_live(starter[EN], text)
    assert "|".join(segment.target for segment in segments).count(number) == 1


@pytest.mark.parametrize(("seconds", "shown"), [(0.5, ""), (0.9, "我们")])
def test_the_first_word_shows_without_waiting_for_a_second_draft(starter, seconds, shown):
    model, transcript = starter[EN], Transcript()
    segmenter = Segmenter(transcript)
    words = [Word(" We", 0, 0.2), Word(" need", 0.2, 0.4), Word(" water", 0.4, seconds)]
    segmenter.hear(Heard(EN, [], words))
    TranslationPolicy(segmenter, model, Corrections(transcript), PolicyTuning()).update(
        transcript.segments()[0], Terms()
    )
    assert transcript.segments()[0].target == shown
