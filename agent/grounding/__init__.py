"""Checks what a model wrote before a user can see it."""
