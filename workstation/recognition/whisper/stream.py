"""Whisper as a streaming recognizer, with the LocalAgreement policy.

Voice activity detection (VAD) finds each utterance. While it lasts, its window of audio is decoded again and again.
Words on which two passes agree, and which lie far enough behind the newest audio, settle: later passes take them as a
forced prefix. Settled words are cut off the window's start, so the work for each pass is bounded. A pause ends the
utterance (endpointing), and its last pass is a beam search.

No speech is dropped: words never settle across speech that has none, and audio leaves the window only as words or as
the mark for unrecognized speech.
"""

import math
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from workstation.audio import RATE, Samples, silence
from workstation.audio.voice_detection import FRAME, FRAME_S, VoiceActivityDetector
from workstation.recognition import cleanup
from workstation.recognition.protocol import Conditions, Effort, Heard, Recognizer
from workstation.recognition.whisper import gaps, rejection
from workstation.recognition.whisper.hotword_repair import repaired
from workstation.recognition.whisper.model import Decoding, Request, Whisper
from workstation.recognition.whisper.tokens import words_from_tokens
from workstation.recognition.whisper.tuning import StreamTuning
from workstation.recognition.whisper.window import AudioWindow
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.transcript.segments import UNRECOGNIZED
from workstation.transcript.words import Word, text_of


class WhisperRecognizer:
    def __init__(self, model: Whisper, tuning: StreamTuning | None = None) -> None:
        self.name, self.model, self.tuning = model.name, model, tuning or StreamTuning()

    def stream(self, direction: Direction, start_s: float = 0) -> "WhisperStream":
        self.model.prompt(direction.source)
        return WhisperStream(self.model, direction, start_s, self.tuning)

    def transcribe(self, audio: Samples, language: str) -> list[Word]:
        decoding = self.model.recognize(Request(audio, (language,), beam=self.tuning.beam))
        words = words_from_tokens(decoding.tokens, self.model.tokenizer, 0)
        return [] if rejection.is_hallucinated(words, decoding.no_speech, len(audio) / RATE) else words

    def preview_seconds(self, speech: Samples) -> float:
        """At most the processor time, so that whatever else runs just now does not count against the model."""
        earlier_pass = self.model.recognize(Request(speech[1:], ("en",)))  # other audio, so that nothing is cached
        began_s, began_working_s = time.monotonic(), time.process_time()
        self.model.recognize(Request(speech, ("en",), draft=[token.id for token in earlier_pass.tokens[:-3]]))
        return min(time.monotonic() - began_s, time.process_time() - began_working_s)


