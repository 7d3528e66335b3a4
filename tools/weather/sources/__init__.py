"""The services that supply weather and air quality."""
