import numpy as np
import pytest

from tests.support import sounds
from workstation.audio import RATE, in_blocks
from workstation.audio.conditioning import Conditioner
from workstation.audio.voice_detection import FRAME, VoiceActivityDetector


def conditioned(samples, reduce_noise=False):
    """In blocks of a microphone's size."""
    conditioner = Conditioner(reduce_noise)
    return np.concatenate([conditioner.process(block) for block in in_blocks([samples], 640)])


def speech_share(samples):
    return (VoiceActivityDetector().probabilities(samples[: len(samples) // FRAME * FRAME]) > 0.5).mean()


@pytest.mark.parametrize("reduce_noise", [False, True])
@pytest.mark.parametrize("decibels", [-40, -50, -60])
def test_very_quiet_speech_is_detected(talk, decibels, reduce_noise):
    speech = talk["en"][: 15 * RATE]
    quiet = np.round(speech * 10 ** (decibels / 20) * 2**15) / 2**15
    quiet[100] = 0.9  # the click of the recorder's button
    assert speech_share(conditioned(quiet, reduce_noise)) > 0.8 * speech_share(speech)


@pytest.mark.parametrize("kind", ["silence", "hiss", "applause", "typing", "music"])
def test_quiet_noise_does_not_become_speech(kind):
    assert speech_share(conditioned(sounds.without_speech(kind) / 1000)) < 0.02


def test_faint_crosstalk_in_a_pause_is_not_raised(talk):
    floor = np.concatenate([talk["zh"][: 8 * RATE], talk["en"][: 8 * RATE] / 1000])
    assert np.array_equal(conditioned(floor)[2 * RATE :], floor[2 * RATE :])
