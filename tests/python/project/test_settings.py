import pytest

from cutline.errors import InputError
from cutline.settings import Settings, load_settings, validated


def from_file(directory, text, encoding="utf-8", **overrides):
    (directory / "cutline.yml").write_bytes(text.encode(encoding))
    return load_settings(directory, overrides)


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("main_words: [yes, no]", "main_words", ["yes", "no"]),
        ("positive_label: 007", "positive_label", "007"),
        ("positive_label: 스팸", "positive_label", "스팸"),
        ("far_cap: 1e-2", "far_cap", 0.01),
        ("thresholds: 0.3", "thresholds", [0.3]),
        ("thresholds: [0.3, 0.30]", "thresholds", [0.3]),
        ("seed:", "seed", 0),
        ("# nothing", "seed", 0),
        ("frozen_on: 2026-03-01", "frozen_on", "2026-03-01"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_values_mean_what_was_typed(tmp_path, text, name, value, encoding):
    assert from_file(tmp_path, text + "\r\n", encoding).for_dbt()[name] == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("far_capp: 0.1", "Unknown setting far_capp. Did you mean far_cap?"),
        ("far_cap: 5", "Setting far_cap is '5'"),
        ("thresholds: [nan]", "Setting thresholds is 'nan'"),
        ("bootstrap_replicates: 100001", "Setting bootstrap_replicates"),
        ("timezone: Asia/Seol", "Did you mean Asia/Seoul?"),
        ("columns: {predictions: {scor: p}}", "Did you mean score?"),
        ("columns: {prediction: {score: p}}", "Did you mean predictions?"),
        ("seed: 1\nseed: 2", "line 2: seed is given twice"),
        ("seed: [1", "cutline.yml, line"),
        ("just text", "name: value"),
    ],
)
def test_bad_settings_are_named(tmp_path, text, message):
    with pytest.raises(InputError) as refusal:
        from_file(tmp_path, text)
    assert message in str(refusal.value)


def test_an_override_wins_over_the_file(tmp_path):
    settings = from_file(tmp_path, "seed: 1\nfolds: 3", seed=2)
    assert (settings.seed, settings.folds) == (2, 3)


def test_a_misnamed_settings_file_is_not_ignored(tmp_path):
    (tmp_path / "cutline.yaml").write_text("seed: 1")
    with pytest.raises(InputError, match="Rename"):
        load_settings(tmp_path, {})


def test_the_demos_commented_values_are_the_defaults(demo_inputs, tmp_path):
    text = (demo_inputs / "cutline.yml").read_text("utf-8")
    for name in Settings.model_fields:
        assert f"{name}: " in text
        text = text.replace(f"\n# {name}: ", f"\n{name}: ")
    assert from_file(tmp_path, text) == load_settings(demo_inputs, {}) != validated({})
