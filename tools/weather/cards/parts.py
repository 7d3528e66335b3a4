"""The pieces that weather cards are built from."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date, timedelta

from domain.dialogue import ToolCall
from domain.place import Place
from tools.alerts.agencies import radar_url, weather_agency_url
from tools.alerts.banner import alert_banner, alert_line
from tools.alerts.results import Alert
from tools.weather.cards import notices
from tools.weather.cards import wording as say
from tools.weather.daylight import daylight_on
from tools.weather.forecast import Falls, Hour, Sky
from tools.weather.outlook import Outlook, Verdict
from tools.weather.results import WeatherResult
from views import actions, flex
from views.flex import Component
from views.view import View
from views.wording import Words

Layout = tuple[Component, Sequence[Component | None]]
"""A card's header and body."""

RAIN_BLUE = "#2F80D8"
_CLOUD = "#56718C"
_STORM = "#3D5470"
_VERDICTS: dict[Verdict, tuple[str, str, str]] = {
    "wet": ("☔", flex.BRAND, "#E8F1FB"),
    "maybe": ("🌂", flex.AMBER, "#FDF3E4"),
    "dry": ("👍", flex.GREEN, "#E8F5EF"),
    "unknown": ("❔", flex.MUTED, flex.PANEL),
}
_WARNED = ("⚠️", flex.RED, flex.PANEL)
_FALLS_ICONS: dict[Falls, str] = {"snow": "❄️", "ice": "🧊"}
_WARMTH = ((0, "#6F8FE8"), (10, "#4DB6D9"), (18, "#6CC59A"), (25, "#F2C14E"), (31, "#F2994A"))
_HOT = "#E5604D"
_CREDITS = {
    "Open-Meteo": ("Weather data by Open-Meteo.com", "https://open-meteo.com/"),
    "MET Norway": ("Data from MET Norway", "https://www.met.no/en"),
}


def in_units_of(result: WeatherResult, words: Words) -> Words:
    return replace(words, units=result.units)


def with_alerts(alerts: Sequence[Alert], summary: str, words: Words) -> str:
    return f"{alert_line(alerts, words)}\n{summary}" if alerts else summary


def is_urgent(alerts: Sequence[Alert]) -> bool:
    return any(alert.is_urgent for alert in alerts)


def weather_view(result: WeatherResult, alerts: Sequence[Alert], view: View, words: Words) -> View:
    """Finish a view: warnings lead its summary, and a newly saved unit is announced."""
    view = replace(
        view, summary=with_alerts(alerts, view.summary, words), is_urgent=is_urgent(alerts)
    )
    if not result.is_unit_saved:
        return view
    back = ToolCall.of("manage_settings", action="set", units="celsius")
    return replace(
        view,
        buttons=[*view.buttons, actions.tap(words("Use {unit}", unit="°C"), back)],
        notice=words.sentences(view.notice, words("I will use °F from now on.")),
    )


def cell(content: str, size: str = "xs", color: str = flex.INK, **style: object) -> Component:
    """Build one line of text with few properties, to keep long tables within LINE's size limit."""
    if not content.strip():  # LINE refuses blank text, and the row must keep its columns.
        return flex.column(**{name: style[name] for name in ("flex", "margin") if name in style})
    return {"type": "text", "text": content, "size": size, "color": color, **style}


def sky_colour(sky: Sky | None) -> str:
    if sky is None or sky < Sky.OVERCAST:
        return flex.BRAND
    return _STORM if sky.is_wet else _CLOUD


def panel(
    verdict: Verdict, headline: str, detail: str = "", falls: Falls = "rain", *, warning: str
) -> Component:
    """Build the panel of advice. Any `warning` becomes its headline, and sets its colour."""
    symbol, colour, background = _WARNED if warning else _VERDICTS[verdict]
    if warning:
        headline, detail = warning, f"{headline}\n{detail}".strip()
    elif verdict in ("wet", "maybe"):
        symbol = _FALLS_ICONS.get(falls, symbol)
    return panel_of((symbol, colour, background), headline, detail)


def panel_of(look: tuple[str, str, str], headline: str, detail: str) -> Component:
    """Build a panel with the symbol, headline colour and background in `look`."""
    symbol, colour, background = look
    return flex.row(
        cell(symbol, "lg", flex=0),
        flex.column(flex.text(headline, color=colour, weight="bold"), flex.text(detail, "xs")),
        spacing="md",
        alignItems="center",
        backgroundColor=background,
        cornerRadius="10px",
        paddingAll="10px",
    )


def warmth_colour(celsius: float) -> str:
    return next((colour for top, colour in _WARMTH if celsius < top), _HOT)


def bar(start: float, end: float, colour: str, **style: object) -> Component:
    """Build a bar coloured from `start` to `end`, given as shares of its width."""
    width = max(8, round((end - start) * 100))
    offset = min(round(start * 100), 100 - width)
    return flex.row(
        flex.column(width=f"{offset}%") if offset else None,
        flex.column(width=f"{width}%", backgroundColor=colour, cornerRadius="3px"),
        height="6px",
        **style,
    )


