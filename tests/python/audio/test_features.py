import numpy as np
import pytest
import soundfile
from audio_twins import librosa_mfcc, standardised, warble
from hypothesis import given
from hypothesis import strategies as st

from cutline import dtw_scores
from cutline.errors import InputError
from cutline.kernels.audio.decoding import Sound, UnusableAudio, check_windows, read_windows
from cutline.kernels.audio.features import mfccs
from cutline.settings import validated
from cutline.settings.audio import FeatureSettings

DEFAULTS = FeatureSettings()
WHOLE = [(None, None)]


def sound(samples, rate):
    return Sound(samples, rate, float(np.abs(samples).max()))


def mfcc(samples, rate, settings):
    return mfccs([sound(samples, rate)], settings)[0]


def in_quiet(seed, rate):
    padded = np.pad(warble(seed, rate), rate // 2)
    return padded + np.random.default_rng(seed).normal(0, 1e-3, len(padded)).astype(np.float32)


@given(seed=st.integers(0, 1000), rate=st.sampled_from([8000, 16_000, 44_100]))
def test_agrees_with_librosa(seed, rate):
    samples = in_quiet(seed, rate)
    expected = standardised(librosa_mfcc(samples, rate))
    assert len(expected) < 70
    np.testing.assert_allclose(mfcc(samples, rate, DEFAULTS), expected, atol=1e-3)


def test_other_settings_agree_with_librosa():
    samples = in_quiet(0, 16_000)
    chosen = {"window_ms": 32, "hop_ms": 8, "mel_bands": 24, "coefficients": 20, "deltas": 1}
    found = mfcc(samples, 16_000, FeatureSettings(sample_rate=8000, normalise=False, **chosen))
    expected = librosa_mfcc(samples, 16_000, sample_rate=8000, window=256, hop=64, bands=24, n=20)
    np.testing.assert_allclose(found, expected[:, :40], atol=1e-3)


@given(lengths=st.lists(st.integers(1, 9000), min_size=2, max_size=6))
def test_a_clip_has_the_same_features_in_any_batch(lengths):
    sounds = [
        sound(np.random.default_rng(n).normal(0, 0.1**i, n).astype(np.float32), 8000 * (1 + n % 2))
        for i, n in enumerate(lengths)
    ]
    for each, together in zip(sounds, mfccs(sounds, DEFAULTS), strict=True):
        assert together.tobytes() == mfccs([each], DEFAULTS)[0].tobytes()


@pytest.mark.parametrize("subtype", ["PCM_16", "PCM_24", "FLOAT"])
@pytest.mark.parametrize("channels", [1, 3])
def test_samples_are_the_mean_of_the_channels(tmp_path, subtype, channels):
    path = tmp_path / "a.wav"
    soundfile.write(path, np.random.default_rng(0).uniform(-1, 0.5, (99, channels)), 8000, subtype)
    expected = soundfile.read(path, always_2d=True)[0].mean(axis=1)
    [found] = read_windows(str(path), WHOLE)
    np.testing.assert_allclose(found.samples, expected, atol=1e-7)
    assert found.peak == pytest.approx(np.abs(expected).max())


@pytest.mark.parametrize("frame", [[np.nan], [-np.inf], [np.inf, -np.inf], [0, -np.nan]])
def test_a_sample_that_is_not_finite_is_refused(tmp_path, frame):
    samples = np.full((100, len(frame)), 0.5)
    samples[37] = frame
    soundfile.write(tmp_path / "a.wav", samples, 8000, "FLOAT")
    with pytest.raises(UnusableAudio, match="NaN or infinite"):
        list(read_windows(str(tmp_path / "a.wav"), WHOLE))


def test_loudness_changes_nothing():
    samples = in_quiet(1, 16_000)
    assert (mfcc(samples / 1024, 16_000, DEFAULTS) == mfcc(samples, 16_000, DEFAULTS)).all()


@pytest.mark.parametrize("rate", [16_000, 96_000])
@pytest.mark.parametrize("length", [1, 2, 170, 5000])
def test_tiny_and_steady_clips_give_finite_frames(length, rate):
    frames = mfcc(np.full(length, 0.5, np.float32), rate, DEFAULTS)
    assert frames.shape == (round(length * 16_000 / rate) // 160 + 1, 39)
    assert np.isfinite(frames).all()


@pytest.mark.parametrize(
    ("name", "subtype", "rate", "channels"),
    [
        ("a.wav", "PCM_U8", 8000, 1),
        ("a.wav", "PCM_24", 48_000, 2),
        ("a.wav", "PCM_32", 96_000, 6),
        ("a.wav", "DOUBLE", 11_025, 1),
        ("a.wav", "ULAW", 8000, 1),
        ("a.wav", "GSM610", 8000, 1),
        ("a.flac", "PCM_24", 44_100, 2),
        ("a.ogg", "VORBIS", 44_100, 2),
        ("a.ogg", "OPUS", 48_000, 1),
        ("앵무새 'x'.mp3", "MPEG_LAYER_III", 22_050, 2),
    ],
)
def test_any_way_of_saving_a_sound_is_nearest_to_that_sound(
    tmp_path, name, subtype, rate, channels
):
    recording = np.concatenate([warble(seed, rate) for seed in range(3)])
    # The first of several channels is silent, so they must be mixed.
    gains = np.arange(channels) > 0 if channels > 1 else [1]
    soundfile.write(tmp_path / name, np.outer(recording, gains), rate, subtype)
    windows = [(0.8, None), (None, 0.4), (0.4, 0.8)]
    found = mfccs(list(read_windows(str(tmp_path / name), windows)), DEFAULTS)
    scores = dtw_scores(found, [mfcc(warble(seed), 16_000, DEFAULTS) for seed in range(8)])
    assert scores.argmax(axis=1).tolist() == [2, 0, 1]


@pytest.mark.parametrize("suffix", ["wav", "flac", "ogg", "mp3"])
def test_a_window_is_a_slice_of_the_file_whatever_else_is_read(tmp_path, suffix):
    path = str(tmp_path / f"a.{suffix}")
    soundfile.write(path, warble(0, seconds=3), 16_000)
    [(whole, *_)] = read_windows(path, WHOLE)
    [(alone, *_)] = read_windows(path, [(1.5, 2)])
    _, (among, *_), (last, *_) = read_windows(path, [(1.75, 2.5), (1.5, 2), (2.5, 3.005)])
    assert alone.tolist() == among.tolist() == whole[24_000:32_000].tolist()
    assert last.tolist() == whole[40_000:].tolist()


@pytest.mark.parametrize(
    ("window", "message"),
    [
        ((60, 61.5), "lasts 61 s, but end_s is 61.5"),
        ((61, None), "lasts 61 s, but start_s is 61"),
        ((None, None), "clip of 61 s; the limit is 60 s"),
    ],
)
def test_header_shows_a_bad_window(tmp_path, window, message):
    soundfile.write(tmp_path / "a.wav", np.zeros(61 * 4000), 4000)
    with pytest.raises(UnusableAudio, match=message) as raised:
        check_windows(str(tmp_path / "a.wav"), [(0.7, 60.7), window])
    assert raised.value.window == 1


@pytest.mark.parametrize("suffix", ["wav", "flac", "ogg", "mp3"])
def test_a_window_in_the_lost_half_of_a_file_is_refused(tmp_path, suffix):
    path = tmp_path / f"a.{suffix}"
    soundfile.write(path, warble(0, seconds=8), 16_000)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(UnusableAudio):
        list(read_windows(str(path), [(7, 7.5)]))


@pytest.mark.parametrize(
    ("chosen", "message"),
    [({"coefficients": 41}, "mel_bands"), ({"hop_ms": 30}, "window_ms"), ({"bands": 3}, "bands")],
)
def test_settings_that_do_not_fit_are_refused(chosen, message):
    with pytest.raises(InputError, match=message):
        validated({"mfcc": chosen})
