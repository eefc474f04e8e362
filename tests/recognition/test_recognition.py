from dataclasses import replace
from itertools import groupby

import numpy as np
import pytest
import soxr

from tests.support import sounds
from workstation.audio import RATE, silence
from workstation.live.overload import OverloadControl, OverloadTuning
from workstation.recognition import choice
from workstation.recognition.protocol import Conditions, Effort
from workstation.recognition.whisper.cuda import CudaWhisper
from workstation.recognition.whisper.model import Branch, Request, Token, without_loop
from workstation.recognition.whisper.stream import WhisperStream
from workstation.recognition.whisper.tokens import words_from_tokens
from workstation.recognition.whisper.tuning import StreamTuning
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.transcript import words
from workstation.transcript.segments import UNRECOGNIZED


class Spy:
    """The real recognizer, with a record of its requests and a way to spoil its answers."""

    def __init__(self, whisper, spoil=lambda hypothesis: hypothesis):
        self.tokenizer, self.requests = whisper.tokenizer, []
        self._whisper, self._spoil = whisper, spoil

    def recognize(self, request):
        self.requests.append(request)
        return self._spoil(self._whisper.recognize(request))


def listen(whisper, audio, codes=("en", "zh"), previews=False, **options):
    listener = WhisperStream(whisper, direction := Direction(*codes), 0, StreamTuning())
    conditions = Conditions(direction, effort=Effort.PREVIEWS if previews else Effort.BEST_FINALS, **options)
    blocks = np.array_split(audio, max(1, len(audio) // (RATE // 2)))
    return [heard for block in blocks for heard in listener.push(block, conditions)] + list(listener.finish())


def settled(reports):
    return "".join(words.text_of(heard.settled) for heard in reports)


def test_our_graphs_agree_with_ctranslate2(whisper, models, talk):
    request = Request(talk["en"][sounds.FIRST_SENTENCE], ("zh", "en"), choose=True)
    ours = whisper.recognize(request)
    theirs = CudaWhisper(models["whisper-base"].folder, device="cpu").recognize(request)
    branch = [Branch(1, [token.id for token in ours.tokens[4:6]])]
    assert theirs.rescore(branch)[0] == pytest.approx(ours.rescore(branch)[0], abs=2.5)
    assert ours.language == theirs.language == "en"
    ours, theirs = (words_from_tokens(found.tokens, whisper.tokenizer, 0) for found in (ours, theirs))
    assert [word.text.strip(",.") for word in ours] == [word.text.strip(",.") for word in theirs]
    assert [word.start_s for word in ours[1:]] == pytest.approx([word.start_s for word in theirs[1:]], abs=0.3)


def test_a_draft_never_changes_the_answer(whisper, talk):
    request = Request(talk["en"][sounds.FIRST_SENTENCE], ("en",))
    plain = [token.id for token in whisper.recognize(request).tokens]
    for draft in (plain, plain[:3], [*plain[:2], 500, *plain[3:]], [*plain, 7, 8], [9] * 200):
        assert [token.id for token in whisper.recognize(replace(request, draft=draft)).tokens] == plain


def test_beam_search_finds_the_words_with_or_without_a_draft(whisper, talk):
    request = Request(talk["zh"][: 11 * RATE], ("zh",), beam=4)
    plain = whisper.recognize(request).tokens
    assert "公司的收入" in whisper.tokenizer.decode([token.id for token in plain])
    drafted = whisper.recognize(replace(request, draft=[token.id for token in plain[:4]] + [500] * 9)).tokens
    assert [token.id for token in drafted] == [token.id for token in plain]
    assert all(0 <= token.start_s <= token.end_s <= 11 and 0 < token.probability <= 1 for token in plain)


def test_words_appear_and_settle_before_the_sentence_ends(whisper, talk):
    reports = listen(whisper, talk["en"][: 12 * RATE], previews=True)
    assert "welcome to our annual meeting" in settled(reports)
    assert "new offices" in settled(reports)
    assert any(heard.settled and heard.unsettled for heard in reports)


@pytest.mark.parametrize("kind", ["silence", "hiss", "applause", "typing", "music"])
@pytest.mark.parametrize("codes", [("zh", "en"), ("en", "zh")])
def test_sounds_without_speech_give_no_text(whisper, kind, codes):
    reports = listen(whisper, sounds.without_speech(kind), codes, previews=True)
    assert not any(heard.settled or heard.unsettled for heard in reports)


def test_a_long_break_costs_no_recognition_and_the_next_sentence_works(whisper, talk):
    spy = Spy(whisper)
    reports = listen(spy, np.concatenate([silence(30 * 60), talk["en"][sounds.FIRST_SENTENCE]]))
    assert "annual meeting" in settled(reports)
    assert reports[0].settled[0].start_s == pytest.approx(1800.4, abs=0.3)
    assert sum(len(request.audio) for request in spy.requests) < 5 * RATE


@pytest.mark.parametrize(
    ("previews", "most_s"), [(True, StreamTuning.window_s + 4), (False, StreamTuning.longest_window_s + 0.1)]
)
def test_speech_without_pauses_takes_bounded_work_and_loses_nothing(whisper, talk, previews, most_s):
    spy, frames = Spy(whisper), talk["en"][: 19 * RATE].reshape(-1, 1600)
    text = settled(listen(spy, np.tile(frames[frames.std(1) > 0.003].ravel(), 2), previews=previews))
    assert max(len(request.audio) for request in spy.requests) <= most_s * RATE
    assert [text.count(phrase) for phrase in ("morning", "company", "future", "questions")] == [2, 2, 2, 2]


def test_speech_after_an_early_full_stop_is_not_skipped(whisper, talk):
    def stop_early(found):
        ends = [i for i, token in enumerate(found.tokens, 1) if whisper.tokenizer.decode([token.id]) == "."]
        return replace(found, tokens=found.tokens[: ends[0]] if ends else found.tokens)

    audio = np.concatenate([talk["en"][: int(3.9 * RATE)], talk["en"][int(4.55 * RATE) : 12 * RATE]])
    text = settled(listen(Spy(whisper, stop_early), audio))
    assert "meeting" in text
    assert "offices" in text


def speech_runs(audio):
    """The stretches between pauses."""
    tenths = audio[: len(audio) // 1600 * 1600].reshape(-1, 1600)
    return [np.concatenate(list(run)) for is_loud, run in groupby(tenths, lambda tenth: tenth.std() > 0.003) if is_loud]


@pytest.mark.parametrize(
    ("code", "expected"),
    [("en", ["morning", "company", "future", "questions"]), ("zh", ["大家", "公司", "未来", "问题"])],
)
@pytest.mark.parametrize(("pause_s", "speed", "previews"), [(0, 1, False), (0.2, 1.1, False), (0.35, 0.9, True)])
def test_no_sentence_is_lost_however_short_the_pauses(whisper, talk, code, expected, pause_s, speed, previews):
    runs = [soxr.resample(run, RATE * speed, RATE) for run in speech_runs(talk[code])]
    audio = np.concatenate([part for run in runs for part in (run, silence(pause_s))])
    text = languages.in_script(settled(listen(whisper, audio, Direction.chosen(code), previews)), code, "simplified")
    assert [word for word in expected if word not in text] == []


def test_a_sentence_that_whisper_jumps_over_is_recognized_apart(whisper, talk):
    def jump(found):
        is_long = found.tokens and found.tokens[-1].end_s > 9
        return replace(found, tokens=[t for t in found.tokens if not 3.4 < t.start_s < 7.5]) if is_long else found

    text = settled(listen(Spy(whisper, jump), np.concatenate(speech_runs(talk["en"]))))
    assert [text.count(word) for word in ("morning", "company", "future", "questions")] == [1, 1, 1, 1]


@pytest.mark.parametrize("previews", [False, True])
def test_speech_that_gives_no_words_is_marked_from_start_to_end(whisper, talk, previews):
    audio = np.concatenate(speech_runs(talk["en"]))
    reports = listen(Spy(whisper, lambda found: replace(found, tokens=[])), audio, previews=previews)
    marks = [word for heard in reports for word in heard.settled]
    assert {word.text for word in marks} == {UNRECOGNIZED}
    assert sum(word.end_s - word.start_s for word in marks) == pytest.approx(len(audio) / RATE, abs=1.5)


def test_only_whole_characters_are_shown(whisper):
    ids = whisper.tokenizer.encode("鲍威尔", add_special_tokens=False).ids
    assert len(ids) > 3
    for count in range(len(ids) + 1):
        found = words_from_tokens([Token(i, 0, 0, 1) for i in ids[:count]], whisper.tokenizer, 0)
        assert "鲍威尔".startswith(words.text_of(found))


def test_loops_are_cut_but_repeated_words_stay():
    assert without_loop([1, 2, *[3, 4, 5, 6] * 3]) == [1, 2, 3, 4, 5, 6]
    assert without_loop([1, 2, 2, 2]) is None


def test_automatic_mode_follows_the_speaker(whisper, talk):
    audio = np.concatenate([talk[code][sounds.FIRST_SENTENCE] for code in ("en", "zh", "en")])
    reports = listen(whisper, audio, ("zh", "en"), automatic=True)
    assert [heard.direction.source for heard in reports] == ["en", "zh", "en"]


def test_the_other_language_is_noticed(whisper, talk):
    assert listen(whisper, talk["en"][sounds.FIRST_SENTENCE], ("zh", "en"))[0].foreign


@pytest.mark.parametrize("automatic", [False, True])
def test_our_own_voice_is_left_out_but_a_person_speaking_over_it_is_not(whisper, talk, automatic):
    def heard(spoken):
        options = {"automatic": automatic, "own_speech_since": lambda since_s: spoken}
        return settled(listen(whisper, talk["en"][sounds.FIRST_SENTENCE], ("zh", "en"), **options))

    assert heard("Good morning, everyone, and welcome to our annual meeting.") == ""
    assert heard("The weather was cold and the roads were closed all week.") != ""


def test_previews_give_way_first_then_the_model_and_both_come_back():
    overload = OverloadControl(2, OverloadTuning())
    assert [overload.effort(behind_s) for behind_s in (0.1, 1, 3)] == sorted(Effort, reverse=True)
    moments = [(10, 0.1), (20, 3), (30, 8), (60, 20), (100, 0), (200, 0)]
    assert [overload.model_index(*moment) for moment in moments] == [0, 0, 1, 1, 1, 0]


def test_the_machine_is_measured_once_and_a_slow_model_is_passed_over(engines, monkeypatch):
    ranked = choice.ranked()
    assert [model.name for model in ranked] == ["whisper-base", "whisper-tiny"]
    monkeypatch.setattr(choice, "SLOWEST_STEP_S", 0)
    assert choice.keeping_up(ranked, engines.recognizer) == ranked[1:]
    monkeypatch.setattr(choice, "SLOWEST_STEP_S", 1e9)
    assert choice.keeping_up(ranked, pytest.fail) == ranked


def test_a_second_pass_over_the_same_audio_gives_what_a_first_would(whisper, talk):
    request = Request(talk["en"][sounds.FIRST_SENTENCE].copy(), ("en",))
    first = whisper.recognize(request).tokens
    whisper.recognize(replace(request, languages=("zh",), beam=4))
    assert whisper.recognize(request).tokens == first
    request.audio[2 * RATE :] = 0
    assert len(whisper.recognize(request).tokens) < len(first)
