"""Whether a bus leaves a stop full."""
