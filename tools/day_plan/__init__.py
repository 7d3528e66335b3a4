"""A day of sights, ordered around the rain."""
