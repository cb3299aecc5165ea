"""Enrol references and verify clips, as verification__decisions decides new clips."""

import io
import math
import wave
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np

from cutline.errors import InputError
from cutline.kernels.audio.dtw import checked
from cutline.kernels.audio.frames import NoSound, clip_frames, frames_key
from cutline.kernels.audio.warping import Floats
from cutline.kernels.verification.scoring import Scorer, account_key, not_among
from cutline.policy.arguments import text
from cutline.policy.frozen import Frozen
from cutline.policy.references import Enrolled, Origin, read_references, write_references
from cutline.settings.audio import AudioSettings

_ALL_WORDS = "(all)"


@dataclass(frozen=True)
class Verification:
    """True only if accepted. Where nothing could be decided, `is_accepted` and `score` are None.

    Attributes:
        reason: Why not: silent, empty, word_without_dev_reference or empty_set_or_cohort.
        n_own_references: With 0, the clip was compared only with other people's references.
    """

    score: float | None
    threshold: float
    is_accepted: bool | None
    reason: str | None
    n_own_references: int

    def __bool__(self) -> bool:
        return bool(self.is_accepted)


class Verifier:
    def __init__(self, frozen: Frozen, encoder: str | PathLike[str] | None) -> None:
        facts, tables = frozen.areas["verification"], frozen.document["tables"]
        if facts["scores_from"] not in ("audio", "features"):
            raise InputError(
                f"The study's scores came from your {facts['scores_from']}, so the policy cannot "
                "score a clip. Its thresholds are in verification__deployed_thresholds."
            )
        rows = frozen.rows("verification__deployed_thresholds")
        self._thresholds = {row["word"]: row["threshold"] for row in rows}
        pool, cohort = frozen.table("verification__pool"), frozen.table("verification__cohort")
        self._scorer = Scorer(pool, cohort, rows[0]["scale"], frozen.settings)
        self._audio = _audio_settings(frozen, encoder) if facts["scores_from"] == "audio" else None
        self._origin = Origin(
            f"{facts['frames_key']}|{self._scorer.n_dimensions}",
            f"{tables['verification__cohort']['sha256']}|{frozen.settings['dtw_distance']}",
        )
        # An account's entry is replaced and never changed, so only writers need the lock.
        self._enrolled: Enrolled = {}
        self._writing, self._filing = Lock(), Lock()
        self._files_seen: set[tuple[int, ...]] = set()

    def enrol(self, account_id: Any, word: Any, audio: Any) -> None:
        key, said = account_key(text(account_id, "account_id")), text(word, "word")
        self._add({key: {said: (self._scorer.reference(self._frames(audio)),)}})

    def forget(self, account_id: Any) -> int:
        with self._writing:
            words = self._enrolled.pop(account_key(text(account_id, "account_id")), {})
        return sum(map(len, words.values()))

    def verify(self, audio: Any, account_id: Any, word: Any) -> Verification:
        account, said = text(account_id, "account_id"), text(word, "word")
        enrolled = self._enrolled.get(account_key(account), {}).get(said, ())
        n_own = self._scorer.n_own(account, said, enrolled)
        threshold = self._thresholds.get(said, self._thresholds[_ALL_WORDS])
        try:
            frames = self._frames(audio)
        except NoSound as silence:
            return Verification(None, threshold, None, silence.reason, n_own)
        if math.isnan(score := float(self._scorer.scores(account, said, [frames], enrolled)[0])):
            is_known = n_own or said in self._scorer.words
            reason = "empty_set_or_cohort" if is_known else "word_without_dev_reference"
            return Verification(None, threshold, None, reason, n_own)
        return Verification(score, threshold, score >= threshold, None, n_own)

    def warm_up(self) -> None:
        """Compile or load the kernels, and the encoder."""
        frames = np.ones((50, self._scorer.n_dimensions), np.float32)
        if self._audio:
            frames = clip_frames(_chirp(), self._audio)
        self._scorer.scores("", self._scorer.words[0], [frames], [self._scorer.reference(frames)])

    def save_references(self, path: Path) -> None:
        with self._filing:
            if path.exists() and _stamp(path) not in self._files_seen:
                raise InputError(
                    f"{path} holds what this policy has not loaded, and saving would lose it. "
                    "Call load_references first, or choose another file."
                )
            with self._writing:
                enrolled = dict(self._enrolled)
            write_references(path, enrolled, self._origin)
            self._files_seen.add(_stamp(path))

    def load_references(self, path: Path) -> None:
        if not path.is_file():
            raise InputError(f"{path} is not a file.")
        with self._filing:
            stamp = _stamp(path)
            self._add(read_references(path, self._origin))
            self._files_seen.add(stamp)

    def _add(self, added: Enrolled) -> None:
        with self._writing:
            for key, words in added.items():
                merged = dict(self._enrolled.get(key, {}))
                for word, references in words.items():
                    held = merged.get(word, ())
                    merged[word] = (*held, *not_among(references, held))
                self._enrolled[key] = merged

    def _frames(self, audio: Any) -> Floats:
        audio = bytes(audio) if isinstance(audio, bytearray | memoryview) else audio
        is_recording = isinstance(audio, str | PathLike | bytes)
        if is_recording != bool(self._audio):
            wanted = (
                "a file's path or bytes" if self._audio else "frames, as the study had features"
            )
            raise InputError(f"audio is a {type(audio).__name__}; expected {wanted}.")
        if self._audio:
            return clip_frames(audio, self._audio)
        if hasattr(audio, "__len__") and not len(audio):
            raise NoSound("audio", "empty")
        frames = checked(audio, "audio").astype(np.float32)
        # One vector is one frame.
        frames = frames.T if np.ndim(audio) == 1 else frames
        if frames.shape[1] != (expected := self._scorer.n_dimensions):
            raise InputError(
                f"audio has {frames.shape[1]} dimensions, and the study had {expected}."
            )
        return frames


def _stamp(path: Path) -> tuple[int, ...]:
    """It changes when another process saves the file."""
    facts = path.stat()
    return facts.st_ino, facts.st_mtime_ns, facts.st_size


def _audio_settings(frozen: Frozen, encoder: str | PathLike[str] | None) -> AudioSettings:
    values = {name: frozen.settings.get(name) for name in ("encoder", "encoder_layer", "mfcc")}
    settings = AudioSettings.model_validate(values | ({"encoder": str(encoder)} if encoder else {}))
    if str(frames_key(settings)) != frozen.areas["verification"]["frames_key"]:
        raise InputError(
            f"The encoder {settings.encoder} does not make the frames that the study had. "
            "Give `load` the study's encoder, or build and export again."
        )
    return settings


def _chirp() -> bytes:
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, 16_000, 0, "NONE", ""))
        writer.writeframes((8000 * np.sin(np.linspace(0, 80, 8000) ** 2)).astype("<i2").tobytes())
    return file.getvalue()
