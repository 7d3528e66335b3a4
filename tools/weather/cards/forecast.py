"""The forecast: one day, its hours, or several days."""

import math
from collections.abc import Sequence
from datetime import timedelta
from itertools import groupby

from tools.alerts.banner import alert_banner, alert_line
from tools.weather.cards import answers, day_parts, notices, parts
from tools.weather.cards import wording as say
from tools.weather.cards.phrases import warning_advice
from tools.weather.forecast import FORECAST_DAYS, Hour
from tools.weather.outlook import WAKING_HOUR, Outlook
from tools.weather.results import TimeHasPassed, WeatherDown, WeatherForecast
from tools.weather.spells import Period
from tools.weather.units import depth
from views import actions, flex
from views.actions import Action
from views.view import View, present
from views.wording import Words, translatable

_FULL_RAIN_BAR_MM = 4.0
_STRIP_COLUMNS = 6
_DAY_BUTTONS = 4
_MOST_HOLIDAYS = 3


@present.register
def _forecast(result: WeatherForecast, words: Words) -> View:
    words = parts.in_units_of(result, words)
    days, alerts = result.days, result.outlooks.alerts
    if len(days) > 1:
        buttons = _days_buttons(result, words)
        header, body = _days_card(days, words)
    else:
        buttons = _day_buttons(result, words)
        header, body = (_hours_card if result.is_hourly else _day_card)(days[0], words)
    holidays = []
    for name, run in groupby(sorted({day.day for day in days}), result.holidays.get):
        if name:
            dates = list(run)
            span = say.dates(dates[0], dates[-1], words)
            holidays.append(flex.text(f"📅 {span} {name}", "xs", margin="md"))
    view = View(
        answers.forecast_summary(_title(days), days, result.about, words),
        parts.card(header, days, alerts, words, *body, *holidays[:_MOST_HOLIDAYS]),
        buttons,
        notices.outlooks_notice(result.outlooks, words),
    )
    return parts.weather_view(result, alerts, view, words)


@present.register
def _down(result: WeatherDown, words: Words) -> View:
    alerts = result.warnings.alerts
    header = flex.banner(result.place.title, color=flex.RED)
    return View(
        alert_line(alerts, words),
        flex.bubble(alert_banner(alerts, words), header=header) if alerts else None,
        [actions.link(words("Look it up"), result.link)],
        words.sentences(
            words("⚠️ Live data is unavailable right now, so I could not check this."),
            say.unchecked_notice(words) if result.warnings.has_failed else "",
        ),
        is_urgent=bool(alerts),
    )


@present.register
def _passed(result: TimeHasPassed, words: Words) -> View:
    place = result.place
    message = (
        translatable(
            "That time on {date} has passed in {place}. I only have the weather from now on."
        )
        if result.is_today
        else translatable("{date} has passed in {place}. I only have the weather from now on.")
    )
    return View(
        words(message, date=words.day(result.day), place=place.title),
        buttons=(
            parts.forecast_button(words("Hourly"), place, hourly=True),
            parts.forecast_button(words("This week"), place),
        ),
    )


Layout = tuple[flex.Component, Sequence[flex.Component | None]]


def _day_card(day: Outlook, words: Words) -> Layout:
    header = day_parts.head(
        day.place,
        say.when(day, words),
        day.sky,
        say.extremes([day], words),
        say.sky_name(day.sky, words),
        say.has_light(day),
    )
    awake = [hour for hour in day.hours if hour.start.hour >= WAKING_HOUR]
    strip = awake[:: math.ceil(len(awake) / _STRIP_COLUMNS) or 1]
    return header, [
        *day_parts.advice(day, words),
        day_parts.hour_strip(day, strip, words),
        flex.separator(margin="lg"),
        day_parts.figures(
            (words("Feels like"), say.feels_range(day, words)),
            (words("Wind speed"), say.wind(day.wind_kmh, words)),
            (say.chance_label([day], words), say.percent(day.rain_chance)),
            (words("Precipitation"), say.rainfall(day.rain_mm, words)),
            day_parts.sun_figure(day, words),
            (words("UV index"), say.uv_index(day.uv)),
        ),
    ]


