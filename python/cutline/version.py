"""Versions of the package and of the warehouse it writes."""

__version__ = "0.3.0"

# Raise this, with a tested migration, when a stored warehouse could not be reported or rebuilt.
FORMAT_VERSION = 2
