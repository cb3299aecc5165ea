"""Speech models as encoders: a real small Whisper, and tiny models with random weights."""

import json
import shutil

import numpy as np
import pytest
import soundfile
from audio_twins import SCORING, clip, pair_scores, warble
from warehouse import write_inputs

from cutline import dtw_scores
from cutline.errors import InputError
from cutline.kernels.audio import model_files
from cutline.kernels.audio.frames import clip_frames, encoder_of, frames_key
from cutline.settings import validated

WHISPER = "openai/whisper-tiny"
TINY = {"hidden_size": 32, "num_hidden_layers": 4, "num_attention_heads": 2}
TINY |= {"intermediate_size": 32, "conv_dim": [8] * 7, "num_conv_pos_embedding_groups": 2}

needs_the_extra = pytest.mark.encoders


def save_model(folder, kind="wav2vec2", seed=0):
    import torch
    import transformers

    torch.manual_seed(seed)
    config = transformers.AutoConfig.for_model(kind, **TINY)
    model = transformers.AutoModelForCTC.from_config(config).eval()
    model.save_pretrained(folder)
    transformers.Wav2Vec2FeatureExtractor().save_pretrained(folder)
    return model


def encoder(name, **settings):
    return encoder_of(validated({"encoder": str(name), **settings}))


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setattr(model_files, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r'pip install "cutline\[encoders\]"'):
        encoder(WHISPER)


def test_a_layer_without_a_model_is_refused():
    with pytest.raises(InputError, match="encoder_layer needs a model"):
        validated({"encoder_layer": 3})


@needs_the_extra
def test_whisper_on_30_seconds_gives_what_transformers_gives():
    import torch
    import transformers

    wave = np.tile(warble(0, seconds=3), 10)
    inputs = transformers.AutoFeatureExtractor.from_pretrained(WHISPER)(
        wave, sampling_rate=16_000, return_tensors="pt"
    )
    with torch.inference_mode():
        model = transformers.WhisperModel.from_pretrained(WHISPER, use_safetensors=True)
        expected = model.encoder(inputs["input_features"]).last_hidden_state
    np.testing.assert_allclose(encoder(WHISPER).states([wave]), expected, atol=5e-3)


@needs_the_extra
@pytest.mark.parametrize(
    "kind", ["wav2vec2", "hubert", "wavlm", "data2vec-audio", "unispeech", "unispeech-sat"]
)
@pytest.mark.parametrize(("chosen", "layer"), [(None, 2), (3, 3)])
def test_a_saved_model_gives_the_layer_that_transformers_gives(tmp_path, kind, chosen, layer):
    import torch

    model, wave = save_model(tmp_path, kind), warble(0)
    with torch.inference_mode():
        standard = torch.from_numpy((wave - wave.mean()) / wave.std())[None]
        expected = model.base_model(standard, output_hidden_states=True).hidden_states[layer]
    found = encoder(tmp_path, encoder_layer=chosen).states([wave])
    np.testing.assert_allclose(found, expected, atol=1e-3)


@needs_the_extra
def test_a_word_has_a_frame_every_20_ms_whatever_its_batch_loudness_or_length():
    lengths = [1, 6400, 6500, 6400, 9000, 31 * 16_000]
    words = [np.resize(warble(seed)[99:], length) for seed, length in enumerate(lengths)]
    together = encoder(WHISPER).frames(words)
    assert [frames.shape for frames in together] == [(-(-n // 320), 128) for n in lengths]
    for word, frames in zip(words[:-1], together, strict=False):
        np.testing.assert_allclose(encoder(WHISPER).frames([word / 8])[0], frames, atol=1e-3)


@needs_the_extra
def test_a_build_scores_the_frames_of_single_clips_and_follows_the_weights(build, tmp_path, capsys):
    folder = tmp_path / "inputs"
    save_model(folder / "model")
    for seed in range(3):
        soundfile.write(folder / f"{seed}.wav", warble(seed), 16_000)
    clips = [
        clip(f"{n}", "a", "mimic" if n else "reference", "w", path=f"{n}.wav") for n in range(3)
    ]
    write_inputs(folder, {"clips": clips})

    def rebuild(name):
        found = pair_scores(build(folder, out=tmp_path / "out", select=SCORING, encoder=name))
        settings = validated({"encoder": name}).with_encoder_in(folder)
        frames = [clip_frames(folder / f"{n}.wav", settings) for n in range(3)]
        expected = dtw_scores(frames[1:], frames[:1])[:, 0]
        assert [found["1", "0"], found["2", "0"]] == pytest.approx(expected, abs=1e-5)
        return found, "Encoded 3 of 3 clips." in capsys.readouterr().err

    first, has_encoded = rebuild("model")
    assert has_encoded
    shutil.copytree(folder / "model", folder / "copy")
    assert rebuild("copy") == (first, False)
    save_model(folder / "copy", seed=1)
    assert rebuild("copy")[0] != first
    assert rebuild(WHISPER)[1]

    (folder / "1.wav").write_text("not audio")
    (folder / "2.wav").write_text("nor this")
    with pytest.raises(InputError, match=r"1\.wav cannot be read.*at fault: 1"):
        rebuild("model")


@needs_the_extra
def test_each_setting_that_changes_frames_changes_their_key():
    choices = [{}, {"mfcc": {"deltas": 1}}, {"encoder": WHISPER}]
    choices += [choices[2] | {"encoder_layer": 1}, choices[2] | {"mfcc": {"trim_db": 30}}]
    assert len({frames_key(validated(each)) for each in choices}) == len(choices)


def edit_config(**values):
    def edit(folder):
        path = folder / "config.json"
        path.write_text(json.dumps(json.loads(path.read_text()) | values))

    return edit


@needs_the_extra
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda f: (f / "model.safetensors").rename(f / "pytorch_model.bin"), "pickle"),
        (lambda f: (f / "preprocessor_config.json").unlink(), "no preprocessor_config.json"),
        (lambda f: (f / "model.safetensors").write_text("a pointer"), "cannot be loaded"),
        (edit_config(model_type="mine", auto_map={"AutoModel": "mine.Model"}), "of type mine"),
        (edit_config(num_hidden_layers=12), "no weights for encoder.layers.4"),
        (edit_config(hidden_size=64), "cannot be loaded"),
        (shutil.rmtree, "is not a folder, and could not be downloaded"),
    ],
)
def test_a_model_that_cannot_be_used_is_refused(tmp_path, spoil, message):
    save_model(tmp_path / "model")
    spoil(tmp_path / "model")
    with pytest.raises(InputError, match=message):
        encoder(tmp_path / "model")


@needs_the_extra
def test_a_layer_that_the_model_lacks_is_refused():
    with pytest.raises(InputError, match="encoder_layer is 5, but openai/whisper-tiny has 4"):
        encoder(WHISPER, encoder_layer=5)
