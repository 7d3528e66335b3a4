"""A small request by which `tabibot doctor` checks one outside service."""

from collections.abc import Callable
from dataclasses import dataclass

from domain.clock import Deadline
from domain.place import Place

TAIPEI = Place(25.04, 121.56, "Taipei", "Asia/Taipei", "TW", "TW-TPE")
TOKYO = Place(35.68, 139.77, "Tokyo", "Asia/Tokyo", "JP", "JP-13")


@dataclass(frozen=True)
class Probe:
    name: str
    ask: Callable[[Deadline], object]
    """Makes the request through the adapter that the bot uses. Raises Unavailable."""
    purpose: str
    """What users lose when the service fails."""
    settings: str
    """The settings to check when it fails."""
    fallback: str = ""
    """The name of the probe whose service covers for this one."""
