"""Recognises plain requests, so that they need no model."""
