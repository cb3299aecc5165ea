"""The one way in: find a user's files, and land each input as a typed and checked table."""

from cutline.inputs.contracts import INPUTS, Column, Input
from cutline.inputs.discovery import find_inputs
from cutline.inputs.landing import Landed, land

__all__ = ["INPUTS", "Column", "Input", "Landed", "find_inputs", "land"]
