"""The straight-line distance between two places."""
