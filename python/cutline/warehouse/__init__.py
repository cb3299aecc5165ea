"""Connect to a warehouse, build it, record what made it, and publish it."""
