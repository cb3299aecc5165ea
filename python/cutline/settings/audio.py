"""Settings of features and DTW."""

import os
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from cutline.settings.types import SettingsGroup, Text

MFCC = "mfcc"
# At this `trim_db` no word is looked for, and only digital silence is cut.
KEEP_ALL_DB = 200


class FeatureSettings(SettingsGroup):
    sample_rate: int = Field(16_000, ge=4000, le=96_000)
    trim_db: float = Field(25, gt=0, le=KEEP_ALL_DB)
    window_ms: float = Field(25, ge=5, le=200)
    hop_ms: float = Field(10, ge=4, le=200)
    mel_bands: int = Field(40, ge=2, le=256)
    coefficients: int = Field(13, ge=1)
    deltas: int = Field(2, ge=0, le=2)
    normalise: bool = True

    @property
    def window(self) -> int:
        return round(self.window_ms * self.sample_rate / 1000)

    @property
    def hop(self) -> int:
        return round(self.hop_ms * self.sample_rate / 1000)

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if self.coefficients > self.mel_bands:
            raise ValueError("expected no more coefficients than mel_bands")
        if self.mel_bands > self.window // 2:
            raise ValueError(f"a window of {self.window} samples is too short for the mel_bands")
        if self.hop > self.window:
            raise ValueError("expected a hop_ms no longer than window_ms")
        return self


class AudioSettings(SettingsGroup):
    dtw_distance: Literal["cosine", "euclidean"] = Field(
        "cosine", description="Distance between two frames: cosine or euclidean."
    )
    encoder: Text = Field(
        MFCC,
        min_length=1,
        description="mfcc, or a Whisper or wav2vec2 model: its Hugging Face name, or its folder.",
    )
    encoder_layer: int | None = Field(
        None,
        ge=1,
        description="The model's layer to read; by default Whisper's last, or wav2vec2's middle.",
    )
    mfcc: FeatureSettings = Field(
        default_factory=FeatureSettings.model_construct,
        description="How features are made from audio. Give any of the keys.",
    )

    @property
    def frames_json(self) -> str:
        """The settings that make frames, as SQL hands them to the kernels."""
        return self.model_dump_json(include={"encoder", "encoder_layer", "mfcc"})

    @model_validator(mode="after")
    def _layer_has_a_model(self) -> Self:
        if self.encoder_layer and self.encoder == MFCC:
            raise ValueError("Setting encoder_layer needs a model. Set encoder too.")
        return self

    def with_encoder_in(self, directory: Path | None) -> Self:
        """A model's folder by its full path, looked for beside the inputs and then from here."""
        for base in (directory or Path(), Path()):
            if (
                self.encoder != MFCC
                and (folder := base / os.path.expanduser(self.encoder)).is_dir()
            ):
                return self.model_copy(update={"encoder": str(folder.resolve())})
        return self