def day_rows(days: Sequence[Outlook], words: Words) -> list[Component]:
    """Build a row for each day, with bars on one scale and city names if there are several."""
    has_several = len({day.place for day in days}) > 1
    rows = []
    for before, day in zip((None, *days), days, strict=False):
        if has_several and (not before or before.place != day.place):
            name = day.place.name.lstrip("📍 ")
            rows.append(cell(f"📍 {name}", "sm", flex.BRAND, weight="bold", margin="lg"))
        rows.append(day_row(day, days, words))
    return rows


def day_row(day: Outlook, table: Collection[Outlook], words: Words) -> Component:
    """Build one day's row, with the scale and columns that suit all the days in its table."""
    coldest, warmest = min(each.low for each in table), max(each.high for each in table)
    has_rain_column = any(rain_hint(each, words) for each in table)
    spread = max(1, warmest - coldest)
    return flex.row(
        flex.column(
            cell(words.day(day.day, "E"), weight="bold"),
            cell(words.day(day.day, "Md"), "xxs", flex.MUTED),
            width="44px",
        ),
        cell(say.day_icon(day), "lg", flex=0),
        cell(
            rain_hint(day, words),
            "xxs",
            RAIN_BLUE,
            flex=5,
            align="center",
            adjustMode="shrink-to-fit",
        )
        if has_rain_column
        else None,
        cell(say.temperature(day.low, words), "sm", flex.MUTED, flex=4, align="end"),
        bar(
            (day.low - coldest) / spread,
            (day.high - coldest) / spread,
            warmth_colour((day.low + day.high) / 2),
            flex=8,
            backgroundColor=flex.PANEL,
        ),
        cell(say.temperature(day.high, words), "sm", weight="bold", flex=4, align="end"),
        spacing="sm",
        alignItems="center",
    )


def rain_hint(day: Outlook, words: Words) -> str:
    if day.verdict in ("dry", "unknown"):
        return say.UNKNOWN if day.verdict == "unknown" else ""
    if day.rain_chance is None:
        return say.rainfall(day.rain_mm, words)
    return say.percent(day.rain_chance)


def card(
    header: Component,
    days: Sequence[Outlook],
    alerts: Sequence[Alert],
    words: Words,
    *body: Component | None,
) -> Component:
    """Build a weather card: warnings and staleness, then `body`, then the sources."""
    sources = {day.source.name: day for day in reversed(days)}.values()
    ages = dict.fromkeys(notices.age_notice(day.source, words) for day in days)
    is_rough = any(day.is_rough for day in days)
    return flex.bubble(
        alert_banner(alerts, words),
        _unchecked(days, words),
        *(flex.text(age, "xs", flex.AMBER, weight="bold") for age in ages),
        *body,
        flex.caption(notices.doubt(days, words) if days else "", margin="lg"),
        flex.caption(words("Later hours are estimated from six-hour steps."), margin="lg")
        if is_rough
        else None,
        *(credit(day.source.name, _fetched(day, words)) for day in sources),
        header=header,
        buttons=_radar_buttons(days, words),
    )


def _unchecked(days: Sequence[Outlook], words: Words) -> Component | None:
    """Build a line that opens the agency's page, if its warnings could not be checked."""
    if not (place := next((day.place for day in days if day.are_warnings_unchecked), None)):
        return None
    link = actions.link(words("Official warnings"), weather_agency_url(place.country_code))
    return flex.text(say.unchecked_notice(words), "xs", flex.AMBER, action=link)


def _radar_buttons(days: Sequence[Outlook], words: Words) -> list[Component | None]:
    """Link each country's rain radar, with its code if there are several countries."""
    places = list({day.place.country_code: day.place for day in reversed(days)}.values())[::-1]
    return [
        flex.button(
            actions.link(words("Rain radar") + f" · {place.country_code}" * (len(places) > 1), url)
        )
        for place in places[:2]
        if (url := radar_url(place))
    ]


def _fetched(day: Outlook, words: Words) -> str:
    fetched = day.source.fetched_at.astimezone(day.place.zone)
    return f"{words.day(fetched.date(), 'Md')} {words.time(fetched)}"


def credit(source: str, when: str) -> Component | None:
    """Credit a source in the exact words that it requires, untranslated."""
    name, url = _CREDITS[source]
    return flex.credit(f"{name} · {when}", url)


def forecast_button(
    label: str, place: Place, day: date | None = None, **arguments: object
) -> actions.Action | None:
    call = ToolCall.of("get_weather_forecast", location=place.reference, day=day, **arguments)
    return actions.tap(label, call)


def sights_button(place: Place, is_wet: bool, words: Words) -> actions.Action | None:
    call = ToolCall.of(
        "find_places", location=place.reference, category="sights", indoor=is_wet or None
    )
    return actions.tap(words("Indoor sights") if is_wet else words("Sights nearby"), call)


def hour_icon(hour: Hour, place: Place) -> str:
    middle = hour.start + timedelta(minutes=30)
    return say.icon(hour.sky, daylight_on(place, middle.date()).is_light(middle))
