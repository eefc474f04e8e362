"""The thresholds of Whisper's stream."""

from dataclasses import dataclass


@dataclass(frozen=True)
class StreamTuning:
    # Voice activity and endpointing
    speech_starts_above: float = 0.5  # the VAD's probability of speech
    speech_continues_above: float = 0.3
    least_speech_s: float = 0.15
    lead_in_s: float = 0.5  # kept from before the speech, as the VAD is late on soft starts
    lead_out_s: float = 0.22  # the silence that is decoded after it
    pause_s: float = 0.44  # the silence that ends an utterance
    long_pause_s: float = 0.72  # the same, when there is no hurry or Whisper doubts that the sentence is over
    hesitation_s: float = 1.3  # the same, when the words so far cannot end a sentence
    # Decoding
    beam: int = 4  # of an utterance's last pass
    likely: float = 0.6  # a probability of tokens or words
    certain: float = 0.8
    sure_of_language: float = 0.9
    echo_scrap_s: float = 0.8  # echo cancelling leaves scraps of our voice, in which Whisper hears other words
    # Previews
    first_preview_s: float = 0.45
    step_s: float = 0.28  # between passes
    opening_s: float = 1.5  # listeners wait for the first words, and so short a window is cheap to decode
    opening_step_s: float = 0.15
    cut_off_s: float = 0.12  # a word that starts this close to the newest audio is a guess
    worth_showing: float = 0.2  # less likely words at the end of a preview are held back
    # Settling
    settling_probabilities: tuple[float, float] = (0.4, 0.85)
    settling_waits_s: tuple[float, float] = (2.2, 0.8)  # how long a word with that probability waits to settle
    overdue_s: float = 5.5  # a word this old settles even if the passes disagree
    # Speech that Whisper skipped
    skipped_s: float = 0.8  # so much speech without a word is decoded again, in a window of its own
    skipped_without_pause_s: float = 1.5  # where the speaker never paused, it may be just one slow word
    shortest_part_s: float = 0.5  # of a window that is cut for that
    longest_unrecognized_s: float = 8.0  # a longer window without any word is cut and tried again
    least_unrecognized_s: float = 0.6  # less speech than this without a word is a cough or a click
    # The window
    window_s: float = 9.0  # a longer one is cut to about `kept_window_s`
    kept_window_s: float = 4.5
    longest_window_s: float = 15.0  # reached without previews, or without words
