"""Joins the stops that the user named with the day's bookings."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from language.dates import clock_time
from tools.day_plan.bookings import Booking
from tools.day_plan.slots import NAMED_STOP_MINUTES
from tools.spots.spot import Spot

_TIME = re.compile(r"(?i)(?:\bat |@ ?)?(?<![\d.])(\d\d?:[0-5]\d(?: ?[ap]m\b)?|\d\d? ?[ap]m\b)")


def name_and_minute(must_see: str) -> tuple[str, int | None]:
    """Split "teamLab 16:30" into the name and the minute of the day."""
    text = unicodedata.normalize("NFKC", must_see)
    if (found := _TIME.search(text)) and (clock := clock_time(found[1])) is not None:
        name = f"{text[: found.start()].rstrip()} {text[found.end() :].lstrip()}"
        return name.replace("( )", "").strip(" ,"), clock.hour * 60 + clock.minute
    return must_see, None


@dataclass
class Wishes:
    stops: list[Spot] = field(default_factory=list)
    fixed: dict[Spot, range] = field(default_factory=dict)
    busy: list[range] = field(default_factory=list)
    not_found: list[str] = field(default_factory=list)


def joined(
    named: Sequence[tuple[str, int | None, Spot | None]], bookings: Sequence[Booking], hours: range
) -> Wishes:
    """A booking that starts in `hours` (minutes) is a stop. Its time wins over one in the call."""
    wishes, left = Wishes(), list(named)
    for booking in bookings:
        same = [
            (name, minute, spot)
            for name, minute, spot in left
            if (booking.is_at(spot) if spot else booking.is_called(name))
        ]
        left = [each for each in left if each not in same]
        stop = booking.spot or next((spot for *_, spot in same if spot), None)
        if stop and stop not in wishes.fixed and booking.minutes.start in hours:
            wishes.fixed[stop] = booking.minutes
        else:
            wishes.busy.append(booking.kept_free)
    for name, minute, spot in left:
        minutes = None if minute is None else range(minute, minute + NAMED_STOP_MINUTES)
        if not spot:
            wishes.not_found.append(name)
            wishes.busy += [minutes] if minutes else []
        elif minutes:
            wishes.fixed[spot] = minutes
    wishes.stops = list(dict.fromkeys([*wishes.fixed, *(spot for *_, spot in left if spot)]))
    return wishes
