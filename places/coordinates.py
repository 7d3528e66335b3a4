"""Reads a latitude and longitude, in decimal degrees or in degrees, minutes and seconds."""

import re
import unicodedata

from domain.place import Point

_SIGNS = str.maketrans("−–—’′”″º˚、;", "---''\"\"°°,,")
_HEMISPHERES = {"北緯": "N", "北纬": "N", "南緯": "S", "南纬": "S"}
_HEMISPHERES |= {"東經": "E", "東経": "E", "东经": "E", "西經": "W", "西経": "W", "西经": "W"}
_NUMBER = r"\d{1,3}(?:\.\d+)?"
# Normalising turns the º that some type for ° into "o".
_ANGLE = (
    rf"([-+]?{_NUMBER}) ?(?:[°度o] ?(?:({_NUMBER}) ?['分] ?(?:({_NUMBER}) ?(?:\"|''|秒) ?)?)?)?"
)
_PAIR = re.compile(
    rf"\(? ?([NS]?) ?{_ANGLE}([NS]?)(?: ?, ?|[ +]|(?<=[NS度分秒]))([EW]?) ?{_ANGLE}([EW]?) ?\)?",
    re.IGNORECASE,
)


def parse_point(text: str) -> Point | None:
    """Return the point, or None for other text. Raises ValueError if it is off the map."""
    plain = unicodedata.normalize("NFKC", text.translate(_SIGNS)).translate(_SIGNS)
    for word, letter in _HEMISPHERES.items():
        plain = plain.replace(word, letter)
    found = _PAIR.fullmatch(" ".join(plain.split()))
    if not found or plain.replace(" ", "").isdigit():  # "1 2" is more likely anything else.
        return None
    parts = found.groups("")
    latitude, longitude = _degrees(*parts[:5]), _degrees(*parts[5:])
    if abs(latitude) > 90 or abs(longitude) > 180:
        raise ValueError("The latitude comes first, and is at most 90; the longitude at most 180.")
    return Point(latitude, longitude)


def _degrees(before: str, degrees: str, minutes: str, seconds: str, after: str) -> float:
    size = abs(float(degrees)) + float(minutes or 0) / 60 + float(seconds or 0) / 3600
    return -size if degrees.startswith("-") or (before + after).upper() in ("S", "W") else size
