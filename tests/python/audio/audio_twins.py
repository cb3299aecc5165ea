"""Independent versions of the audio kernels, and small inputs for them."""

import librosa
import numpy as np
from dtw import dtw


def dtw_python_scores(queries, references, distance="cosine"):
    return np.array(
        [
            [
                -dtw(np.float64(a), np.float64(b), dist_method=distance).normalizedDistance
                for b in references
            ]
            for a in queries
        ]
    )


def librosa_mfcc(samples, rate, *, sample_rate=16_000, window=400, hop=160, bands=40, n=13):
    """Coefficients and both deltas of the whole clip, before normalising: (frames, dimensions)."""
    samples = samples - samples.mean()
    samples = librosa.resample(samples / np.abs(samples).max(), orig_sr=rate, target_sr=sample_rate)
    mfcc = librosa.feature.mfcc(
        y=samples, sr=sample_rate, n_mfcc=n, n_fft=window, hop_length=hop, n_mels=bands
    )
    deltas = [librosa.feature.delta(mfcc, order=order, mode="nearest") for order in (1, 2)]
    return np.vstack([mfcc, *deltas]).T


def standardised(frames):
    return (frames - frames.mean(axis=0)) / frames.std(axis=0)


def warble(seed, rate=16_000, seconds=0.4):
    """Tones that glide and swell. A seed gives the same sound at any rate."""
    random = np.random.default_rng(seed)
    time = np.arange(round(rate * seconds))[:, None] / rate
    hertz, glide, swell = random.uniform([[150], [-100], [5]], [[3500], [400], [40]], (3, 30))
    tones = np.sin(2 * np.pi * (hertz + glide * time) * time) * np.sin(swell * time) ** 2
    return (tones.mean(axis=1) * 2).astype(np.float32)


def clip(clip_id, account_id, kind, word=None, split="dev", **content):
    blank = dict.fromkeys(["path", "start_s", "end_s", "features"])
    keys = {"clip_id": clip_id, "account_id": account_id, "kind": kind, "word": word}
    return keys | {"split": split} | blank | content


SCORING = [
    "+verification__pair_scores",
    "+verification__exclusions",
    "+verification__supplied_pairs",
]


def pair_scores(warehouse):
    rows = warehouse.rows("from verification__pair_scores")
    return {(row["clip_id"], row["reference_id"]): row["score"] for row in rows}


def exclusions(warehouse):
    return {
        row["reason"]: row["n_clips"] for row in warehouse.rows("from verification__exclusions")
    }
