"""What a check starts from: later inputs, under a frozen policy's settings and with its tables."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cutline.engine import Engine
from cutline.errors import InputError
from cutline.inputs import INPUTS
from cutline.project import AREAS, SETTINGS_FILE
from cutline.settings import Settings, validated
from cutline.settings.feeds import FeedSettings
from cutline.settings.loading import settings_in
from cutline.settings.reading import ReadingSettings
from cutline.warehouse.study import Study, find_study

if TYPE_CHECKING:
    from cutline.policy import Frozen

# The later folder's cutline.yml may set these: they describe its data, or the machine.
_OF_THE_DATA = {
    *ReadingSettings.model_fields,
    *FeedSettings.model_fields,
    *("title", "as_of", "label_maturity_days", "holidays", "threads", "memory_limit"),
} - {"score_direction", "full_when"}
# An override may also move what the policy is held to. Anything else would make it another policy.
_LIMITS = {
    *("review_capacity", "weekday_capacity", "max_wait_days", "min_recall"),
    *("block_precision_floor", "far_cap", "cap_percentile", "other_word_cap", "confidence"),
    "min_non_speech_clips",
}


def find_check(
    policy: Path,
    directory: Path | None,
    overrides: Mapping[str, Any],
    relations: Mapping[str, str] | None = None,
) -> Study:
    from cutline.policy import read_frozen

    frozen = read_frozen(policy)
    values, lines = _settings(frozen, directory, overrides)
    study = find_study(directory, values, relations)
    shared = [area for area in study.areas if area in frozen.areas]
    if not shared:
        raise InputError(
            f"The policy is for {' and '.join(frozen.areas)}, and the later data have inputs for "
            f"{' and '.join(study.areas) or 'no area'}."
        )
    lines += [
        f"Not checked, as there is no input for it: {a}." for a in frozen.areas if a not in shared
    ]
    lines += [f"Not checked, as the policy lacks it: {a}." for a in study.areas if a not in shared]
    if "verification" in shared and "clips" in study.sources:
        _refuse_other_frames(frozen.areas["verification"], study.settings)
    sources = {name: each for name, each in study.sources.items() if INPUTS[name].area in shared}
    return replace(study, sources=sources, frozen=frozen.tables, lines=tuple(lines))


def last_model(area: str) -> str:
    """The model that a check of the area ends in."""
    return f"{area}__monitor_status"


def refuse_to_replace_a_study(engine: Engine, schema: str, advice: str) -> None:
    built = [name for name in engine.relations(schema) if name.partition("__")[0] in AREAS]
    if any("__monitor" not in name for name in built):
        raise InputError(f"A check would replace the study that is already built there. {advice}")


def _refuse_other_frames(facts: Mapping[str, Any], settings: Settings) -> None:
    """An encoder's folder may be named anew, but it must hold the same model."""
    from cutline.kernels.audio.frames import frames_key

    if facts["scores_from"] == "audio" and str(frames_key(settings)) != facts["frames_key"]:
        raise InputError(
            f"The encoder {settings.encoder} does not make the frames that the study had. "
            "Set encoder to the study's, or build and export again."
        )


def _settings(
    frozen: "Frozen", directory: Path | None, overrides: Mapping[str, Any]
) -> tuple[dict[str, Any], list[str]]:
    """Every setting's value, and a line for those of the folder that the policy overrules."""
    inherited = {name: value for name, value in frozen.settings.items() if name != "as_of"}
    policy = validated(inherited)

    def changes(name: str, value: Any) -> bool:
        try:
            changed = validated({**inherited, name: value})
        except InputError:
            if name not in Settings.model_fields:
                raise
            return True
        return getattr(changed, name, None) != getattr(policy, name, None)

    for name, value in overrides.items():
        if name not in _OF_THE_DATA | _LIMITS | {"encoder"} and changes(name, value):
            raise InputError(f"Setting {name} is frozen in the policy. To change it, export anew.")
    given = settings_in(directory) if directory else {}
    own = {name: value for name, value in given.items() if name in _OF_THE_DATA}
    differing = [
        n for n, value in given.items() if n not in own | {**overrides} and changes(n, value)
    ]
    overruled = [name for name in differing if name in inherited]
    line = f"Taken from the policy, and not from {SETTINGS_FILE}: {', '.join(overruled)}."
    return {**inherited, **own, **overrides}, [line] if overruled else []
