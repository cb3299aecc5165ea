"""Transit feeds: raw responses and the static GTFS, parsed into tables.

What the rows mean is decided in models/occupancy/staging.
"""

from cutline.inputs.feeds.finding import Entries, find, schedule_files
from cutline.inputs.feeds.reading import read

__all__ = ["Entries", "find", "read", "schedule_files"]
