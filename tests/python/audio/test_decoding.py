"""Recordings as phones, browsers and crashed recorders write them. libsndfile is the twin."""

import io
import wave
from concurrent.futures import ThreadPoolExecutor

import av
import numpy as np
import pytest
import soundfile
from audio_twins import warble

from cutline import dtw_scores
from cutline.errors import InputError
from cutline.kernels.audio.decoding import UnusableAudio, read_windows
from cutline.kernels.audio.frames import NoSound, clip_frames, sound_frames
from cutline.settings.audio import AudioSettings

DEFAULTS = AudioSettings()
WHOLE = [(None, None)]


class Pipe(io.BytesIO):
    """A writer cannot go back in it to fill in a length."""

    def seekable(self):
        return False


def encoded(samples, rate, container, codec, file=None, **options):
    file = file or io.BytesIO()
    with av.open(file, "w", container, options=options) as output:
        track = output.add_stream(codec, rate, layout="mono")
        frame = av.AudioFrame.from_ndarray(samples[None], "flt", "mono")
        frame.rate, frame.pts = rate, 0
        output.mux([*track.encode(frame), *track.encode()])
    return file.getvalue()


def saved(samples, rate=16_000, subtype=None, format="WAV"):
    soundfile.write(file := io.BytesIO(), samples, rate, subtype, format=format)
    return file.getvalue()


def sounds(recording, windows=WHOLE):
    found = dict(read_windows(recording, windows))
    return [found[position] for position in range(len(windows))]


def centred(samples):
    return samples - samples.mean(dtype=np.float64)


def assert_holds_three_warbles(recording):
    found = sound_frames(sounds(recording, [(0.8, None), (None, 0.4), (0.4, 0.8)]), DEFAULTS)
    scores = dtw_scores(found, [clip_frames(saved(warble(seed)), DEFAULTS) for seed in range(8)])
    assert scores.argmax(axis=1).tolist() == [2, 0, 1]


def three_warbles(rate):
    return np.concatenate([warble(seed, rate) for seed in range(3)])


@pytest.mark.parametrize("subtype", ["PCM_U8", "PCM_16", "PCM_24", "FLOAT"])
@pytest.mark.parametrize("format", ["WAV", "WAVEX", "AIFF"])
@pytest.mark.parametrize("channels", [1, 3])
def test_samples_are_the_mean_of_the_channels_less_their_offset(subtype, format, channels):
    values = np.random.default_rng(0).uniform(-1, 0.5, (999, channels))
    recording = saved(
        values, 8000, "PCM_S8" if format + subtype == "AIFFPCM_U8" else subtype, format
    )
    expected = centred(soundfile.read(io.BytesIO(recording), always_2d=True)[0].mean(axis=1))
    [found] = sounds(recording)
    np.testing.assert_allclose(found.samples, expected, atol=2e-7)
    assert found.peak == pytest.approx(np.abs(expected).max())


@pytest.mark.parametrize("subtype", ["PCM_S8", "PCM_16", "PCM_24"])
def test_flac_keeps_every_bit(subtype):
    values = np.random.default_rng(0).uniform(-1, 1, (9999, 2))
    recording = saved(values, subtype=subtype, format="FLAC")
    expected = centred(soundfile.read(io.BytesIO(recording))[0].mean(axis=1))
    np.testing.assert_allclose(sounds(recording)[0].samples, expected, atol=2e-7)


@pytest.mark.parametrize("gains", [[1, -1], [-0.5, 1, 1.5], [0, 2]])
def test_a_channel_that_is_inverted_or_dead_does_not_cancel_the_others(gains):
    [found] = sounds(saved(np.outer(warble(0), gains), subtype="FLOAT"))
    np.testing.assert_allclose(found.samples, centred(warble(0)), atol=1e-6)


@pytest.mark.parametrize("frame", [[np.nan], [-np.inf], [np.inf, -np.inf], [0, -np.nan]])
def test_a_sample_that_is_not_finite_is_refused(frame):
    samples = np.full((100, len(frame)), 0.5)
    samples[37] = frame
    with pytest.raises(UnusableAudio, match="NaN or infinite"):
        sounds(saved(samples, subtype="FLOAT"))


@pytest.mark.parametrize(
    ("name", "subtype", "rate", "channels"),
    [
        ("a.wav", "PCM_32", 96_000, 6),
        ("a.wav", "DOUBLE", 11_025, 1),
        ("a.wav", "ULAW", 8000, 1),
        ("a.wav", "GSM610", 8000, 1),
        ("a.wav", "IMA_ADPCM", 16_000, 2),
        ("a.flac", "PCM_24", 44_100, 2),
        ("a.ogg", "VORBIS", 44_100, 8),
        ("a.ogg", "OPUS", 48_000, 1),
        ("take:1 %02d 'x'?.mp3", "MPEG_LAYER_III", 22_050, 2),
    ],
)
def test_any_way_of_saving_a_sound_is_nearest_to_that_sound(
    tmp_path, monkeypatch, name, subtype, rate, channels
):
    monkeypatch.chdir(tmp_path)
    # The first of several channels is silent, so they must be mixed.
    gains = np.arange(channels) > 0 if channels > 1 else [1]
    soundfile.write(name, np.outer(three_warbles(rate), gains), rate, subtype)
    assert_holds_three_warbles(name)


