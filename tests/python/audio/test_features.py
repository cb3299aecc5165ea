import numpy as np
import pytest
from audio_twins import librosa_mfcc, standardised, warble
from hypothesis import given
from hypothesis import strategies as st

from cutline.errors import InputError
from cutline.kernels.audio.decoding import mono
from cutline.kernels.audio.features import mfccs
from cutline.settings import validated
from cutline.settings.audio import FeatureSettings

DEFAULTS = FeatureSettings()


def sound(samples, rate):
    return mono(samples[None], rate)


def mfcc(samples, rate, settings):
    return mfccs([sound(samples, rate)], settings)[0]


def in_quiet(seed, rate):
    padded = np.pad(warble(seed, rate), rate // 2)
    return padded + np.random.default_rng(seed).normal(0, 1e-3, len(padded)).astype(np.float32)


@given(seed=st.integers(0, 1000), rate=st.sampled_from([8000, 16_000, 44_100]))
def test_a_clip_that_is_all_word_agrees_with_librosa(seed, rate):
    samples = warble(seed, rate)
    expected = standardised(librosa_mfcc(samples, rate))
    np.testing.assert_allclose(mfcc(samples, rate, DEFAULTS), expected, atol=1e-3)


def test_a_word_in_quiet_is_a_run_of_librosas_frames():
    samples = in_quiet(0, 16_000)
    found = mfcc(samples, 16_000, FeatureSettings(deltas=0, normalise=False))
    whole = librosa_mfcc(samples, 16_000)[:, :13]
    first = np.abs(whole - found[0]).sum(axis=1).argmin()
    assert 40 <= first <= 50
    assert 90 <= first + len(found) <= 100
    np.testing.assert_allclose(found, whole[first : first + len(found)], atol=1e-3)


def test_other_settings_agree_with_librosa():
    samples = in_quiet(0, 16_000)
    chosen = {"window_ms": 32, "hop_ms": 8, "mel_bands": 24, "coefficients": 20, "deltas": 1}
    settings = FeatureSettings(sample_rate=8000, normalise=False, trim_db=200, **chosen)
    expected = librosa_mfcc(samples, 16_000, sample_rate=8000, window=256, hop=64, bands=24, n=20)
    np.testing.assert_allclose(mfcc(samples, 16_000, settings), expected[:, :40], atol=1e-3)


def test_the_highest_trim_db_cuts_only_digital_silence():
    samples = np.pad(in_quiet(0, 16_000), 8000)
    assert len(mfcc(samples, 16_000, FeatureSettings(trim_db=200))) == pytest.approx(141, abs=1)


@given(lengths=st.lists(st.integers(2, 19_000), min_size=2, max_size=6))
def test_a_clip_has_the_same_features_in_any_batch(lengths):
    sounds = [
        sound(np.random.default_rng(n).normal(0, 0.1**i, n).astype(np.float32), 8000 * (1 + n % 2))
        for i, n in enumerate(lengths)
    ]
    for each, together in zip(sounds, mfccs(sounds, DEFAULTS), strict=True):
        assert together.tobytes() == mfccs([each], DEFAULTS)[0].tobytes()


def test_loudness_changes_nothing():
    samples = in_quiet(1, 16_000)
    assert (mfcc(samples / 1024, 16_000, DEFAULTS) == mfcc(samples, 16_000, DEFAULTS)).all()


@pytest.mark.parametrize(
    "chosen", [{}, {"trim_db": 200}, {"window_ms": 200, "hop_ms": 200}, {"mel_bands": 13}]
)
@pytest.mark.parametrize("rate", [16_000, 96_000])
@pytest.mark.parametrize("length", [2, 170, 5000, 50_000])
def test_tiny_steady_and_sparse_clips_give_finite_frames(length, rate, chosen):
    for samples in (np.resize([0.5, -0.5], length), np.eye(1, length, length // 2)[0]):
        frames = mfcc(samples, rate, FeatureSettings(**chosen))
        assert len(frames)
        assert np.isfinite(frames).all()


@pytest.mark.parametrize(
    ("chosen", "message"),
    [({"coefficients": 41}, "mel_bands"), ({"hop_ms": 30}, "window_ms"), ({"bands": 3}, "bands")],
)
def test_settings_that_do_not_fit_are_refused(chosen, message):
    with pytest.raises(InputError, match=message):
        validated({"mfcc": chosen})
