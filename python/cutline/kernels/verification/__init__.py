"""A threshold that keeps false accepts under a cap for new accounts."""
