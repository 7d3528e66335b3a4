"""Replies for when there is no model: to a greeting, a bare place, or words that were not read."""
