"""Warnings in words, and as shown on a weather card or in a briefing."""

from collections.abc import Sequence
from datetime import datetime

from tools.alerts.results import Agency, Alert, Level, Name
from views import actions, flex
from views.wording import Words, later

MAX_ON_BANNER = 3
MAX_AREAS = 6
PALE_RED = "#FDECEA"
PALE_AMBER = "#FFF6E5"

HAZARDS = {
    "avalanche": later("Avalanche advisory"),
    "dense fog": later("Dense fog advisory"),
    "dry air": later("Dry air advisory"),
    "extreme torrential rain": later("Extremely torrential rain advisory"),
    "extremely heavy rain": later("Extremely heavy rain advisory"),
    "frost": later("Frost advisory"),
    "icing": later("Icing advisory"),
    "low temperature": later("Low temperature advisory"),
    "major tsunami": later("Major tsunami warning"),
    "other": later("Other official alert"),
    "snow accretion": later("Snow accretion advisory"),
    "snowmelt": later("Snowmelt advisory"),
    "strong wind": later("Strong wind advisory"),
    "thunderstorm": later("Thunderstorm advisory"),
    "torrential rain": later("Torrential rain advisory"),
    "typhoon": later("Typhoon warning"),
    "typhoon at sea": later("Sea typhoon warning"),
    "wind and snow": later("Gale and snow advisory"),
}
# These come in several levels. The wording is part of a name: "Storm {level}".
GRADED_HAZARDS = {
    "heavy rain": later("Heavy rain {level}"),
    "heavy snow": later("Heavy snow {level}"),
    "high waves": later("High wave {level}"),
    "landslide": later("Landslide {level}"),
    "snowstorm": later("Snowstorm {level}"),
    "storm": later("Storm {level}"),
    "storm surge": later("Storm surge {level}"),
    "tsunami": later("Tsunami {level}"),
}
_LEVELS = {
    Level.ADVISORY: later("advisory"),
    Level.WARNING: later("warning"),
    Level.DANGER: later("urgent warning"),
    Level.EMERGENCY: later("emergency warning"),
}
_AGENCIES = {
    "JMA": later("Japan Meteorological Agency"),
    "CWA": later("Taiwan's Central Weather Administration"),
    "USGS": later("US Geological Survey"),
}


def agency_name(agency: Agency, words: Words) -> str:
    return words(_AGENCIES[agency])


def readable(name: Name, words: Words) -> str:
    """Agencies give only their own language and English."""
    return name.local if words.is_han else name.english


def listed(items: Sequence[str], words: Words) -> str:
    return ("、" if words.is_han else ", ").join(items)


def moment(at: datetime, words: Words) -> str:
    return f"{words.day(at.date(), 'MMMd')} {words.time(at)}"


def issued_by(agency: Agency, at: datetime, words: Words) -> str:
    return words(
        "{agency}, issued {time}", agency=agency_name(agency, words), time=moment(at, words)
    )


def alert_name(alert: Alert, words: Words) -> str:
    if alert.official_name and words.language == "zh-TW":
        return alert.official_name
    if alert.hazard in GRADED_HAZARDS:
        return words(GRADED_HAZARDS[alert.hazard], level=words(_LEVELS[alert.level]))
    name = words(HAZARDS[alert.hazard])
    return f"{name} {alert.official_name}".strip() if alert.hazard == "other" else name


def _areas(alert: Alert, words: Words) -> str:
    names = [readable(area, words) for area in alert.areas]
    more = f" +{len(names) - MAX_AREAS}" if len(names) > MAX_AREAS else ""
    return listed(names[:MAX_AREAS], words) + more or words("part of this prefecture")


def alert_line(alerts: Sequence[Alert], words: Words) -> str:
    """Empty when there are none."""
    lines = [
        words(
            "⚠️ {alert}: {areas} (issued {time}).",
            alert=alert_name(alert, words),
            areas=_areas(alert, words),
            time=moment(alert.issued, words),
        )
        for alert in alerts[:MAX_ON_BANNER]
    ]
    rest = [alert_name(alert, words) for alert in alerts[MAX_ON_BANNER:]]
    return "\n".join([*lines, _also(rest, words)]).strip()


def _also(names: Sequence[str], words: Words) -> str:
    return words("Also in force: {alerts}.", alerts=listed(names, words)) if names else ""


def alert_panel(alert: Alert, words: Words) -> flex.Component:
    """Tapping it opens the agency's page."""
    period = " – ".join(moment(at, words) for at in (alert.starts, alert.ends) if at)
    colour, ground = (flex.RED, PALE_RED) if alert.is_serious else (flex.AMBER, PALE_AMBER)
    return flex.column(
        flex.text(f"⚠️ {alert_name(alert, words)}", color=colour, weight="bold"),
        flex.text(words("For other coasts of Japan") if alert.is_elsewhere else "", "xs"),
        flex.text(_areas(alert, words), "xs"),
        flex.text(period if alert.ends else "", "xs"),
        flex.caption(issued_by(alert.agency, alert.issued, words)),
        backgroundColor=ground,
        cornerRadius="8px",
        paddingAll="10px",
        action=actions.link(alert.agency, alert.url),
    )


def alert_banner(alerts: Sequence[Alert], words: Words) -> flex.Component | None:
    if not alerts:
        return None
    rest = [alert_name(alert, words) for alert in alerts[MAX_ON_BANNER:]]
    return flex.column(
        *(alert_panel(alert, words) for alert in alerts[:MAX_ON_BANNER]),
        flex.text(_also(rest, words), "xs", flex.RED),
        spacing="sm",
    )