@pytest.mark.parametrize(
    ("container", "codec", "file", "options"),
    [
        ("ipod", "aac", io.BytesIO, {}),
        ("ipod", "alac", io.BytesIO, {}),
        ("mp4", "aac", Pipe, {"movflags": "frag_keyframe+empty_moov"}),
        ("adts", "aac", Pipe, {}),
        ("webm", "libopus", Pipe, {}),
        ("ogg", "libopus", Pipe, {}),
        ("mp3", "libmp3lame", Pipe, {"write_xing": "0"}),
        ("flac", "flac", Pipe, {}),
        ("wav", "pcm_s16le", Pipe, {}),
    ],
)
def test_what_phones_and_browsers_write_is_read_whole_under_any_name(
    tmp_path, container, codec, file, options
):
    recording = encoded(three_warbles(48_000), 48_000, container, codec, file(), **options)
    (tmp_path / "upload.wav").write_bytes(recording)
    for source in (recording, str(tmp_path / "upload.wav")):
        [found] = sounds(source)
        assert 1.19 < len(found.samples) / found.rate < 1.26
        assert_holds_three_warbles(source)


@pytest.mark.parametrize("n_stated", [0, 1000])
def test_a_wav_file_whose_recorder_stopped_early_is_read_whole(n_stated):
    values, file = np.int16(warble(0) * 30_000), io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, 16_000, 0, "NONE", ""))
        writer.writeframes(values[:n_stated].tobytes())
    [found] = sounds(file.getvalue() + values[n_stated:].tobytes() + b"\0")
    np.testing.assert_allclose(found.samples, centred(values / 32_768), atol=1e-7)


@pytest.mark.parametrize("format", ["WAV", "FLAC", "OGG", "MP3"])
def test_what_is_left_of_a_file_is_read_and_a_window_in_its_lost_half_is_refused(format):
    recording = saved(warble(0, seconds=8), format=format)
    half = recording[: len(recording) // 2]
    assert 2 < len(sounds(half)[0].samples) / 16_000 < 5
    with pytest.raises(UnusableAudio, match="but start_s is 7"):
        sounds(half, [(7, 7.5)])


def test_mp3_files_that_were_joined_are_one_recording():
    [found] = sounds(2 * encoded(warble(0, seconds=1), 16_000, "mp3", "libmp3lame"))
    assert len(found.samples) / found.rate == pytest.approx(2, abs=0.15)


def test_a_type_of_sample_that_cannot_be_converted_is_refused():
    with pytest.raises(UnusableAudio, match="64-bit"):
        sounds(encoded(warble(0), 16_000, "wav", "pcm_s64le"))


def test_damage_in_the_middle_is_refused():
    recording = bytearray(saved(warble(0, seconds=8), format="FLAC"))
    recording[40_000:40_010] = bytes(10)
    with pytest.raises(UnusableAudio, match="is damaged"):
        sounds(bytes(recording))


@pytest.mark.parametrize("format", ["WAV", "FLAC", "MP3"])
def test_a_window_is_a_slice_of_the_file_whatever_else_is_read(format):
    recording = saved(np.tile(warble(0, seconds=2.9), 20), format=format)
    windows = [(55, 56), (1, 40), (16, 17), (0, 0.5), (57.5, 58.005), (39, None)]
    [(whole, *_)] = sounds(recording)
    for (start, end), found in zip(windows, sounds(recording, windows), strict=True):
        expected = centred(whole[round(start * 16_000) : end and round(end * 16_000)])
        np.testing.assert_allclose(found.samples, expected, atol=1e-6)
        assert (found.samples == sounds(recording, [(start, end)])[0].samples).all()


@pytest.mark.parametrize(
    ("window", "message"),
    [
        ((60, 61.5), "lasts 61 s, but end_s is 61.5"),
        ((61, None), "lasts 61 s, but start_s is 61"),
        ((1e300, None), "lasts 61 s, but start_s is 1e"),
        ((None, None), "the limit is 60 s"),
    ],
)
def test_a_bad_window_is_named(window, message):
    with pytest.raises(UnusableAudio, match=message) as raised:
        sounds(saved(np.zeros(61 * 4000), 4000), [(0.7, 60.7), window])
    assert raised.value.window == 1


def test_a_playlist_does_not_bring_in_another_file(tmp_path):
    soundfile.write(tmp_path / "other.wav", warble(0), 16_000)
    (tmp_path / "upload.wav").write_text("ffconcat version 1.0\nfile other.wav\n")
    with pytest.raises(InputError, match="cannot be read as"):
        clip_frames(tmp_path / "upload.wav", DEFAULTS)


@pytest.mark.parametrize(
    ("samples", "reason"), [([], "empty"), ([0.0] * 99, "silent"), ([0.4] * 999, "silent")]
)
def test_a_clip_with_nothing_to_score_says_why(samples, reason):
    with pytest.raises(NoSound) as raised:
        clip_frames(saved(samples), DEFAULTS)
    assert raised.value.reason == reason


@pytest.mark.parametrize("recording", [b"", b"RIFF\0\0\0\0", b"RIFF\4\0\0\0WAVE", b"words" * 99])
def test_bytes_that_are_not_audio_are_refused(recording):
    with pytest.raises(InputError, match="The recording cannot be read as"):
        clip_frames(recording, DEFAULTS)


def test_threads_get_the_frames_that_one_thread_gets():
    recordings = [
        saved(warble(n, seconds=n / 20), format=("WAV", "FLAC")[n % 2]) for n in range(1, 40)
    ]
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda each: clip_frames(each, DEFAULTS).tobytes(), recordings))
    assert found == [clip_frames(each, DEFAULTS).tobytes() for each in recordings]
