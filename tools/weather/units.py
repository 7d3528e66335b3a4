"""Figures in a chat's units, rounded as they are shown. Fahrenheit brings miles and inches."""

import math

from domain.chat import Units


def degrees(celsius: float, units: Units) -> int:
    return math.floor((celsius * 1.8 + 32 if units == "fahrenheit" else celsius) + 0.5)


def speed(kmh: float, units: Units) -> int:
    return round(kmh / 1.609344 if units == "fahrenheit" else kmh)


def depth(millimetres: float, units: Units) -> float:
    """Convert a rainfall to the chat's units, never rounding some rain down to none."""
    if not millimetres:
        return 0
    if units == "fahrenheit":
        return max(0.01, round(millimetres / 25.4, 2))
    return round(millimetres) if millimetres >= 10 else max(0.1, round(millimetres, 1))
