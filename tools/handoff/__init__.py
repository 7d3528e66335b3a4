"""Handing a chat to the operator's staff, and back."""
