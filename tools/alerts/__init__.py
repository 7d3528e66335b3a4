"""Official warnings, typhoons, earthquakes and tsunami alerts."""
