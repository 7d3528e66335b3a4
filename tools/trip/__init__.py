"""A chat's shared itinerary."""
