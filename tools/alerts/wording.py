"""An alert report in words: what was found, and what was not checked."""

from collections.abc import Iterable
from operator import attrgetter

from places.gazetteer_file import name_in
from tools.alerts.advice import near_the_sea, what_to_do
from tools.alerts.banner import agency_name, alert_line, also_in_force, listed, moment, readable
from tools.alerts.report import AlertReport, Topic
from tools.alerts.results import Quake, Typhoon
from views.wording import Words, translatable

TOPIC_NAMES: dict[Topic, str] = {
    "tsunami": translatable("tsunami alerts"),
    "warnings": translatable("weather warnings"),
    "typhoons": translatable("tropical cyclones"),
    "earthquakes": translatable("earthquakes in the past 24 hours"),
}
_WHY_PARTIAL: dict[Topic, str] = {
    "typhoons": translatable("Only cyclones of the western North Pacific were checked."),
    "earthquakes": translatable(
        "Taiwan's agency lists only its latest earthquake, so earlier ones may be missing."
    ),
}


def summary(report: AlertReport, words: Words) -> str:
    """Say what was asked but not checked, what was found, what is quiet, and where and when."""
    local = [alert for alert in report.alerts if not alert.is_elsewhere]
    serious = [alert for alert in local if alert.is_serious]
    minor = [alert for alert in local if not alert.is_serious]
    elsewhere = len(local) < len(report.alerts) and not report.has_tsunami
    strong = sorted((q for q in report.quakes if q.is_strong), key=attrgetter("strength"))
    quakes = dict.fromkeys([*strong[-1:], *report.quakes[:1]])
    unanswered = _topics(report.unanswered, words)
    lead = report.leading_quake
    first = _lines(
        _quake_line(lead, report, words) if lead else "", what_to_do(report.act_on, words)
    )
    warnings = alert_line(serious, words)
    lines = [
        *((warnings, first) if report.has_tsunami else (first,)),
        words("I could not check {topics} here. Ask the local authorities.", topics=unanswered)
        if unanswered
        else "",
        words("I cannot check volcanoes, wildfires or evacuation orders.")
        if "other" in report.asked
        else "",
        "" if report.has_tsunami else warnings,
        words("Tsunami alerts are in force for other coasts of Japan.") if elsewhere else "",
        *(_quake_line(quake, report, words) for quake in quakes if quake != lead),
        *(typhoon_line(typhoon, words) for typhoon in report.typhoons),
        also_in_force(minor, words) if serious else alert_line(minor, words),
        words("Nothing reported so far: {topics}.", topics=_topics(report.quiet, words))
        if report.quiet
        else "",
        words("Official reports can take a few minutes.") if report.is_alarm and not lead else "",
    ]
    said = _lines(*lines) or words("I cannot tell whether any alert is in force.")
    return f"{said}\n{report.title} · {moment(report.checked_at, words)}"


def notice(report: AlertReport, words: Words) -> str:
    """Say what must follow any answer: safety advice, and the gaps in this one check."""
    centre = words("I checked only around the centre of {place}.", place=report.place.name)
    gaps = _topics(report.failed + report.uncovered, words)
    return _lines(
        near_the_sea(words) if report.needs_quake_advice else "",
        centre if report.is_only_a_point else "",
        words("Could not check: {topics}.", topics=gaps) if gaps else "",
        *(words(_WHY_PARTIAL[topic]) for topic in report.partial),
    )


def _topics(topics: Iterable[Topic], words: Words) -> str:
    return listed([words(TOPIC_NAMES[topic]) for topic in topics], words)


def _lines(*lines: str) -> str:
    """Join the non-empty lines. Thai has no full stops, so on one line they would run together."""
    return "\n".join(filter(None, lines))


def _quake_line(quake: Quake, report: AlertReport, words: Words) -> str:
    where = [readable(quake.where, words)] if quake.where and report.is_area else []
    details = [*where, *quake_details(quake, report, words), agency_name(quake.agency, words)]
    return words(
        "Earthquake at {time}: {details}.",
        time=moment(quake.at, words),
        details=listed(details, words),
    )


def quake_details(quake: Quake, report: AlertReport, words: Words) -> list[str]:
    details = []
    if quake.magnitude is not None:
        details.append(f"M{quake.magnitude:.1f}")
    if quake.distance_km is not None:
        details.append(words("epicentre {distance} away", distance=_km(quake.distance_km, words)))
    if level := quake.intensity:
        if words.is_han:
            upper = "强" if words.language == "zh-CN" else "強"
            level = level.replace("-", "弱").replace("+", upper)
        if report.is_area:
            details.append(words("intensity up to {level}", level=level))
        elif quake.agency == "JMA":
            details.append(words("intensity up to {level} in this prefecture", level=level))
        else:
            details.append(words("intensity up to {level} in this county", level=level))
    return details


def _km(kilometres: int, words: Words) -> str:
    return words.distance(max(1, kilometres))


def typhoon_line(typhoon: Typhoon, words: Words) -> str:
    name = (
        words("Tropical cyclone {name}", name=readable(typhoon.name, words))
        if typhoon.name
        else words("A tropical depression")
    )
    distance = _km(typhoon.distance_km, words)
    closest = words(
        "Forecast to pass about {distance} away around {time}; the track may change.",
        distance=_km(max(10, typhoon.closest_km), words),
        time=moment(typhoon.closest_at, words),
    )
    now = words("{storm} is about {distance} away.", storm=name, distance=distance)
    if typhoon.town:
        town = name_in(typhoon.town, words.language)
        now = words(
            "{storm} is about {distance} from {town}.", storm=name, distance=distance, town=town
        )
    return words.sentences(now, closest if typhoon.is_approaching else "")
