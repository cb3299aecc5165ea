"""From audio to features to DTW pair scores."""
