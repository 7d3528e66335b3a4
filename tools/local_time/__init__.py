"""Local time, time conversion and darkness."""
