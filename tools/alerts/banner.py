"""Warnings in words, and as shown on a weather card or in a briefing."""

from collections.abc import Sequence
from datetime import datetime

from tools.alerts.results import Agency, Alert, Level, Name
from views import actions, flex
from views.wording import Words, translatable

MAX_ON_BANNER = 3
MAX_AREAS = 6
PALE_RED = "#FDECEA"
PALE_AMBER = "#FFF6E5"

HAZARDS = {
    "avalanche": translatable("Avalanche advisory"),
    "dense fog": translatable("Dense fog advisory"),
    "dry air": translatable("Dry air advisory"),
    "extreme torrential rain": translatable("Extremely torrential rain advisory"),
    "extremely heavy rain": translatable("Extremely heavy rain advisory"),
    "frost": translatable("Frost advisory"),
    "icing": translatable("Icing advisory"),
    "low temperature": translatable("Low temperature advisory"),
    "major tsunami": translatable("Major tsunami warning"),
    "other": translatable("Other official alert"),
    "snow accretion": translatable("Snow accretion advisory"),
    "snowmelt": translatable("Snowmelt advisory"),
    "strong wind": translatable("Strong wind advisory"),
    "thunderstorm": translatable("Thunderstorm advisory"),
    "torrential rain": translatable("Torrential rain advisory"),
    "typhoon": translatable("Typhoon warning"),
    "typhoon at sea": translatable("Sea typhoon warning"),
    "wind and snow": translatable("Gale and snow advisory"),
}
# These come in several levels. The wording is part of a name: "Storm {level}".
GRADED_HAZARDS = {
    "heavy rain": translatable("Heavy rain {level}"),
    "heavy snow": translatable("Heavy snow {level}"),
    "high waves": translatable("High wave {level}"),
    "landslide": translatable("Landslide {level}"),
    "snowstorm": translatable("Snowstorm {level}"),
    "storm": translatable("Storm {level}"),
    "storm surge": translatable("Storm surge {level}"),
    "tsunami": translatable("Tsunami {level}"),
    "very heavy rain": translatable("Very heavy rain {level}"),
}
_LEVELS = {
    Level.ADVISORY: translatable("advisory"),
    Level.WARNING: translatable("warning"),
    Level.DANGER: translatable("urgent warning"),
    Level.EMERGENCY: translatable("emergency warning"),
}
_AGENCIES = {
    "JMA": translatable("Japan Meteorological Agency"),
    "CWA": translatable("Taiwan's Central Weather Administration"),
    "TMD": translatable("Thai Meteorological Department"),
    "USGS": translatable("US Geological Survey"),
}
_DATED = translatable("⚠️ {alert}: {areas} (issued {time}).")
_UNDATED = translatable("⚠️ {alert}: {areas}.")


def agency_name(agency: Agency, words: Words) -> str:
    return words(_AGENCIES[agency])


def readable(name: Name, words: Words) -> str:
    """Return the local name for those who can read its script, otherwise the English one."""
    can_read = words.language == "th" if name.is_thai else words.is_han
    return name.local if can_read else name.english


def listed(items: Sequence[str], words: Words) -> str:
    return ("、" if words.is_han else ", ").join(items)


def moment(at: datetime, words: Words) -> str:
    return f"{words.day(at.date(), 'MMMd')} {words.time(at)}"


def issued_by(agency: Agency, at: datetime, words: Words) -> str:
    return words(
        "{agency}, issued {time}", agency=agency_name(agency, words), time=moment(at, words)
    )


def alert_name(alert: Alert, words: Words) -> str:
    if alert.agency == "CWA" and alert.official_name and words.language == "zh-TW":
        return alert.official_name
    if alert.hazard in GRADED_HAZARDS:
        return words(GRADED_HAZARDS[alert.hazard], level=words(_LEVELS[alert.level]))
    name = words(HAZARDS[alert.hazard])
    return f"{name} {alert.official_name}".strip() if alert.hazard == "other" else name


def _areas(alert: Alert, words: Words) -> str:
    names = [readable(area, words) for area in alert.areas]
    more = f" +{len(names) - MAX_AREAS}" if len(names) > MAX_AREAS else ""
    return listed(names[:MAX_AREAS], words) + more or words("part of this prefecture")


def alert_line(alerts: Sequence[Alert], words: Words, *, is_dated: bool = True) -> str:
    """Describe the first few alerts, a line each, and name the rest. Empty if there are none."""
    flee = any(alert.is_tsunami and alert.is_serious for alert in alerts)
    advice = words("Leave the coast and river mouths now, and go to high ground.") if flee else ""
    lines = [
        words(
            _DATED if is_dated else _UNDATED,
            alert=alert_name(alert, words),
            areas=_areas(alert, words),
            time=moment(alert.issued, words),
        )
        for alert in alerts[:MAX_ON_BANNER]
    ]
    return "\n".join([advice, *lines, _overflow(alerts, words)]).strip()


def _overflow(alerts: Sequence[Alert], words: Words) -> str:
    return also_in_force(alerts[MAX_ON_BANNER:], words)


def also_in_force(alerts: Sequence[Alert], words: Words) -> str:
    names = list(dict.fromkeys(alert_name(alert, words) for alert in alerts))
    return words("Also in force: {alerts}.", alerts=listed(names, words)) if names else ""


def alert_panel(alert: Alert, words: Words) -> flex.Component:
    """Build a panel for one alert, which opens the agency's page when tapped."""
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
    return flex.column(
        *(alert_panel(alert, words) for alert in alerts[:MAX_ON_BANNER]),
        flex.text(_overflow(alerts, words), "xs", flex.RED),
        spacing="sm",
    )
