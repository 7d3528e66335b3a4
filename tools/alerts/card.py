"""The alerts card: what the agencies report for a place, and what could not be checked."""

from collections.abc import Iterable

from domain.dialogue import ToolCall
from tools.alerts.agencies import weather_agency_url
from tools.alerts.banner import (
    agency_name,
    alert_line,
    alert_name,
    alert_panel,
    issued_by,
    listed,
    moment,
    readable,
)
from tools.alerts.results import TOPICS, AlertReport, Level, Quake, Topic, Typhoon
from views import actions, flex
from views.view import View, present
from views.wording import Words, translatable

MAX_PANELS = 10
SLATE = "#44546A"

_TOPICS: dict[Topic, str] = {
    "tsunami": translatable("tsunami alerts"),
    "warnings": translatable("weather warnings"),
    "typhoons": translatable("tropical cyclones"),
    "earthquakes": translatable("earthquake reports"),
}
_NEVER_CHECKED = {
    "JP": translatable("River floods, volcanoes, heat and evacuation orders are not covered."),
    "TW": translatable("Floods, landslides, heat, cold and evacuation orders are not covered."),
}
_OTHER_HAZARDS = translatable("Other hazards and evacuation orders are not covered.")


@present.register
def _report(report: AlertReport, words: Words) -> View:
    here = report.place.reference
    is_grave = any(alert.is_serious and alert.level >= Level.DANGER for alert in report.alerts)
    return View(
        _summary(report, words),
        _card(report, words),
        [
            actions.tap(words("Check alerts again"), ToolCall.of("get_alerts", location=here)),
            # No location: the place that was asked about need not be where the user is.
            actions.tap(words("Emergency numbers"), ToolCall.of("show_emergency")),
        ],
        _notice(report, words),
        report.has_tsunami or is_grave,
    )


def _topics(topics: Iterable[Topic], words: Words) -> str:
    return listed([words(_TOPICS[topic]) for topic in topics], words)


def _has_found(report: AlertReport, topic: Topic) -> bool:
    is_tsunami = ["tsunami" in alert.hazard for alert in report.alerts]
    found = {
        "tsunami": any(is_tsunami),
        "warnings": not all(is_tsunami),
        "typhoons": report.typhoons,
        "earthquakes": report.quakes,
    }
    return bool(found[topic])


def _summary(report: AlertReport, words: Words) -> str:
    local = [alert for alert in report.alerts if not alert.is_elsewhere]
    elsewhere = len(local) < len(report.alerts) and not report.has_tsunami
    strong = [quake for quake in report.quakes[1:] if quake.is_strong]
    found = [
        words("Leave the coast and river mouths now, and go to high ground.")
        if report.has_tsunami
        else "",
        alert_line(local, words),
        words("Tsunami alerts are in force for other coasts of Japan.") if elsewhere else "",
        *(_quake_line(quake, words) for quake in [*report.quakes[:1], *strong[:1]]),
        *(_typhoon_line(typhoon, words) for typhoon in report.typhoons),
    ]
    heading = f"{report.place.title} · {moment(report.checked_at, words)}"
    if any(found):
        return _lines(*found, heading)
    gaps = _topics(report.unchecked, words)
    quiet = _topics(report.checked, words)
    return _lines(
        words("Could not check: {topics}.", topics=gaps) if gaps else "",
        words("Nothing reported so far: {topics}.", topics=quiet) if quiet else "",
        heading,
    )


def _lines(*lines: str) -> str:
    """Join the non-empty lines. Thai has no full stops, so on one line they would run together."""
    return "\n".join(filter(None, lines))


def _quake_line(quake: Quake, words: Words) -> str:
    return words(
        "Earthquake at {time}: {details}.",
        time=moment(quake.at, words),
        details=listed([*_quake_details(quake, words), agency_name(quake.agency, words)], words),
    )


def _quake_details(quake: Quake, words: Words) -> list[str]:
    details = []
    if quake.magnitude is not None:
        details.append(f"M{quake.magnitude:.1f}")
    if quake.distance_km is not None:
        details.append(words("epicentre {distance} away", distance=_km(quake.distance_km, words)))
    if level := quake.intensity:
        if words.is_han:
            upper = "强" if words.language == "zh-CN" else "強"
            level = level.replace("-", "弱").replace("+", upper)
        details.append(
            words("intensity up to {level} in this prefecture", level=level)
            if quake.agency == "JMA"
            else words("intensity up to {level} in this county", level=level)
        )
    return details


def _km(kilometres: int, words: Words) -> str:
    return words.distance(max(1, kilometres))


def _typhoon_line(typhoon: Typhoon, words: Words) -> str:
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
    return words.sentences(
        words("{storm} is about {distance} away.", storm=name, distance=distance),
        closest if typhoon.is_approaching else "",
    )


