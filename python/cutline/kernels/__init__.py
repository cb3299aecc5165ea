"""Python functions for what SQL does badly. Each package declares its own in `udfs.py`."""
