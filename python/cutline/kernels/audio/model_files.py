"""Find a speech model's files, in a folder or on the Hugging Face hub, and fingerprint them."""

from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from cutline.errors import InputError
from cutline.kernels.audio.fingerprints import file_fingerprint, fingerprint

_CONFIGS = ["config.json", "preprocessor_config.json"]
# Other formats of weights are pickles, and loading a pickle can run any code.
_WEIGHTS = ["model.safetensors", "model-*-of-*.safetensors"]


class ModelFiles(NamedTuple):
    name: str
    folder: Path
    weights: tuple[Path, ...]
    fingerprint: int


def model_files(name: str) -> ModelFiles:
    """The files of the setting `encoder`. A hub's model is downloaded once, and then stays."""
    if not (find_spec("torch") and find_spec("transformers")):
        raise InputError(
            f"The encoder {name} needs PyTorch and transformers. Run "
            'pip install "cutline[encoders]", or set encoder: mfcc.'
        )
    folder = Path(name) if Path(name).is_dir() else _downloaded(name)
    if lack := _lack(folder):
        raise InputError(f"The encoder {name} has no {lack}.")
    weights = _weights(folder)
    paths = (*(folder / config for config in _CONFIGS), *weights)
    stamps = tuple((stat.st_size, stat.st_ctime_ns) for stat in map(Path.stat, paths))
    return ModelFiles(name, folder, weights, _fingerprint(paths, stamps))


@lru_cache
def _downloaded(name: str) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import LocalEntryNotFoundError

    wanted = _CONFIGS + _WEIGHTS
    try:
        try:
            kept = Path(snapshot_download(name, allow_patterns=wanted, local_files_only=True))
            if not _lack(kept):
                return kept
        except LocalEntryNotFoundError:
            pass
        return Path(snapshot_download(name, allow_patterns=wanted))
    # The hub's client raises its own errors, and those of whichever HTTP library it uses.
    except Exception as error:
        raise InputError(
            f"The encoder {name} is not a folder, and could not be downloaded from Hugging Face "
            f"({type(error).__name__}). Give a name such as openai/whisper-base and check the "
            "network, or give the folder of a model that was downloaded elsewhere."
        ) from None


def _weights(folder: Path) -> tuple[Path, ...]:
    whole, shards = (tuple(sorted(folder.glob(pattern))) for pattern in _WEIGHTS)
    return whole or shards


def _lack(folder: Path) -> str | None:
    for config in _CONFIGS:
        if not (folder / config).is_file():
            return f"{config}. Save both the model and its feature extractor with save_pretrained"
    if not _weights(folder):
        return (
            "model.safetensors. Weights in a pickle are never loaded, since that can run code. "
            "If you trust them, convert them with save_pretrained and give that folder"
        )
    return None


@lru_cache
def _fingerprint(paths: tuple[Path, ...], _stamps: object) -> int:
    return fingerprint(str([file_fingerprint(str(path)) for path in paths]).encode())
