"""Settings that every area reads."""

from typing import Annotated

from pydantic import Field

from cutline.settings.types import SettingsGroup


class CommonSettings(SettingsGroup):
    title: str | None = Field(
        None,
        max_length=200,
        description="The report's name for the data; by default, the folder's.",
    )
    seed: int = Field(0, ge=0, lt=2**31, description="Every random choice derives from this.")
    confidence: float = Field(0.95, ge=0.5, lt=1, description="Level of intervals and limits.")
    bootstrap_replicates: int = Field(
        1000, ge=20, le=100_000, description="Resamples behind each interval."
    )
    calibration_bins: int = Field(10, ge=1, le=1000, description="Equal-width reliability bins.")
    threads: int | None = Field(None, ge=1, le=1024, description="Cores to use; by default, all.")
    memory_limit: Annotated[str, Field(pattern=r"(?i)^\d+(\.\d+)? ?[MGT]i?B$")] | None = Field(
        None, description="Memory that DuckDB may use before it spills to disk, such as 2GB."
    )
