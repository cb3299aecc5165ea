"""Recall on real speech, words inside noise, and the speed of a speech encoder.

The real speech is read from the folder that CUTLINE_REAL_DATA names. The noise is simulated.
"""

import os
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.csv
import soundfile

import cutline
from benchmarks.harness import Result, timed
from cutline.kernels.audio.decoding import mono
from cutline.kernels.audio.frames import encoder_of, sound_frames
from cutline.settings.audio import MFCC, AudioSettings

WHISPER = "openai/whisper-base"
RATE, SECONDS, SNR_DB = 16_000, 10, 15
# The usual call is timed on this many clips, and scaled.
SAMPLE = 8

_random = np.random.default_rng(0)


def run(scale: float) -> Iterator[Result]:
    encoders = [MFCC, WHISPER] if find_spec("transformers") else [MFCC]
    if real := os.environ.get("CUTLINE_REAL_DATA"):
        for encoder in encoders:
            yield _hard_recall(Path(real, "speech_hard"), encoder)
        for encoder in encoders:
            yield from _words_in_noise(Path(real, "speech").resolve(), encoder, round(200 * scale))
    if WHISPER in encoders:
        yield _encoding_speed(max(round(400 * scale), SAMPLE))


def _hard_recall(folder: Path, encoder: str) -> Result:
    [(recall, far)] = (
        cutline.run(folder, encoder=encoder)
        .sql("""
            select recall, far_mean from verification__operating_points
            where scale = 'top3_znorm' and scope = 'common' and target_far = 0.02
        """)
        .fetchall()
    )
    note = f"Held-out recall {recall:.1%} at a mean FAR of {far:.1%}; top3_znorm, 2% target"
    return Result(f"{folder.name}, {encoder}", note=note)


def _words_in_noise(folder: Path, encoder: str, count: int) -> Iterator[Result]:
    """Test accounts' mimics as new clips: in a long recording, and cut out of that recording."""
    with duckdb.connect() as connection:
        rows = connection.read_csv(str(folder / "clips.csv")).to_arrow_table().to_pylist()
    rows = [row | {"path": str(folder / row["path"])} for row in rows]
    mimics = [row for row in rows if (row["kind"], row["split"]) == ("mimic", "test")][:count]
    with tempfile.TemporaryDirectory() as inputs:
        for name, background in _BACKGROUNDS.items():
            for number, mimic in enumerate(mimics):
                path = f"{inputs}/{name}-{number}.wav"
                start, end = _write_within(mimic["path"], background, path)
                new = mimic | {"kind": "new", "path": path}
                rows.append(new | {"clip_id": f"{name}|whole|{number}"})
                rows.append(
                    new | {"clip_id": f"{name}|cut|{number}", "start_s": start, "end_s": end}
                )
        pyarrow.csv.write_csv(pa.Table.from_pylist(rows), f"{inputs}/clips.csv")
        Path(inputs, "cutline.yml").write_bytes((folder / "cutline.yml").read_bytes())
        shares = (
            cutline.run(inputs, encoder=encoder)
            .sql("""
                select
                    split_part(clip_id, '|', 1),
                    avg((is_accepted is true)::int) filter (clip_id like '%|whole|%'),
                    avg((is_accepted is true)::int) filter (clip_id like '%|cut|%')
                from verification__decisions group by all order by all
            """)
            .fetchall()
        )
    for name, whole, cut in shares:
        note = f"{whole:.1%} of {len(mimics)} accepted; {cut:.1%} when cut out by their true times"
        yield Result(f"Words inside {SECONDS} s of {name}, {encoder}", note=note)


def _write_within(
    source: str, background: Callable[[], np.ndarray], path: str
) -> tuple[float, float]:
    """Put the word anywhere in the background, and return its times with 50 ms to spare."""
    word = soundfile.read(source)[0]
    powers = np.convolve(word**2, np.ones(160) / 160, "same")
    first, last = np.flatnonzero(powers > powers.max() * 10**-2.5)[[0, -1]]
    recording = background() * np.sqrt(powers[first : last + 1].mean())
    start = _random.integers(RATE // 10, len(recording) - len(word) - RATE // 10)
    recording[start : start + len(word)] += word
    soundfile.write(path, recording / np.abs(recording).max() * 0.9, RATE)
    return (start + first) / RATE - 0.05, (start + last) / RATE + 0.05


def _noise(slope: float) -> np.ndarray:
    hertz = np.maximum(np.fft.rfftfreq(SECONDS * RATE, 1 / RATE), 20)
    noise = np.fft.irfft(np.fft.rfft(_random.normal(size=SECONDS * RATE)) / hertz**slope)
    return noise / noise.std() * 10 ** (-SNR_DB / 20)


def _clicks() -> np.ndarray:
    """Two a second, each louder than the word, over faint noise."""
    recording = _random.normal(0, 0.01, SECONDS * RATE)
    for start in _random.integers(len(recording) - 400, size=2 * SECONDS):
        decay = np.exp(-np.arange(400) / _random.uniform(8, 60))
        recording[start : start + 400] += _random.normal(0, _random.uniform(2, 8), 400) * decay
    return recording


_BACKGROUNDS = {
    "white noise": partial(_noise, 0),
    "pink noise": partial(_noise, 0.5),
    "clicks": _clicks,
}


def _encoding_speed(count: int) -> Result:
    """The clips are sound from end to end, so that finding the word saves nothing."""
    import torch
    import transformers

    waves = _random.uniform(-0.5, 0.5, (count, RATE)).astype(np.float32)
    settings = AudioSettings(encoder=WHISPER)
    encoder_of(settings)
    sounds = [mono(wave[None], RATE) for wave in waves]
    extractor = transformers.AutoFeatureExtractor.from_pretrained(WHISPER)
    model = transformers.WhisperModel.from_pretrained(WHISPER, use_safetensors=True).encoder

    @torch.inference_mode()
    def usual_call() -> None:
        for wave in waves[:SAMPLE]:
            model(extractor(wave, sampling_rate=RATE, return_tensors="pt")["input_features"])

    seconds, frames = timed(partial(sound_frames, sounds, settings), 2)
    assert {len(each) for each in frames} == {50}
    peer_seconds = timed(usual_call, 2)[0] * count / SAMPLE
    work, note = f"Encoding {count} one-second clips, {WHISPER}", f"Peer scaled from {SAMPLE} clips"
    return Result(work, seconds, "transformers, padded to 30 s", peer_seconds, note=note)
