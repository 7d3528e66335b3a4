"""The services that list sights and businesses."""
