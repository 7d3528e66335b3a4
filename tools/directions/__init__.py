"""Directions between two places."""
