"""The forecast: one day, its hours, or several days."""

import math
from collections.abc import Sequence
from datetime import timedelta
from itertools import groupby

from tools.alerts.banner import alert_banner, alert_line
from tools.weather.cards import answers, day_parts, lead, notices, parts
from tools.weather.cards import wording as say
from tools.weather.cards.hours import hours_card
from tools.weather.forecast import FORECAST_DAYS
from tools.weather.outlook import WAKING_HOUR, Outlook
from tools.weather.results import TimeHasPassed, WeatherDown, WeatherForecast
from views import actions, flex
from views.actions import Action
from views.view import View, present
from views.wording import Words, translatable

_STRIP_COLUMNS = 6
_DAY_BUTTONS = 4
_MOST_HOLIDAYS = 4


@present.register
def _forecast(result: WeatherForecast, words: Words) -> View:
    words = parts.in_units_of(result, words)
    days, alerts = result.days, result.outlooks.alerts
    said = answers.sentences(days, result.about, words)
    if len(days) > 1:
        opening = lead.panels(days, result.about, said, words)
        buttons = _days_buttons(result, words)
        header, body = _days_card(days, words)
    else:
        opening = day_parts.advice(days[0], result.about, said, words)
        buttons = _day_buttons(result, words)
        header, body = (hours_card if result.is_hourly else _day_card)(days[0], words)
    view = View(
        answers.forecast_summary(_title(days), days, result.about, words),
        parts.card(header, days, alerts, words, *opening, *body, *_holiday_lines(result, words)),
        buttons,
        notices.outlooks_notice(result.outlooks, words),
        subject=(result.is_hourly, *((day.place, day.day, day.asked_hours) for day in days)),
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


def _holiday_lines(result: WeatherForecast, words: Words) -> list[flex.Component | None]:
    """Name the holidays on the days shown, each in the country of that day's place."""

    def holiday(day: Outlook) -> tuple[str, str | None]:
        code = day.place.country_code
        return code, result.holidays.get(code, {}).get(day.day)

    lines = []
    for (code, name), run in groupby(result.days, holiday):
        if name:
            dates = sorted(day.day for day in run)
            span = say.dates(dates[0], dates[-1], words)
            lines.append(f"📅 {span} {name} · {words.country(code)}")
    return [flex.text(line, "xs", margin="md") for line in lines[:_MOST_HOLIDAYS]]


def _day_card(day: Outlook, words: Words) -> parts.Layout:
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


def _days_card(days: Sequence[Outlook], words: Words) -> parts.Layout:
    header = flex.banner(_title(days), f"{say.span(days, words)} · °{say.scale(words)}")
    rows = flex.column(*parts.day_rows(days, words), spacing="md", margin="lg")
    return header, [rows]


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
