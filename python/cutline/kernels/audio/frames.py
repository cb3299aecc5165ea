"""From sound to frames, under the settings: the one route, for a build and for a single clip."""

import json
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cutline.errors import InputError
from cutline.kernels.audio import features
from cutline.kernels.audio.cepstra import Floats
from cutline.kernels.audio.decoding import Sound, UnusableAudio, read_windows
from cutline.kernels.audio.fingerprints import fingerprint
from cutline.kernels.audio.hearing import exclusion
from cutline.kernels.audio.model_files import model_files
from cutline.settings.audio import MFCC, AudioSettings, FeatureSettings

if TYPE_CHECKING:
    from cutline.kernels.audio.encoders import Encoder

# Raise it with any change to the frames that a recording gives. Stored frames are then made again.
METHOD = 2


class NoSound(InputError):
    """A recording that can be read, but has nothing to score. `reason` is `empty` or `silent`."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(f"{name} is {reason}.")
        self.reason = reason


def clip_frames(audio: str | os.PathLike[str] | bytes, settings: AudioSettings) -> Floats:
    """The (frames, dimensions) that a build makes of this file. Any thread may call it."""
    recording = audio if isinstance(audio, bytes) else os.fspath(audio)
    name = "The recording" if isinstance(recording, bytes) else recording
    try:
        [(_, sound)] = read_windows(recording, [(None, None)])
    except UnusableAudio as error:
        raise InputError(f"{name} {error}.") from None
    if reason := exclusion(sound):
        raise NoSound(name, reason)
    return sound_frames([sound], settings)[0]


def sound_frames(sounds: Sequence[Sound], settings: AudioSettings) -> list[Floats]:
    """The frames of sounds that have no `exclusion`."""
    if not sounds:
        return []
    if settings.encoder == MFCC:
        return features.mfccs(sounds, settings.mfcc)
    encoder = encoder_of(settings)
    finding = FeatureSettings.model_construct(
        sample_rate=encoder.rate, trim_db=settings.mfcc.trim_db
    )
    return encoder.frames([features.word_samples(sound, finding) for sound in sounds])


def encoder_of(settings: AudioSettings) -> "Encoder":
    files = model_files(settings.encoder)
    from cutline.kernels.audio.encoders import loaded

    return loaded(files, settings.encoder_layer)


def frames_key(settings: AudioSettings) -> int:
    """Frames can be compared if they have the same key. A model counts by content, not by name."""
    parts: list[object] = [METHOD, settings.mfcc.model_dump()]
    if settings.encoder != MFCC:
        model = model_files(settings.encoder).fingerprint
        parts = [METHOD, settings.mfcc.trim_db, model, settings.encoder_layer]
    return fingerprint(json.dumps(parts).encode())
