"""Frames from a speech model's encoder. Only this module imports PyTorch and transformers."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from threading import Lock
from typing import Any

import numpy as np
import torch
import transformers
from safetensors import SafetensorError, safe_open
from transformers.models.whisper.modeling_whisper import WhisperEncoder

from cutline.errors import InputError
from cutline.kernels.audio.cepstra import Floats
from cutline.kernels.audio.model_files import ModelFiles

DIMENSIONS = 128
# A model was trained on speech with quiet around it, and tells words apart better when given some.
BEFORE_S, AFTER_S = 0.1, 0.4
# Lengths are rounded up to this, so that clips share a batch and none is padded for another's sake.
_STEP_S = 0.1
# Whisper has positions for 30 s.
_PIECE_S = 29
_BATCH_S = 16
_PEAK = 0.5
_WAV2VEC2_FAMILY = {
    "wav2vec2": "Wav2Vec2Model",
    "hubert": "HubertModel",
    "wavlm": "WavLMModel",
    "data2vec-audio": "Data2VecAudioModel",
    "unispeech": "UniSpeechModel",
    "unispeech-sat": "UniSpeechSatModel",
}
_LOADING = Lock()


def loaded(files: ModelFiles, layer: int | None) -> "Encoder":
    with _LOADING:
        return _loaded(files, layer)


@lru_cache(maxsize=2)
def _loaded(files: ModelFiles, layer: int | None) -> "Encoder":
    try:
        return Encoder(files, layer)
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        cause = " ".join(str(error).split())[:200]
        raise InputError(f"The encoder {files.name} cannot be loaded: {cause}") from None


class Encoder:
    """A model up to one layer. Its classes are named here, so its files can bring no code."""

    def __init__(self, files: ModelFiles, layer: int | None) -> None:
        values = json.loads((files.folder / "config.json").read_bytes())
        kind = values.get("model_type")
        if kind != "whisper" and kind not in _WAV2VEC2_FAMILY:
            known = ", ".join(["whisper", *_WAV2VEC2_FAMILY])
            raise InputError(
                f"The encoder {files.name} is of type {kind}; expected one of {known}."
            )
        self.is_whisper = kind == "whisper"
        model: Any = WhisperEncoder
        if not self.is_whisper:
            model = getattr(transformers, _WAV2VEC2_FAMILY[kind])
        config = model.config_class.from_dict(values, attn_implementation="eager")
        depth = config.num_hidden_layers
        if layer and layer > depth:
            raise InputError(f"Setting encoder_layer is {layer}, but {files.name} has {depth}.")
        config.num_hidden_layers = layer or (depth if self.is_whisper else (depth + 1) // 2)
        config.add_adapter = False
        # Built without memory, since the files fill every weight.
        with torch.device("meta"):
            self.model = model(config).eval()
        _fill(self.model, files)
        family = "Whisper" if self.is_whisper else "Wav2Vec2"
        self.extractor = getattr(transformers, f"{family}FeatureExtractor").from_dict(
            json.loads((files.folder / "preprocessor_config.json").read_bytes()) | {"dither": 0}
        )
        self.rate: int = self.extractor.sampling_rate
        self.hop = (
            2 * self.extractor.hop_length if self.is_whisper else int(np.prod(config.conv_stride))
        )
        self.projection = projection(config.hidden_size)

    @staticmethod
    @contextmanager
    def limited_to(n_threads: int) -> Iterator[None]:
        before = torch.get_num_threads()
        torch.set_num_threads(min(before, n_threads))
        try:
            yield
        finally:
            torch.set_num_threads(before)

    def frames(self, words: Sequence[Floats]) -> list[Floats]:
        """(frames, dimensions) of each word's samples. Loudness changes nothing."""
        before, after, step, longest = (
            round(seconds * self.rate) for seconds in (BEFORE_S, AFTER_S, _STEP_S, _PIECE_S)
        )
        by_length = defaultdict(list)
        for number, word in enumerate(words):
            levelled = word * np.float32(_PEAK / (np.abs(word).max(initial=0) or 1))
            for start in range(0, max(len(word), 1), longest):
                piece = levelled[start : start + longest]
                length = -(-(before + len(piece) + after) // step) * step
                by_length[length].append((number, start, piece))
        found: list[dict[int, Floats]] = [{} for _ in words]
        for length, pieces in by_length.items():
            size = max(_BATCH_S * self.rate // length, 1)
            for batch in (pieces[first : first + size] for first in range(0, len(pieces), size)):
                padded = [np.pad(each, (before, length - before - len(each))) for *_, each in batch]
                for (number, start, piece), states in zip(batch, self.states(padded), strict=True):
                    own = states[before // self.hop :][: max(-(-len(piece) // self.hop), 1)]
                    found[number][start] = own @ self.projection
        return [np.concatenate([own[start] for start in sorted(own)]) for own in found]

    @torch.inference_mode()
    def states(self, waves: list[Floats]) -> Floats:
        """(waves, frames, the model's width) of waves that are equally long."""
        inputs = self.extractor(
            waves, sampling_rate=self.rate, padding="longest", truncation=False, return_tensors="pt"
        )
        if not self.is_whisper:
            return self.model(inputs["input_values"]).last_hidden_state.numpy()
        # Whisper's own forward insists on 30 s, of which a word needs a thirtieth.
        gelu, model = torch.nn.functional.gelu, self.model
        states = gelu(model.conv2(gelu(model.conv1(inputs["input_features"])))).transpose(1, 2)
        states = states + model.embed_positions.weight[: states.shape[1]]
        for layer in model.layers:
            states = layer(states, None)
        return model.layer_norm(states).numpy()


def projection(width: int) -> Floats:
    """Random orthonormal directions. They keep cosines, and unlike PCA depend on no other clip."""
    # RandomState's numbers are the same in every release of NumPy.
    directions, triangle = np.linalg.qr(np.random.RandomState(0).randn(width, DIMENSIONS))
    return (directions * np.sign(triangle.diagonal())).astype(np.float32)


def _fill(model: Any, files: ModelFiles) -> None:
    """Load the model's own weights, and neither a decoder's nor those of a head."""
    wanted, weights = model.state_dict().keys(), {}
    for path in files.weights:
        with safe_open(path, "pt") as file:
            for stored in file.keys():  # noqa: SIM118 (it is not a dict)
                name = stored.removeprefix("model.").removeprefix(f"{model.base_model_prefix}.")
                name = name.removeprefix("encoder.") if isinstance(model, WhisperEncoder) else name
                # Older files have PyTorch's older names for the parts of a normalised weight.
                name = name.replace(".weight_g", ".parametrizations.weight.original0")
                name = name.replace(".weight_v", ".parametrizations.weight.original1")
                if name in wanted:
                    # A copy, so that the model does not change with its file.
                    weights[name] = file.get_tensor(stored).to(torch.float32, copy=True)
    # Only training uses the mask's embedding.
    if missing := sorted(wanted - weights.keys() - {"masked_spec_embed"}):
        raise InputError(f"The encoder {files.name} has no weights for {missing[0]}.")
    model.load_state_dict(weights, strict=False, assign=True)