def _hours_card(day: Outlook, words: Words) -> Layout:
    header = flex.banner(day.place.title, say.when(day, words), color=parts.sky_colour(day.sky))
    wettest = max(_FULL_RAIN_BAR_MM, *(hour.rain_mm or 0 for hour in day.hours))
    legend = flex.row(
        flex.caption(f"{words('Temperature')} °{say.scale(words)}"),
        flex.caption(f"{words('Precipitation')} ({say.rain_unit(words)})", align="end"),
        margin="lg",
    )
    night = _quiet_night(day, words)
    rows = [_hour_row(hour, day, wettest, words) for hour in day.hours[len(night) :]]
    table = flex.column(_night_line(night, day, words), *rows, spacing="xs")
    return header, [*day_parts.advice(day, words), legend, table]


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


def _hour_row(hour: Hour, day: Outlook, wettest: float, words: Words) -> flex.Component:
    warmth = rain = flex.column(flex=5)
    if hour.temperature is not None:
        share = 0.2 + 0.8 * (hour.temperature - day.low) / max(4, day.high - day.low)
        warmth = parts.bar(0, share, parts.warmth_colour(hour.temperature), flex=5)
    amount = say.UNKNOWN if hour.rain_mm is None else ""
    if hour.rain_mm:
        rain = parts.bar(1 - hour.rain_mm / wettest, 1, parts.RAIN_BLUE, flex=5)
        amount = words.number(depth(hour.rain_mm, words.units))
    elif hour.is_wet:
        amount = day_parts.chance_if_wet(hour)
    return flex.row(
        parts.cell(words.time(hour.start), "xxs", flex.MUTED, flex=4),
        parts.cell(parts.hour_icon(hour, day.place), "sm", flex=0),
        parts.cell(say.temperature(hour.temperature, words), flex=4, align="end"),
        warmth,
        rain,
        parts.cell(amount, "xxs", parts.RAIN_BLUE, flex=3, align="end"),
        spacing="sm",
        alignItems="center",
    )


def _day_buttons(result: WeatherForecast, words: Words) -> list[Action | None]:
    day, today = result.days[0], result.now.date()
    place, following = day.place, day.day + timedelta(1)
    next_label = words("Tomorrow") if day.day == today else words.day(following)
    return [
        None
        if result.is_hourly
        else parts.forecast_button(words("Hourly"), place, day.day, hourly=True),
        parts.forecast_button(next_label, place, following, about=result.about),
        parts.forecast_button(words("This week"), place),
        parts.sights_button(place, day.calls_for_shelter, words),
    ]


def _title(days: Sequence[Outlook]) -> str:
    places = list(dict.fromkeys(day.place for day in days))
    return places[0].title if len(places) == 1 else " → ".join(place.name for place in places)


def _days_card(days: Sequence[Outlook], words: Words) -> Layout:
    deciding, decision = answers.days_decision(days, words)
    header = flex.banner(_title(days), f"{say.span(days, words)} · °{say.scale(words)}")
    rows = flex.column(*parts.day_rows(days, words), spacing="md", margin="lg")
    warning = warning_advice(days, words)
    return header, [
        parts.panel(deciding.verdict, decision, "", deciding.falls, warning=warning),
        rows,
    ]


def _days_buttons(result: WeatherForecast, words: Words) -> list[Action | None]:
    first, today = result.days[0], result.now.date()
    later_days = [day for day in result.days if day.day > today][:_DAY_BUTTONS]
    beyond = [gap for gap in result.outlooks.gaps if gap.reason == "beyond the forecast"]
    return [
        parts.forecast_button(
            words("Hourly"), first.place, first.day if first.day > today else None, hourly=True
        ),
        *(
            parts.forecast_button(
                words("Tomorrow") if (day.day - today).days == 1 else words.day(day.day),
                day.place,
                day.day,
            )
            for day in later_days
        ),
        parts.sights_button(first.place, first.calls_for_shelter, words),
        *(
            parts.forecast_button(
                words("Past years"),
                gap.place,
                gap.first,
                days=min(FORECAST_DAYS, (gap.last - gap.first).days + 1),
            )
            for gap in beyond[:1]
            if result.has_past_years
        ),
    ]
