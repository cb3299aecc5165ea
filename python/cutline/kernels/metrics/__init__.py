"""Metrics that the three areas share."""
