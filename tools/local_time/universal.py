"""UTC and its whole-hour offsets, which have a time but are no place."""

import re

from domain.place import Place
from language.folding import fold

_NAME = re.compile(r"(?:utc|gmt)(?: ?([+-]) ?(\d\d?)(?::00)?)?")
_OFFSETS = range(-12, 15)


def universal_time(name: str) -> Place | None:
    """Return a stand-in place for "UTC" or "GMT+8", or None for any other name."""
    found = _NAME.fullmatch(fold(name))
    hours = int(found[1] + found[2]) if found and found[1] else 0
    if not found or hours not in _OFFSETS:
        return None
    # The zone database writes these offsets with the opposite sign.
    return Place(0, 0, f"UTC{hours:+}" if hours else "UTC", f"Etc/GMT{-hours:+}")


def is_universal(place: Place) -> bool:
    return (place.latitude, place.longitude) == (0, 0) and place.name.startswith("UTC")
