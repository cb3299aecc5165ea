"""The word is found where it was put, whatever else the recording holds."""

import numpy as np
import pytest
from audio_twins import warble
from hypothesis import given
from hypothesis import strategies as st

from cutline import dtw_scores
from cutline.kernels.audio.decoding import mono
from cutline.kernels.audio.features import _words, mfccs, word_samples
from cutline.settings.audio import FeatureSettings

RATE, DEFAULTS = 16_000, FeatureSettings()
TIME = np.arange(10 * RATE) / RATE


def word(seed, seconds=0.5):
    """A sound with a power of 1."""
    samples = warble(seed, seconds=seconds)
    return samples / samples.std()


def placed(*sounds, background):
    """Each sound is (start in seconds, samples)."""
    recording = background.copy()
    for start, samples in sounds:
        recording[round(start * RATE) :][: len(samples)] += samples
    return mono(recording[None], RATE)


def span(sound):
    return tuple(_words([sound], DEFAULTS).spans[0] / 100)


def hiss(random, db=15):
    return random.normal(0, 10 ** (-db / 20), len(TIME))


def rumble(random):
    slope = np.maximum(np.fft.rfftfreq(len(TIME), 1 / RATE), 20) ** -0.5
    noise = np.fft.irfft(np.fft.rfft(hiss(random)) * slope)
    return noise / noise.std() * 10 ** (-15 / 20)


def hum(random):
    return sum(0.2 / k * np.sin(2 * np.pi * 50 * k * TIME) for k in range(1, 9))


def click(random):
    return random.normal(0, 10, 400) * np.exp(-np.arange(400) / 40)


def clicks(random):
    starts = [*np.arange(0, 2.8, 0.3), *np.arange(3.7, 9.9, 0.3)]
    return placed(*((s, click(random)) for s in starts), background=hiss(random, 50)).samples


def knock(random):
    thud = 10 * np.sin(3000 * TIME[:3000]) * np.exp(-TIME[:3000] / 0.015)
    return placed((4.2, thud), background=hiss(random, 50)).samples


def offset(random):
    return hiss(random, 60) + 3


def hiss_after_a_muted_start(random):
    return hiss(random) * (TIME > 2)


@pytest.mark.parametrize(
    "background", [hiss, rumble, hum, clicks, knock, offset, hiss_after_a_muted_start]
)
@pytest.mark.parametrize("seed", range(3))
def test_a_word_is_found_in_ten_seconds(background, seed):
    sound = placed((3, word(seed)), background=background(np.random.default_rng(seed)))
    assert span(sound) == pytest.approx((2.95, 3.55), abs=0.06)


@given(start=st.floats(0, 9.5), seed=st.integers(0, 99))
def test_a_word_is_found_wherever_it_lies(start, seed):
    sound = placed((start, word(seed)), background=hiss(np.random.default_rng(seed)))
    assert span(sound) == pytest.approx((start - 0.03, start + 0.53), abs=0.07)


@pytest.mark.parametrize(("pause", "gain"), [(1, 1), (0.5, 0.5), (0.2, 0.2), (0, 0.1)])
def test_a_phrase_keeps_its_pauses_and_its_weak_syllables(pause, gain):
    syllables = [
        (3 - pause - 0.3, gain * word(1, 0.3)),
        (3, word(2)),
        (3.5 + pause, gain * word(3, 0.3)),
    ]
    first, last = span(placed(*syllables, background=hiss(np.random.default_rng(0), 45)))
    assert (first, last) == pytest.approx((2.7 - pause, 3.8 + pause), abs=0.1)


def test_a_long_utterance_is_kept_whole():
    syllables = [(0.3 * n, word(n, 0.25) * 0.7 ** (n % 4)) for n in range(33)]
    assert span(placed(*syllables, background=0 * TIME)) == pytest.approx((0, 9.9), abs=0.1)


@pytest.mark.parametrize("seconds", [0.3, 3])
def test_a_faint_sound_far_from_the_word_is_left_out(seconds):
    faint = 0.1 * word(1, seconds)
    sound = placed((1, faint), (6, word(2)), background=hiss(np.random.default_rng(0), 40))
    assert span(sound) == pytest.approx((5.95, 6.55), abs=0.06)


def phrase(first, second, pause, db=40):
    sounds = (1, word(first)), (1.5 + pause, 0.5 * word(second))
    return placed(*sounds, background=hiss(np.random.default_rng(round(10 * pause)), db))


@pytest.mark.parametrize("db", [20, 40])
@pytest.mark.parametrize("pause", [0.5, 1.3, 3, 7])
def test_a_phrase_keeps_both_words_and_little_of_its_pause(pause, db):
    sound = phrase(1, 2, pause, db)
    assert span(sound) == pytest.approx((0.95, 2.05 + pause), abs=0.06)
    frames, samples = mfccs([sound], DEFAULTS)[0], word_samples(sound, DEFAULTS)
    assert (len(frames) / 100, len(samples) / RATE) == pytest.approx((1.4, 1.4), abs=0.12)
    assert samples @ samples > 1.25 * 0.5 * RATE


@pytest.mark.parametrize(("taught", "said"), [(0.3, 2), (2, 0.3), (1.5, 4)])
def test_a_phrase_is_scored_on_both_words_however_long_the_pause(taught, said):
    half = placed((1, word(1)), background=hiss(np.random.default_rng(0), 40))
    queries = mfccs([phrase(1, 2, said), phrase(1, 3, said), phrase(3, 2, said), half], DEFAULTS)
    own, *others = dtw_scores(mfccs([phrase(1, 2, taught)], DEFAULTS), queries)[0]
    assert own > max(others) / 2


def test_a_click_within_the_word_leaves_it_nearer_to_itself_than_to_any_other():
    random = np.random.default_rng(0)
    quiet = hiss(random, 40)
    words = mfccs([placed((3, word(seed)), background=quiet) for seed in range(5)], DEFAULTS)
    clicked = mfccs([placed((3, word(0)), (3.2, click(random)), background=quiet)], DEFAULTS)
    own, *others = dtw_scores(clicked, words)[0]
    assert own > max(others) / 3
