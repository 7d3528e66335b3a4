"""The agencies' alert feeds."""
