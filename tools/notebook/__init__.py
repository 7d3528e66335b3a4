"""A chat's shared notebook: bookings, saved places, day plans and notes."""
