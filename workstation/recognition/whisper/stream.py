"""Turns a stream of audio into words that first appear, then settle.

While someone speaks, the open window of audio is decoded again and again. Words on which two passes agree,
and which lie far enough behind the newest audio, settle and are forced in later passes. The window is kept
short by cutting settled words off its start, so the work per step is bounded.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from workstation.audio import Samples, silence
from workstation.audio.voice_detection import FRAME, FRAME_S, VoiceActivityDetector
from workstation.recognition import cleanup
from workstation.recognition.hotwords import Hotwords
from workstation.recognition.protocol import Heard
from workstation.recognition.whisper.hotword_repair import repaired
from workstation.recognition.whisper.model import Decoding, Request, Whisper
from workstation.recognition.whisper.tokens import words_from_tokens
from workstation.recognition.whisper.window import AudioWindow
from workstation.text import languages
from workstation.transcript.words import Word, text_of

STARTS_AT, GOES_ON_AT = 0.5, 0.3  # the detector's chance of speech
LEAD_IN_S = 0.5  # kept from before the speech, as the detector is late on soft starts
LEAD_OUT_S = 0.22  # the silence that is decoded with it
PAUSE_S = 0.44  # the silence that ends an utterance
LONG_PAUSE_S = 0.72  # the same, when there is no hurry or Whisper doubts that the sentence is over
HESITATION_S = 1.3  # and when the words so far cannot end a sentence
SURE_OF_STOP, SURE_OF_WORD = 0.6, 0.8
BEAM = 4
LEAST_VOICE_S = 0.15
FIRST_PREVIEW_S = 0.45
STEP_S = 0.28
OPENING_S, OPENING_STEP_S = 1.5, 0.15  # listeners wait for the first words, and so short a window is cheap
CUT_OFF_S = 0.12  # a word that starts this close to the newest audio is a guess
SETTLE_S = (0.4, 0.85), (2.2, 0.8)  # the probabilities of words, and how long such words wait to settle
WORTH_SHOWING = 0.2  # less certain words at the end of a preview are held back
LAST_WORD_S = 0.15, 0.9  # the least and most time that a word takes
SKIPPED_S = 0.9
OVERDUE_S = 5.5  # a word this old settles even if the passes disagree
WINDOW_S, KEPT_S = 9.0, 4.5  # a window longer than the first is cut to about the second
LONGEST_WINDOW_S = 20.0  # reached only without previews
SURE_OF_LANGUAGE = 0.9
ECHO_SCRAP_S = 0.8  # cancelling leaves scraps of our own voice, in which Whisper hears other words


class WhisperStream:
    def __init__(
        self,
        whisper: Whisper,
        codes: tuple[str, str],
        automatic: bool = False,
        spoken_since: Callable[[float], str] = lambda since_s: "",
        start_s: float = 0,
    ) -> None:
        """`codes` are the language spoken and the other one, which an `automatic` stream also accepts.

        `spoken_since` tells what our own voice has said aloud since a time, so that its echo can be left out.
        """
        self.whisper, self.codes, self.automatic = whisper, codes, automatic
        self.beam = BEAM  # of the last pass over an utterance
        self.hotwords = Hotwords()
        self.hears_echo = False  # our own voice is known to reach the microphone
        self._spoken_since = spoken_since
        self._detector = VoiceActivityDetector()
        self._pending = silence(0)  # less than a frame
        self._window = AudioWindow(start_s)
        self._onset_s = 0.0  # where the utterance began
        self._reset()

    @property
    def position_s(self) -> float:
        return self._window.end_s

    @property
    def in_speech(self) -> bool:
        return self._voiced_s > 0

    def push(self, samples: Samples, previews: bool) -> Iterator[Heard]:
        joined = np.concatenate([self._pending, samples])
        whole, self._pending = np.split(joined, [len(joined) // FRAME * FRAME])
        if not len(whole):
            return
        for frame, chance in zip(whole.reshape(-1, FRAME), self._detector.probabilities(whole), strict=True):
            self._window.add(frame, chance)
            if chance > (GOES_ON_AT if self.in_speech else STARTS_AT):
                self._onset_s = self._onset_s if self.in_speech else self.position_s - FRAME_S
                self._voiced_s += FRAME_S
                self._voice_end_s = self.position_s
            if not self.in_speech:
                self._window.cut(self.position_s - LEAD_IN_S)
            elif self._has_stopped(previews):
                yield from self.finish()
            elif self._window.length_s >= LONGEST_WINDOW_S:
                yield self._step()
        if previews and self._preview_is_due():
            yield self._step()
            if self._end_s < self.position_s and languages.ends_sentence(text_of(self._open), self.codes[0]):
                self._decode_last()  # while the pause is still being waited out

    def finish(self) -> Iterator[Heard]:
        """End the utterance here."""
        if self._voiced_s >= LEAST_VOICE_S:
            self._decode_last()
            self._recover_passed_over_speech()
            self._recover_skipped_speech(at_any_word=True)
            self._settle(len(self._open))
            words = cleanup.with_full_stop(self._new, self.codes[0])
            yield Heard(self.codes[0], words, paused=True, foreign=self._foreign and bool(words))
        self._window.cut(self._end_s)
        self._reset()

    def change_model(self, whisper: Whisper) -> Iterator[Heard]:
        if whisper.start != self.whisper.start:  # another vocabulary, in which forced tokens mean nothing
            yield from self.finish()
        self.whisper = whisper

    def _reset(self) -> None:
        self._voiced_s = self._voice_end_s = self._decoded_to_s = self._last_probability = 0.0
        self._forced: list[Word] = []  # settled, and still inside the window
        self._new: list[Word] = []  # settled, and not yet reported
        self._open: list[Word] = []
        self._last_pass: Decoding | None = None  # which gave the open words
        self._open_from = 0  # the token of that pass at which they begin
        self._decoded_beam = 1
        self._has_settled = self._foreign = self._unsure = False

    @property
    def _end_s(self) -> float:
        return min(self.position_s, self._voice_end_s + LEAD_OUT_S)

    def _has_stopped(self, hurried: bool) -> bool:
        """A longer window hears better. In Chinese, though, Whisper then drops marks and whole sentences."""
        quiet_s = self.position_s - self._voice_end_s
        spaced = languages.language(self.codes[0]).spaced
        least_s = LONG_PAUSE_S if spaced and not hurried and not self.automatic else PAUSE_S
        if not least_s <= quiet_s < HESITATION_S or self._voiced_s < LEAST_VOICE_S:
            return quiet_s >= least_s
        if hurried:
            self._decode()
        else:
            self._decode_last()
        text, code = text_of(self._open), self.codes[0]
        if languages.is_unfinished(text, code):
            return False
        marked = languages.ends_sentence(text, code) and self._last_probability > SURE_OF_STOP
        return marked or quiet_s >= LONG_PAUSE_S or not spaced

    def _preview_is_due(self) -> bool:
        if self._voiced_s < LEAST_VOICE_S or self._decoded_to_s >= self._end_s:
            return False
        if self._end_s < self.position_s:  # a pause has begun: this pass may well be the last
            return True
        step_s = OPENING_STEP_S if self.position_s < self._onset_s + OPENING_S else STEP_S
        due_s = max(self._decoded_to_s + step_s, self._onset_s + FIRST_PREVIEW_S)
        return self.position_s >= due_s and self.position_s - self._voice_end_s < 2 * FRAME_S

    def _decode_last(self) -> None:
        """With a beam, unless this audio has had one, or its words are all but certain."""
        doubtful = any(word.probability < SURE_OF_WORD for word in self._open)
        self._decode(again=doubtful and self._decoded_beam < self.beam, beam=self.beam)

    def _decode(self, again: bool = False, until_s: float | None = None, beam: int = 1) -> None:
        if self._decoded_to_s >= self._end_s and not again:
            return
        self._decoded_beam = beam
        audio = self._window.audio(until_s or self._end_s)
        forced = [token for word in self._forced for token in word.tokens]
        draft = [token for word in self._open for token in word.tokens]
        spoken = "" if self._has_settled else self._spoken_since(self._onset_s)
        request = Request(
            audio, self.codes, (self.automatic or bool(spoken)) and not self._has_settled, forced, draft, beam
        )
        found = self.whisper.recognize(request)
        words = words_from_tokens(found.tokens[len(forced) :], self.whisper.tokenizer, self._window.start_s)
        if found.language != self.codes[0]:
            if cleanup.is_echo(words, spoken, found.language):
                self._open, self._foreign, self._decoded_to_s = [], False, self._end_s
                return
            if self.automatic:
                self.codes = self.codes[1], self.codes[0]
            else:
                found = self.whisper.recognize(replace(request, choose=False))
                words = words_from_tokens(found.tokens, self.whisper.tokenizer, self._window.start_s)
        self._last_probability = found.tokens[-1].probability if found.tokens else 0
        self._foreign = found.language_odds[self.codes[1]] > SURE_OF_LANGUAGE
        self._unsure = request.choose and found.language_odds[self.codes[0]] < SURE_OF_LANGUAGE
        invented = not self._forced and cleanup.is_invented(words, found.no_speech, self._voiced_s)
        if spoken and words and self._voiced_s < ECHO_SCRAP_S:
            invented = invented or self.hears_echo or cleanup.certainty(words) < SURE_OF_STOP
        since_s = self._forced[-1].end_s if self._forced else self._onset_s
        self._open = [] if invented else [word.within(since_s, self._voice_end_s) for word in words]
        self._decoded_to_s, self._last_pass, self._open_from = self._end_s, found, len(forced)

    def _recover_passed_over_speech(self) -> None:
        """Whisper may pass over one of two sentences in a window. They are then decoded apart."""
        starts = [self._forced[-1].start_s if self._forced else self._onset_s, *(word.start_s for word in self._open)]
        for start_s, next_s in pairwise(starts):
            between = start_s + LAST_WORD_S[1] / 2, next_s + LAST_WORD_S[0]
            if self._speech_s(*between) > SKIPPED_S and self._window.chances(*between).min() < STARTS_AT:
                cut_s = self._window.quietest_s(*between)
                self._decode(again=True, until_s=cut_s)
                self._start_afresh(cut_s)
                return

    def _start_afresh(self, time_s: float) -> None:
        self._settle(len(self._open))
        self._forced = []
        self._window.cut(max(time_s, self._window.start_s + FRAME_S))
        self._decode(again=True)

    def _recover_skipped_speech(self, at_any_word: bool) -> None:
        """Whisper may stop at a full stop though the speech goes on. What follows then gets its own window."""
        while words := self._forced + self._open:
            last = words[-1]
            if self._speech_s(last.start_s + LAST_WORD_S[1], self._end_s) < SKIPPED_S:
                return
            ending = last.start_s + LAST_WORD_S[0], last.start_s + LAST_WORD_S[1] + FRAME_S
            dips = self._window.chances(*ending).min() < STARTS_AT
            stopped = dips and languages.ends_sentence(last.text, self.codes[0])
            if not at_any_word and not (stopped and cleanup.certainty(words[-6:]) > SURE_OF_STOP):
                return  # so far it is only a poor guess at half a sentence
            self._start_afresh(self._window.quietest_s(*ending))

    def _speech_s(self, from_s: float, until_s: float) -> float:
        return FRAME_S * int((self._window.chances(from_s, until_s) > STARTS_AT).sum())

    def _step(self) -> Heard:
        before = self._open
        self._decode()
        self._recover_skipped_speech(at_any_word=False)
        shown = self._open
        if self._end_s == self.position_s:
            shown = [word for word in shown if word.start_s < self.position_s - CUT_OFF_S]
        count, agreed = 0, not self._unsure
        for index, word in enumerate(shown[:-1]):  # the last word's punctuation is still open
            agreed = agreed and index < len(before) and self._same(word, before[index])
            wait_s = np.interp(word.probability, *SETTLE_S) if agreed else OVERDUE_S
            if word.end_s > self.position_s - (wait_s if word.probability > WORTH_SHOWING else OVERDUE_S):
                break
            count += 1
        count = self._settle(self._worth_settling(shown, count))
        self._shorten_window()
        shown = shown[count:]
        while shown and cleanup.certainty(shown[-2:]) < WORTH_SHOWING:
            shown = shown[:-1]
        settled, self._new = self._new, []
        return Heard(self.codes[0], settled, shown)

    def _worth_settling(self, words: list[Word], count: int) -> int:
        """Of `count` words that could settle, those up to where a clause could end. The rest may yet improve."""
        if not count:
            return 0
        before = self._forced[-3:]
        breaks = [cut - len(before) for cut in cleanup.possible_breaks([*before, *words], self.codes[0])]
        marks = [at for at, word in enumerate(words, 1) if not word.text[-1:].isalnum()]
        overdue = sum(word.end_s < self.position_s - OVERDUE_S for word in words)
        return max(cut for cut in (0, overdue, *breaks, *marks) if cut <= count) if overdue <= count else count

    def _settle(self, count: int) -> int:
        """Returns how many open words went, which is more or fewer where `count` would cut a term."""
        words = self._open
        settled, self._open = words[:count], words[count:]
        if count and self.hotwords and self._last_pass:
            tokenizer = self.whisper.tokenizer
            settled, self._open = repaired(self.hotwords, words, count, self._last_pass, self._open_from, tokenizer)
        count = len(words) - len(self._open)
        self._open_from += sum(len(word.tokens) for word in words[:count])
        self._forced += settled
        self._new += settled
        self._has_settled |= bool(settled)
        return count

    def _same(self, word: Word, other: Word) -> bool:
        return len({languages.in_script(w.text, self.codes[0], "simplified") for w in (word, other)}) == 1

    def _shorten_window(self) -> None:
        if self._window.length_s < WINDOW_S:
            return
        # Two settled words stay, so that a cut in slightly the wrong place can neither lose nor repeat one.
        cuts = [
            (index, word, (word.end_s + after.start_s) / 2)
            for index, (word, after) in enumerate(pairwise(self._forced[:-1]), 1)
            if self.position_s - WINDOW_S + 1.5 < word.end_s < self.position_s - KEPT_S + 1.5
        ]
        if cuts:
            wanted_s = self.position_s - KEPT_S
            index, _, cut_s = min(cuts, key=lambda cut: abs(cut[2] - wanted_s) - 3 * (not cut[1].text[-1].isalnum()))
            del self._forced[:index]
        elif self._window.length_s >= LONGEST_WINDOW_S - 1:  # sound, but no words for a long time
            cut_s = min([self.position_s - KEPT_S, *(word.start_s for word in self._open)])
            cut_s = max(cut_s, self._window.start_s + KEPT_S)
            self._forced = [word for word in self._forced if word.start_s >= cut_s]
        else:
            return
        self._window.cut(cut_s)
