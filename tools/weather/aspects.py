"""Fog, thunder and humidity, which a day's summary leaves out and only its hours show."""

from collections.abc import Sequence
from itertools import groupby

from tools.weather.facts import day_name
from tools.weather.forecast import Sky
from tools.weather.outlook import Outlook
from tools.weather.spells import Period

ASKED_SKIES = {"fog": Sky.FOG, "thunder": Sky.THUNDERSTORM}
_HAZARDS = {"fog": "dense fog", "thunder": "thunderstorm", "frost": "frost"}


def advisory_about(about: str | None, days: Sequence[Outlook]) -> str:
    """Return the hazard of an official advisory on what was asked, or "" if there is none."""
    hazard = _HAZARDS.get(about or "", "")
    return hazard if any(hazard in day.advised for day in days) else ""


def periods_of(sky: Sky, day: Outlook) -> list[Period]:
    runs = (list(run) for each, run in groupby(day.hours, lambda hour: hour.sky) if each is sky)
    return [Period(run[0].start, run[-1].end) for run in runs]


def can_rule_out_skies(days: Sequence[Outlook]) -> bool:
    """Whether a sky that the hours lack is really not forecast. Some hours may have none."""
    unknown = (None, Sky.POSSIBLY_SEVERE_WEATHER)
    return not any(hour.sky in unknown for day in days for hour in day.hours[:-1] or day.hours)


def humidity_range(days: Sequence[Outlook]) -> str:
    """Return a range such as "52–80%", or "" if there are no figures."""
    known = [round(h.humidity) for day in days for h in day.hours if h.humidity is not None]
    return "–".join(dict.fromkeys(map(str, (min(known), max(known))))) + "%" if known else ""


def aspect_facts(days: Sequence[Outlook], about: str | None) -> dict[str, object]:
    """Return what the model needs to answer about one of these, and nothing otherwise."""
    if about == "other":
        return {"say_if_not_given_here": "the forecast cannot tell"}
    hazard = advisory_about(about, days)
    advised: dict[str, object] = {"say_first": f"official {hazard} advisory"} if hazard else {}
    if about != "humidity" and about not in ASKED_SKIES:
        return advised

    def line(day: Outlook) -> str:
        if about == "humidity":
            return humidity_range([day]).replace("–", "% to ") or "unknown"
        periods = ", ".join(each.clock() for each in periods_of(ASKED_SKIES[about], day))
        return periods or ("" if can_rule_out_skies([day]) else "unknown")

    lines = {f"{day.place.name} {day_name(day.first_date)}": line(day) for day in days}
    found = {name: text for name, text in lines.items() if text}
    return advised | {f"{about}_forecast": found or "none, but it can miss local ones"}
