"""Help, a chat's settings, and erasing its data."""
