"""What a user may set, checked."""

from cutline.settings.loading import Settings, load_settings, parse_yaml, validated

__all__ = ["Settings", "load_settings", "parse_yaml", "validated"]
