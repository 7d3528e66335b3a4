"""The kinds of place that a user can look for."""

from typing import Literal

Category = Literal[
    "sights",
    "food",
    "cafe",
    "bar",
    "convenience_store",
    "supermarket",
    "shopping",
    "pharmacy",
    "hospital",
    "atm",
    "toilet",
    "lockers",
    "station",
    "lodging",
]
