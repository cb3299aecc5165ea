"""Versions of the package and of the warehouse it writes."""

__version__ = "0.2.0"

# Raise this, with a tested migration, when a stored warehouse could not be rebuilt in place.
FORMAT_VERSION = 1
