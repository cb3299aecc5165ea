"""The exported policy: its files, and its answers in a service. It needs no dbt and no DuckDB."""

from cutline.policy.frozen import Frozen, read_frozen
from cutline.policy.serving import Policy, load

__all__ = ["Frozen", "Policy", "load", "read_frozen"]
