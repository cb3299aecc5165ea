"""Cutline beside its peers, on the same cores and inputs."""
