"""Python functions that SQL calls."""
