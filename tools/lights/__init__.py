"""Home Assistant lights."""
