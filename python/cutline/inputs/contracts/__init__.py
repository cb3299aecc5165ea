"""What each input must hold, in one file for each area."""

from cutline.inputs.contracts import classifier, occupancy, verification
from cutline.inputs.contracts.shape import ALL, Column, Input, Rule

INPUTS = {spec.name: spec for area in (classifier, verification, occupancy) for spec in area.INPUTS}

__all__ = ["ALL", "INPUTS", "Column", "Input", "Rule"]
