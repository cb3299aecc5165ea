"""Kernels that only a check calls."""
