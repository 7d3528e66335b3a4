"""Emergency numbers."""
