"""From scores to a pass, review or block policy."""