def _advice(words: Words) -> str:
    return words(
        "Follow staff instructions. Near the sea, go to high ground at once after strong or long "
        "shaking or a tsunami warning."
    )


def _limits(report: AlertReport, words: Words) -> str:
    town = report.only_around
    return words.sentences(
        words("Warnings are only for the prefecture or county of {town}.", town=town)
        if town
        else "",
        words(_NEVER_CHECKED.get(report.place.country_code, _OTHER_HAZARDS)),
        words("No report does not mean it is safe; reports can lag by minutes."),
    )


def _notice(report: AlertReport, words: Words) -> str:
    checked, gaps = report.checked, report.unchecked
    failed_pages = [check.url for check in report.checks if not check.succeeded]
    page = next(iter(failed_pages), weather_agency_url(report.place.country_code))
    time = moment(report.checked_at, words)
    return _lines(
        _advice(words) if report.needs_quake_advice or report.has_tsunami else "",
        words("Checked at {time}: {topics}.", time=time, topics=_topics(checked, words))
        if checked
        else "",
        words("Could not check: {topics}.", topics=_topics(gaps, words)) if gaps else "",
        _limits(report, words),
        page,
    )


def _card(report: AlertReport, words: Words) -> flex.Component:
    is_serious = any(alert.is_serious for alert in report.alerts) or any(
        quake.is_strong for quake in report.quakes
    )
    has_news = report.alerts or report.typhoons or report.quakes or report.failed
    checked_at = moment(report.checked_at, words)
    rest = [alert_name(alert, words) for alert in report.alerts[MAX_PANELS:]]
    page = weather_agency_url(report.place.country_code)
    agencies = dict.fromkeys(agency_name(check.agency, words) for check in report.checks)
    return flex.bubble(
        *(alert_panel(alert, words) for alert in report.alerts[:MAX_PANELS]),
        flex.text(listed(rest, words), "xs", flex.AMBER),
        *(_quake_panel(quake, words) for quake in report.quakes),
        *(_typhoon_panel(typhoon, words) for typhoon in report.typhoons),
        *(_status_row(report, topic, words) for topic in TOPICS),
        flex.separator(margin="md"),
        flex.text(_advice(words), "xs", margin="md"),
        flex.caption(
            words.sentences(
                _limits(report, words),
                words("Earthquakes: the past 24 hours, nearby; small ones may be missing."),
            )
        ),
        flex.credit(listed(list(agencies), words), page),
        # Never green: the bot cannot know that a place is safe.
        header=flex.banner(
            report.place.title,
            words("Official alerts · {time} local time", time=checked_at),
            color=flex.RED if is_serious else flex.AMBER if has_news else SLATE,
        ),
        buttons=[flex.button(actions.link(words("Official warnings"), page))],
    )


def _status_row(report: AlertReport, topic: Topic, words: Words) -> flex.Component:
    checks = sorted((c for c in report.checks if c.topic == topic), key=lambda c: c.succeeded)
    if topic in report.uncovered:
        status, colour = words("Not covered here"), flex.AMBER
    elif topic in report.failed:
        status, colour = words("{agency} unavailable", agency=checks[0].agency), flex.RED
    elif not _has_found(report, topic):
        status, colour = words("None reported"), flex.MUTED
    else:
        status, colour = words("Listed above"), flex.INK
    page = checks[0].url if checks else weather_agency_url(report.place.country_code)
    name = words(_TOPICS[topic])
    return flex.row(
        flex.text(name[0].upper() + name[1:], "xs"),
        flex.text(status, "xs", colour, align="end", weight="bold"),
        spacing="sm",
        action=actions.link(name, page),
    )


def _panel(url: str, *contents: flex.Component | None) -> flex.Component:
    tap = {"action": action} if (action := actions.link("source", url)) else {}
    return flex.column(
        *contents, backgroundColor=flex.PANEL, cornerRadius="8px", paddingAll="10px", **tap
    )


def _quake_panel(quake: Quake, words: Words) -> flex.Component:
    title = words("Earthquake · {time}", time=moment(quake.at, words))
    return _panel(
        quake.url,
        flex.text(title, color=flex.RED if quake.is_strong else flex.INK, weight="bold"),
        flex.text(listed(_quake_details(quake, words), words), "xs"),
        flex.text(readable(quake.epicentre, words) if quake.epicentre else "", "xs"),
        flex.caption(agency_name(quake.agency, words)),
    )


def _typhoon_panel(typhoon: Typhoon, words: Words) -> flex.Component:
    return _panel(
        typhoon.url,
        flex.text(f"🌀 {_typhoon_line(typhoon, words)}", "xs"),
        flex.caption(issued_by("JMA", typhoon.issued, words)),
    )
