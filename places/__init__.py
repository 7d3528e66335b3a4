"""Turns a name or a point into a Place."""
