"""Works out whose clock a reminder is on: that of where the user will then be."""

from datetime import date, datetime, time, timedelta

from domain.chat import Chat, Preferences
from domain.notebook import JOURNEYS, Moment
from places.whereabouts import USUAL_ZONES, likely_zone, whereabouts

# With no booking to say when a stop is reached, hotels' check-in time stands for it.
_USUAL_ARRIVAL = time(15)


def zone_on_trip(preferences: Preferences, wall: datetime) -> str | None:
    """Return the zone that the trip has reached by a wall time, or None before and after it."""
    if not (trip := preferences.trip) or wall.date() > trip.last_day:
        return None
    zone = None
    for stop in trip.stops:
        landings = _landings(preferences, stop.first_day)
        there = (each.clock for each in landings if each.timezone == stop.place.timezone)
        if datetime.combine(stop.first_day, next(there, None) or _USUAL_ARRIVAL) <= wall:
            zone = stop.place.timezone
    if wall.date() == trip.last_day:  # The journey home may be over.
        for landing in _landings(preferences, trip.last_day):
            if landing.clock and landing.clock <= wall.time():
                zone = landing.timezone
    return zone


def _landings(preferences: Preferences, day: date) -> list[Moment]:
    ends = (entry.end for entry in preferences.notebook if entry.kind in JOURNEYS)
    landings = [end for end in ends if end and end.day == day and end.timezone]
    return sorted(landings, key=lambda end: end.clock or time.max)


def zone_off_trip(chat: Chat, now: datetime) -> str | None:
    """Return the zone that the user lives by when not on the trip, if anything shows it."""
    saved = chat.preferences
    place = whereabouts(chat, now)
    if saved.trip:
        has_left = saved.trip.place_at(now) is not None
        place = (None if has_left else saved.pin) or saved.home or chat.default_place
    return place.timezone if place else USUAL_ZONES.get(chat.language)


def zone_at(chat: Chat, now: datetime, wall: datetime) -> str | None:
    """Return the zone that the user will be in at a wall time, or None if it is unknown."""
    saved = chat.preferences
    then = zone_on_trip(saved, wall)
    if saved.pin and saved.trip:
        wall_now = now.astimezone(saved.pin.zone).replace(tzinfo=None)
        if wall - wall_now < timedelta(1) and zone_on_trip(saved, wall_now) == then:
            return saved.pin.timezone
    return then or zone_off_trip(chat, now)


def zone_now(chat: Chat, now: datetime) -> str | None:
    return zone_at(chat, now, now.astimezone(likely_zone(chat, now)).replace(tzinfo=None))
