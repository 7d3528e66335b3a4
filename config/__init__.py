"""Reads and validates the settings and the files that they name."""
