"""An alert report in words: what was found, and what was not checked."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from places.gazetteer_file import name_in
from tools.alerts.advice import near_the_sea, what_to_do
from tools.alerts.banner import alert_line, alert_name, also_in_force, listed, moment, readable
from tools.alerts.report import TOPICS, AlertReport, Topic
from tools.alerts.results import Alert, Quake, Typhoon
from views.wording import Words, translatable

# A large typhoon has gales this far from its centre, even as it moves away.
_TYPHOON_REACH_KM = 800

TOPIC_NAMES: dict[Topic, str] = {
    "tsunami": translatable("tsunami alerts"),
    "warnings": translatable("weather warnings"),
    "typhoons": translatable("tropical cyclones"),
    "earthquakes": translatable("earthquakes in the past 24 hours"),
}
_WHY_PARTIAL: dict[Topic, str] = {
    "typhoons": translatable("Only cyclones of the western North Pacific were checked."),
    "earthquakes": translatable(
        "Taiwan's agency lists only its latest earthquake. Earlier ones are from USGS, which can "
        "miss those under M4.5."
    ),
    "warnings": translatable(
        "Thailand's warning feed has had nothing new for over a day. It may be calm, or the feed "
        "may have stopped."
    ),
}


def summary(report: AlertReport, words: Words) -> str:
    """Say all that is urgent, then answer what was asked. The details are on the card."""
    local = [alert for alert in report.alerts if not alert.is_elsewhere]
    serious = [alert for alert in local if alert.is_serious]
    minor = [alert for alert in local if not alert.is_serious]
    elsewhere = len(local) < len(report.alerts) and not report.has_tsunami
    unanswered = _topics(report.unanswered, words)
    lead, topics = report.leading_quake, _topics_to_answer(report)
    strong = sorted((q for q in report.quakes if q.is_strong), key=attrgetter("strength"))
    newest = report.quakes[:1] if "earthquakes" in topics and not lead else ()
    quakes = dict.fromkeys([*strong[-1:], *newest])
    typhoons = [each for each in report.typhoons if each.is_approaching or _is_near(each)]
    first = _lines(
        _quake_line(lead, report, words) if lead else "", what_to_do(report.act_on, words)
    )
    warnings = alert_line(serious, words, is_dated=False)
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
        *(
            typhoon_line(typhoon, words)
            for typhoon in (report.typhoons if "typhoons" in topics else typhoons)
        ),
        also_in_force(minor, words) if serious else _in_force(minor, words),
        *_nothing_reported(report, topics, words),
        words("Official reports can take a few minutes.") if report.is_alarm and not lead else "",
    ]
    said = _lines(*lines) or words("I cannot tell whether any alert is in force.")
    return f"{said}\n{report.title} · {moment(report.checked_at, words)}"


def _topics_to_answer(report: AlertReport) -> set[str]:
    """Return the topics asked about. A general question covers all, unless one is serious."""
    topics = set(report.asked) & set(TOPICS)
    if not (topics or report.leading_quake or any(each.is_serious for each in report.alerts)):
        return set(TOPICS)
    has_shaken = any(quake.is_strong for quake in report.quakes) or report.leading_quake
    if "earthquakes" in topics or has_shaken:
        topics.add("tsunami")
    return topics


def _is_near(typhoon: Typhoon) -> bool:
    return typhoon.distance_km <= _TYPHOON_REACH_KM


def _in_force(alerts: Iterable[Alert], words: Words) -> str:
    names = listed(list(dict.fromkeys(alert_name(alert, words) for alert in alerts)), words)
    return words("⚠️ In force: {alerts}.", alerts=names) if names else ""


def _nothing_reported(report: AlertReport, topics: set[str], words: Words) -> list[str]:
    """Give the all-clear for these topics, each with exactly what it covers."""
    names = [words(TOPIC_NAMES[topic]) for topic in report.quiet if topic in topics]
    if "earthquakes" in topics and report.has_no_sizeable_quake:
        names.append(words("earthquakes of M4.5 or more in the past 24 hours"))
    is_silent = "warnings" in topics and "warnings" in report.partial and not report.alerts
    return [
        words("Nothing reported so far: {topics}.", topics=listed(names, words)) if names else "",
        words("I found no weather warning, but cannot be sure.") if is_silent else "",
    ]


def notice(report: AlertReport, words: Words) -> str:
    """Say what must follow any answer: safety advice, and the gaps in this one check."""
    centre = words("I checked only around the centre of {place}.", place=report.place.name)
    topics = _topics_to_answer(report)
    gaps = _topics([*report.failed, *(each for each in report.uncovered if each in topics)], words)
    return _lines(
        near_the_sea(words) if report.needs_quake_advice else "",
        centre if report.is_only_a_point else "",
        words("Could not check: {topics}.", topics=gaps) if gaps else "",
        *(text for topic, text in _limits(report, words) if topic in topics),
    )


def other_limits(report: AlertReport, words: Words) -> list[str]:
    """Return the limits that do not bear on the answer, and so are left to the card."""
    topics = _topics_to_answer(report)
    return [text for topic, text in _limits(report, words) if topic not in topics]


def _limits(report: AlertReport, words: Words) -> Iterator[tuple[Topic, str]]:
    yield from ((topic, words(_WHY_PARTIAL[topic])) for topic in report.partial)
    if sent := report.latest_bulletin:
        time = moment(sent, words)
        yield "warnings", words("Weather warnings are as of the bulletin of {time}.", time=time)


def _topics(topics: Iterable[Topic], words: Words) -> str:
    return listed([words(TOPIC_NAMES[topic]) for topic in topics], words)


def _lines(*lines: str) -> str:
    """Join the non-empty lines. Thai has no full stops, so on one line they would run together."""
    return "\n".join(filter(None, lines))


def _quake_line(quake: Quake, report: AlertReport, words: Words) -> str:
    where = [readable(quake.where, words)] if quake.where and report.is_area else []
    details = [*where, *quake_details(quake, report, words)]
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
