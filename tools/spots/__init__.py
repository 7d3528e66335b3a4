"""Sights, food, shops and services."""
