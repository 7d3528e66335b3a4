"""A day's forecast hour by hour."""

from tools.weather.cards import day_parts, parts
from tools.weather.cards import wording as say
from tools.weather.forecast import Hour
from tools.weather.outlook import WAKING_HOUR, Outlook
from tools.weather.spells import Period
from tools.weather.units import depth
from views import flex
from views.wording import Words

_FULL_RAIN_BAR_MM = 4.0


def hours_card(day: Outlook, words: Words) -> parts.Layout:
    header = flex.banner(day.place.title, say.when(day, words), color=parts.sky_colour(day.sky))
    wettest = max(_FULL_RAIN_BAR_MM, *(hour.rain_mm or 0 for hour in day.hours))
    is_dry = all(hour.rain_mm == 0 and not hour.is_wet for hour in day.hours)
    rain_label = "" if is_dry else f"{words('Precipitation')} ({say.rain_unit(words)})"
    legend = flex.row(
        flex.caption(f"{words('Temperature')} °{say.scale(words)}"),
        flex.caption(rain_label, align="end"),
        margin="lg",
    )
    night = _quiet_night(day, words)
    rows = [
        _hour_row(hour, day, None if is_dry else wettest, words) for hour in day.hours[len(night) :]
    ]
    table = flex.column(_night_line(night, day, words), *rows, spacing="xs")
    return header, [legend, table]


def _quiet_night(day: Outlook, words: Words) -> list[Hour]:
    """Return a coming day's small hours if they are dry, since one line will do for them."""
    night = [hour for hour in day.hours if hour.start.hour < WAKING_HOUR]
    is_coming = not day.part and day.hours[0].start > words.now
    return night if is_coming and all(hour.is_dry for hour in night) else []


def _night_line(night: list[Hour], day: Outlook, words: Words) -> flex.Component | None:
    if not night:
        return None
    known = [hour.temperature for hour in night if hour.temperature is not None]
    figures = say.temperatures(min(known), max(known), words) if known else say.UNKNOWN
    icon = parts.hour_icon(max(night, key=lambda hour: hour.sky or 0), day.place)
    return flex.caption(f"{Period(night[0].start, night[-1].end).clock()}  {icon} {figures}")


def _hour_row(hour: Hour, day: Outlook, wettest: float | None, words: Words) -> flex.Component:
    """Build an hour's row. With no `wettest`, the temperature takes the rain's room too."""
    width = 5 if wettest else 13
    warmth = flex.column(flex=width)
    if hour.temperature is not None:
        share = 0.2 + 0.8 * (hour.temperature - day.low) / max(4, day.high - day.low)
        warmth = parts.bar(0, share, parts.warmth_colour(hour.temperature), flex=width)
    return flex.row(
        parts.cell(words.time(hour.start), "xxs", flex.MUTED, flex=4),
        parts.cell(parts.hour_icon(hour, day.place), "sm", flex=0),
        parts.cell(say.temperature(hour.temperature, words), flex=4, align="end"),
        warmth,
        *(_rain_cells(hour, wettest, words) if wettest else ()),
        spacing="sm",
        alignItems="center",
    )


def _rain_cells(hour: Hour, wettest: float, words: Words) -> list[flex.Component]:
    bar, amount = flex.column(flex=5), say.UNKNOWN if hour.rain_mm is None else ""
    if hour.rain_mm:
        bar = parts.bar(1 - hour.rain_mm / wettest, 1, parts.RAIN_BLUE, flex=5)
        amount = words.number(depth(hour.rain_mm, words.units))
    elif hour.is_wet:
        amount = day_parts.chance_if_wet(hour)
    return [bar, parts.cell(amount, "xxs", parts.RAIN_BLUE, flex=3, align="end")]
