"""Reads the time of day in a phrase. Times count from the named day's midnight, and may pass 24."""

from datetime import timedelta

from language.day_words import CLOCK_TIMES, PARTS_OF_DAY, Meanings, UnclearDay

HOUR = timedelta(hours=1)

# The hours that a clock time can mean beside each word. "Friday night at 1" is Friday's hour 25.
_FITTING_HOURS: dict[str, range | tuple[int, ...]] = {
    "am": (*range(12), *range(24, 36)),
    "pm": range(12, 24),
    "of_night": (*range(7), *range(21, 31)),  # Russian "2 ночи" keeps its date, as "2am" does.
    "dawn": range(9),
    "morning": range(13),
    "noon": range(10, 17),
    "afternoon": range(12, 24),
    "by_day": range(7, 19),
    "daytime": range(7, 19),
    "evening": range(15, 27),
    "night": range(17, 31),
    "overnight": range(17, 31),
    "late_night": range(20, 31),
}


def clock_of(said: Meanings) -> timedelta | None:
    """Return the clock time that `said` names, or None if it names none."""
    readings = _readings(said)
    return readings[0] if readings else None


def is_either_half(said: Meanings) -> bool:
    """Return whether the time could be before or after noon, as "at 8" could."""
    return "hour" in said and said.keys().isdisjoint(_FITTING_HOURS) and len(_readings(said)) > 2


def is_unmarked(said: Meanings) -> bool:
    """Return whether `said` has an hour from 1 to 12, and no word for its half of the day."""
    hour, *_ = said.get("hour") or said.get("clock") or (1,)
    return _is_bare(said) and 1 <= hour <= 12


def part_of_day(said: Meanings) -> range | None:
    """Return the hours of the parts of the day in `said`, which must make one stretch."""
    parts = [PARTS_OF_DAY[meaning] for meaning in said if meaning in PARTS_OF_DAY]
    if "of_night" in said:
        parts.append(PARTS_OF_DAY["night"])
    if not (hours := {hour for part in parts for hour in part}):
        return None
    stretch = range(min(hours), max(hours) + 1)
    if len(hours) < len(stretch):
        raise UnclearDay("conflict", "Ask for each part of the day by itself.")
    return stretch


def hours_of(said: Meanings) -> range | None:
    """Return the hour of a clock time, or else the hours of a part of the day."""
    if (clock := clock_of(said)) is not None:
        return range(clock // HOUR, clock // HOUR + 1)
    return part_of_day(said)


def hours_between(opening: Meanings, closing: Meanings, start: range) -> range | None:
    """Return the hours from `start`, which `opening` names, until the time of `closing`."""
    first = start.start
    if not (ends := [each // HOUR for each in _readings(closing)]):
        if not (part := part_of_day(closing)):
            return None
        return range(first, part.stop + (24 if part.stop <= first else 0))
    if _is_bare(opening) and not _is_bare(closing):  # In "7-9pm", both are pm.
        starts = [each // HOUR for each in _readings(opening)]
        first = max((hour for hour in starts if hour <= ends[0]), default=first)
        if first > ends[0] and first < 12 and ends[0] < 12:  # "10 to 2am"
            first += 12
    if "clock" in closing and _is_bare(closing) and opening.get("clock", (0,))[0] > 12:
        ends = ends[:1]  # Both are on the 24-hour clock.
    is_same_hour = clock_of(opening) is not None and _readings(closing)[0] > _readings(opening)[0]
    after = (end + shift for end in ends for shift in (0, 24, 48))
    last = min(end for end in after if end >= first + (not is_same_hour))
    return range(first, last + bool(_readings(closing)[0] % HOUR))


def _is_bare(said: Meanings) -> bool:
    """Return whether `said` has a clock time, and no word that puts it in one half of the day."""
    return not said.keys().isdisjoint(("clock", "hour")) and said.keys().isdisjoint(_FITTING_HOURS)


def _readings(said: Meanings) -> list[timedelta]:
    """Return the times that the words can mean, likeliest first."""
    kinds = [kind for kind in said if kind in CLOCK_TIMES]
    if not kinds:
        return []
    first, *others = (_readings_of(kind, said) for kind in kinds)
    if agreed := [each for each in first if all(each in other for other in others)]:
        return agreed
    raise UnclearDay("conflict", "The words for the time contradict each other.")


def _readings_of(kind: str, said: Meanings) -> list[timedelta]:
    # A phrase with no number, such as "в час" or "บ่ายโมง", means one.
    hour, minute, second, *_ = (*(said[kind] or (12 if kind == "twelve" else 1,)), 0, 0)
    if "to_hour" in said:  # Russian counts the half towards the next hour.
        hour = hour - 1 or 12
    # Japanese writes the small hours as 25時 to 29時.
    last_hour = {"hour": 29, "after_dawn": 11, "after_six": 6}.get(kind, 23 if minute else 24)
    if hour > last_hour or max(minute, second) > 59:
        raise UnclearDay("impossible", "There is no such time.")
    words = said.keys() & _FITTING_HOURS
    if hour == 12 and words == {"morning"}:
        raise UnclearDay("conflict", "Twelve in the morning can be noon or midnight.")
    if kind == "after_six":
        hours = [hour + 18]
    elif kind == "after_dawn":  # Thai counts the morning from six, or from midnight.
        hours = [hour + 6 if hour <= 5 else hour]
    elif hour > 12 or (hour == 0 and not words & {"afternoon", "pm"}):
        hours = [hour, hour + 24] if hour == 0 else [hour]
    elif words:
        hours = [hour % 12 + half for half in (0, 12, 24)]
        if kind == "clock" and hour == 5 and words in ({"night"}, {"overnight"}):
            hours.remove(17)
    elif kind != "clock" and hour <= 5:  # Nobody means the night by a bare "3點".
        hours = [hour + 12, hour, hour + 24]
    else:
        hours = [hour, hour + 12, hour + 24]
    return [
        timedelta(hours=each, minutes=30 if "half" in said else minute)
        for each in hours
        if all(each in _FITTING_HOURS[word] for word in words)
    ]