class WhisperStream:
    def __init__(self, model: Whisper, direction: Direction, start_s: float, tuning: StreamTuning) -> None:
        self._model, self._direction, self._tuning = model, direction, tuning
        self._conditions = Conditions(direction)
        self._vad = VoiceActivityDetector()
        self._leftover = silence(0)  # less than a frame
        self._window = AudioWindow(start_s)
        self._onset_s = 0.0  # where the utterance began
        self._reset()

    @property
    def position_s(self) -> float:
        return self._window.end_s

    @property
    def in_speech(self) -> bool:
        return self._voiced_s > 0

    def push(self, samples: Samples, conditions: Conditions) -> Iterator[Heard]:
        if not conditions.automatic and conditions.direction != self._direction:
            yield from self.finish()
            self._direction = conditions.direction
        self._conditions, tuning = conditions, self._tuning
        joined = np.concatenate([self._leftover, samples])
        frames, self._leftover = np.split(joined, [len(joined) // FRAME * FRAME])
        if not len(frames):
            return
        for frame, speech_probability in zip(frames.reshape(-1, FRAME), self._vad.probabilities(frames), strict=True):
            self._window.add(frame, speech_probability)
            if speech_probability > (tuning.speech_continues_above if self.in_speech else tuning.speech_starts_above):
                self._onset_s = self._onset_s if self.in_speech else self.position_s - FRAME_S
                self._voiced_s += FRAME_S
                self._voice_end_s = self.position_s
            if not self.in_speech:
                self._window.cut(self.position_s - tuning.lead_in_s)
            elif self._is_endpoint():
                yield from self.finish()
            elif self._window.length_s >= tuning.longest_window_s:
                self._close_window_at(self._cut_within(self._window.start_s + tuning.kept_window_s, self.position_s))
                yield self._report(unsettled=[])
        if conditions.effort == Effort.PREVIEWS and self._preview_is_due():
            yield self._preview()
            if self._end_s < self.position_s and languages.ends_sentence(text_of(self._unsettled), self._language):
                self._decode_finally()  # while the pause is still being waited out

    def finish(self) -> Iterator[Heard]:
        if self._voiced_s >= self._tuning.least_speech_s:
            self._decode_finally()
            self._settle_up_to(self._end_s)
            words = cleanup.with_full_stop(self._unreported, self._language)
            yield Heard(self._direction, words, paused=True, foreign=self._sounds_foreign and bool(words))
        self._window.cut(self._end_s)
        self._reset()

    def hand_over(self, recognizer: Recognizer) -> bool:
        """Forced tokens mean nothing to a model with another vocabulary."""
        if not isinstance(recognizer, WhisperRecognizer) or recognizer.model.start != self._model.start:
            return False
        self._model = recognizer.model
        return True

    def _reset(self) -> None:
        self._voiced_s = self._voice_end_s = self._decoded_to_s = self._last_token_probability = 0.0
        self._forced: list[Word] = []  # settled, and still inside the window
        self._unreported: list[Word] = []  # settled since the last report
        self._unsettled: list[Word] = []
        self._last_pass: Decoding | None = None  # which gave the unsettled words
        self._first_unsettled_token = 0  # in that pass
        self._last_beam = 1
        self._has_settled = self._sounds_foreign = self._language_in_doubt = self._is_own_voice = False

    @property
    def _language(self) -> str:
        return self._direction.source

    @property
    def _end_s(self) -> float:
        """The end of the audio that is worth decoding."""
        return min(self.position_s, self._voice_end_s + self._tuning.lead_out_s)

    @property
    def _final_beam(self) -> int:
        return self._tuning.beam if self._conditions.effort >= Effort.BEST_FINALS else 1

    @property
    def _open_from_s(self) -> float:
        """Where the speech begins that has not settled, with the last word that has."""
        return self._forced[-1].start_s if self._forced else max(self._onset_s, self._window.start_s)

    def _is_endpoint(self) -> bool:
        """A longer window is recognized better. In Chinese, though, Whisper then drops marks and whole sentences."""
        tuning, quiet_s = self._tuning, self.position_s - self._voice_end_s
        is_hurried, is_spaced = self._conditions.effort == Effort.PREVIEWS, languages.language(self._language).spaced
        can_wait = is_spaced and not is_hurried and not self._conditions.automatic
        least_s = tuning.long_pause_s if can_wait else tuning.pause_s
        if not least_s <= quiet_s < tuning.hesitation_s or self._voiced_s < tuning.least_speech_s:
            return quiet_s >= least_s
        if is_hurried:
            self._decode()
        else:
            self._decode_finally()
        text = text_of(self._unsettled)
        if languages.is_unfinished(text, self._language):
            return False
        has_full_stop = languages.ends_sentence(text, self._language) and self._last_token_probability > tuning.likely
        return has_full_stop or quiet_s >= tuning.long_pause_s or not is_spaced

    def _preview_is_due(self) -> bool:
        tuning = self._tuning
        if self._voiced_s < tuning.least_speech_s or self._decoded_to_s >= self._end_s:
            return False
        if self._end_s < self.position_s:  # a pause has begun, so this pass may well be the last
            return True
        step_s = tuning.opening_step_s if self.position_s < self._onset_s + tuning.opening_s else tuning.step_s
        due_s = max(self._decoded_to_s + step_s, self._onset_s + tuning.first_preview_s)
        return self.position_s >= due_s and self.position_s - self._voice_end_s < 2 * FRAME_S

    def _decode_finally(self) -> None:
        """With a beam search, unless this audio has had one or its words are all but certain."""
        is_doubtful = any(word.probability < self._tuning.certain for word in self._unsettled)
        self._decode(again=is_doubtful and self._last_beam < self._final_beam, beam=self._final_beam)

    def _decode(self, again: bool = False, until_s: float | None = None, beam: int = 1) -> None:
        """Replace the unsettled words. Does nothing if there is no new audio, unless asked to decode it `again`."""
        if self._decoded_to_s >= self._end_s and not again:
            return
        self._last_beam, conditions, tuning = beam, self._conditions, self._tuning
        forced, draft = (
            [token for word in words for token in word.tokens] for words in (self._forced, self._unsettled)
        )
        own_speech = "" if self._has_settled else conditions.own_speech_since(self._onset_s)
        detects_language = (conditions.automatic or bool(own_speech)) and not self._has_settled
        audio = self._window.audio(until_s or self._end_s)
        request = Request(audio, self._direction, detects_language, forced, draft, beam)
        decoding = self._model.recognize(request)
        words = words_from_tokens(decoding.tokens[len(forced) :], self._model.tokenizer, self._window.start_s)
        if decoding.language != self._language:
            if rejection.is_echo(words, own_speech, decoding.language):
                self._unsettled, self._sounds_foreign, self._decoded_to_s = [], False, self._end_s
                self._is_own_voice = True
                return
            if conditions.automatic:
                self._direction = self._direction.swapped()
            else:
                decoding = self._model.recognize(replace(request, choose=False))
                words = words_from_tokens(decoding.tokens, self._model.tokenizer, self._window.start_s)
        self._last_token_probability = decoding.tokens[-1].probability if decoding.tokens else 0
        self._sounds_foreign = decoding.language_odds[self._direction.target] > tuning.sure_of_language
        self._language_in_doubt = detects_language and decoding.language_odds[self._language] < tuning.sure_of_language
        self._is_own_voice = bool(own_speech) and self._voiced_s < tuning.echo_scrap_s
        self._is_own_voice &= conditions.hears_echo or not words or rejection.certainty(words) < tuning.likely
        is_hallucinated = not self._forced and rejection.is_hallucinated(words, decoding.no_speech, self._voiced_s)
        span = (
            self._forced[-1].end_s if self._forced else self._open_from_s,
            min(self._voice_end_s, until_s or math.inf),
        )
        self._unsettled = [] if self._is_own_voice or is_hallucinated else [word.within(*span) for word in words]
        self._decoded_to_s, self._last_pass, self._first_unsettled_token = self._end_s, decoding, len(forced)

    def _first_gap(self, until_s: float) -> gaps.Span | None:
        if self._is_own_voice:
            return None
        return gaps.first_gap(
            self._forced[-1:] + self._unsettled, (self._open_from_s, until_s), self._window, self._tuning
        )

    def _cut_within(self, from_s: float, until_s: float) -> float:
        """The best place to end the window, which leaves some audio before it and after it."""
        margin_s = self._tuning.shortest_part_s
        from_s = max(from_s, self._open_from_s + margin_s / (3 if self._forced else 1))
        return self._window.quietest_s(from_s, max(until_s - margin_s / 2, from_s + 2 * FRAME_S))

    def _cut_for(self, gap: gaps.Span) -> float:
        """Whisper usually skips from the pause after a sentence, so a pause at the gap's start is preferred."""
        early = gap[0] + self._tuning.shortest_part_s / 2, min(gap[1], gap[0] + self._tuning.skipped_without_pause_s)
        return self._cut_within(*(early if self._window.has_pause(*early, self._tuning.speech_starts_above) else gap))

    def _close_window_at(self, cut_s: float) -> None:
        """Settle all that was said before `cut_s`, without the later audio, and start a new window there."""
        self._decode(again=True, until_s=cut_s, beam=self._final_beam)
        self._settle_up_to(cut_s)
        self._forced, self._decoded_to_s = [], cut_s
        self._window.cut(cut_s)

    def _settle_up_to(self, until_s: float) -> None:
        """Settle the words of the last pass, which heard up to `until_s`. Speech that it skipped is decoded again."""
        tuning = self._tuning
        while gap := self._first_gap(until_s):
            if not (self._forced or self._unsettled) and until_s - gap[0] < tuning.longest_unrecognized_s:
                break
            self._close_window_at(self._cut_for(gap))
            self._decode(again=True, until_s=until_s, beam=self._final_beam)
        if self._forced or self._unsettled or self._is_own_voice:
            self._settle(len(self._unsettled))
        elif (
            self._window.speech_s(self._open_from_s, until_s, tuning.speech_starts_above) >= tuning.least_unrecognized_s
        ):
            mark = Word(UNRECOGNIZED, self._open_from_s, until_s)
            self._unreported.append(mark.within(self._open_from_s, self._voice_end_s))

    def _is_confirmed(self, gap: gaps.Span) -> bool:
        """Whether a gap in a preview is more than a poor guess at half a sentence."""
        if self._unsettled and gap[1] <= self._unsettled[-1].start_s:  # there are words after it
            return gap[1] < self.position_s - min(self._tuning.settling_waits_s)
        words = self._forced + self._unsettled
        has_stopped = bool(words) and languages.ends_sentence(words[-1].text, self._language)
        return has_stopped and rejection.certainty(words[-6:]) > self._tuning.likely

    def _preview(self) -> Heard:
        previous, tuning = self._unsettled, self._tuning
        self._decode()
        while (gap := self._first_gap(self._end_s)) and self._is_confirmed(gap):
            self._close_window_at(self._cut_for(gap))
            self._decode(again=True)
        shown = self._unsettled
        if self._end_s == self.position_s:
            shown = [word for word in shown if word.start_s < self.position_s - tuning.cut_off_s]
        before_gap = [word for word in shown if not gap or word.start_s < gap[1]]
        shown = shown[self._settle(self._up_to_a_break(shown, self._ready_count(before_gap, previous))) :]
        self._shorten_window()
        while shown and rejection.certainty(shown[-2:]) < tuning.worth_showing:
            shown = shown[:-1]
        return self._report(shown)

    def _report(self, unsettled: list[Word]) -> Heard:
        settled, self._unreported = self._unreported, []
        return Heard(self._direction, settled, unsettled)

    def _ready_count(self, words: list[Word], previous: list[Word]) -> int:
        """How many words have waited long enough to settle. One that the previous pass agrees on waits less."""
        tuning, agreed = self._tuning, not self._language_in_doubt
        for index, word in enumerate(words[:-1]):  # the last word's punctuation may still change
            agreed = agreed and index < len(previous) and self._same(word, previous[index])
            wait_s = tuning.overdue_s
            if agreed and word.probability > tuning.worth_showing:
                wait_s = float(np.interp(word.probability, tuning.settling_probabilities, tuning.settling_waits_s))
            if word.end_s > self.position_s - wait_s:
                return index
        return max(0, len(words) - 1)

    def _up_to_a_break(self, words: list[Word], count: int) -> int:
        """Of `count` words that could settle, those up to where a clause could end. The rest may yet improve."""
        if not count:
            return 0
        before = self._forced[-3:]
        breaks = [cut - len(before) for cut in cleanup.possible_breaks([*before, *words], self._language)]
        marks = [cut for cut, word in enumerate(words, 1) if not word.text[-1:].isalnum()]
        overdue = sum(word.end_s < self.position_s - self._tuning.overdue_s for word in words)
        return max(cut for cut in (0, overdue, *breaks, *marks) if cut <= count) if overdue <= count else count

    def _settle(self, count: int) -> int:
        """Returns how many words settled, which is more or fewer than `count` where that would cut a term."""
        words, hotwords = self._unsettled, self._conditions.hotwords
        settled, self._unsettled = words[:count], words[count:]
        if count and hotwords and self._last_pass:
            settled, self._unsettled = repaired(
                hotwords, words, count, self._last_pass, self._first_unsettled_token, self._model.tokenizer
            )
        count = len(words) - len(self._unsettled)
        self._first_unsettled_token += sum(len(word.tokens) for word in words[:count])
        self._forced += settled
        self._unreported += settled
        self._has_settled |= bool(settled)
        return count

    def _same(self, word: Word, other: Word) -> bool:
        return len({languages.in_script(w.text, self._language, "simplified") for w in (word, other)}) == 1

    def _shorten_window(self) -> None:
        tuning = self._tuning
        if self._window.length_s < tuning.window_s:
            return
        wanted_s = self.position_s - tuning.kept_window_s
        # Two settled words stay, so that a cut in slightly the wrong place can neither lose nor repeat one.
        cuts = [
            (index, word, (word.end_s + following.start_s) / 2)
            for index, (word, following) in enumerate(pairwise(self._forced[:-1]), 1)
            if self.position_s - tuning.window_s + 1.5 < word.end_s < wanted_s + 1.5
        ]
        if cuts:  # the nearest, or one up to 3 s further that falls at a punctuation mark
            index, _, cut_s = min(
                cuts, key=lambda cut: abs(cut[2] - wanted_s) + (3 if cut[1].text[-1].isalnum() else 0)
            )
            del self._forced[:index]
            self._window.cut(cut_s)
