"""The alerts card: what the agencies report for a place, and what could not be checked."""

from domain.dialogue import ToolCall
from tools.alerts import wording as say
from tools.alerts.advice import near_the_sea, what_to_do
from tools.alerts.agencies import weather_agency_url
from tools.alerts.banner import (
    PALE_RED,
    agency_name,
    alert_name,
    alert_panel,
    issued_by,
    listed,
    moment,
    readable,
)
from tools.alerts.report import TOPICS, AlertReport, Topic
from tools.alerts.results import Quake, Typhoon
from views import actions, flex
from views.view import View, present
from views.wording import Words, translatable

MAX_PANELS = 10
SLATE = "#44546A"

_NEVER_CHECKED = {
    "JP": translatable("River floods, volcanoes, heat and evacuation orders are not covered."),
    "TW": translatable("Floods, landslides, heat, cold and evacuation orders are not covered."),
}
_OTHER_HAZARDS = translatable("Other hazards and evacuation orders are not covered.")


@present.register
def _report(report: AlertReport, words: Words) -> View:
    here = report.place.reference
    return View(
        say.summary(report, words),
        _card(report, words),
        [
            actions.tap(words("Check alerts again"), ToolCall.of("get_alerts", location=here)),
            # No location: the place that was asked about need not be where the user is.
            actions.tap(words("Emergency numbers"), ToolCall.of("show_emergency")),
        ],
        say.notice(report, words),
        bool(report.act_on) or any(alert.is_urgent for alert in report.alerts),
    )


def _card(report: AlertReport, words: Words) -> flex.Component:
    lead = report.leading_quake
    has_strong_quake = lead or any(quake.is_strong for quake in report.quakes)
    is_serious = has_strong_quake or any(alert.is_serious for alert in report.alerts)
    panels = [alert_panel(alert, words) for alert in report.alerts[:MAX_PANELS]]
    if lead:
        tsunamis = sum(alert.is_tsunami and alert.is_serious for alert in report.alerts)
        panels.insert(tsunamis, _quake_panel(lead, report, words))
    is_untold = "earthquakes" in report.asked and "earthquakes" not in report.act_on
    has_news = report.alerts or report.typhoons or report.quakes or report.failed
    checked_at = moment(report.checked_at, words)
    rest = [alert_name(alert, words) for alert in report.alerts[MAX_PANELS:]]
    failed_pages = (check.url for check in report.checks if check.coverage == "failed")
    page = next(failed_pages, weather_agency_url(report.place.country_code))
    more = words("Other earthquakes in the past 24 hours: {count}", count=report.more_quakes)
    agencies = dict.fromkeys(agency_name(check.agency, words) for check in report.checks)
    return flex.bubble(
        *panels,
        flex.text(listed(rest, words), "xs", flex.AMBER),
        *(_quake_panel(quake, report, words) for quake in report.quakes if quake != lead),
        flex.caption(more if report.more_quakes else ""),
        *(_typhoon_panel(typhoon, words) for typhoon in report.typhoons),
        *(_status_row(report, topic, words) for topic in TOPICS),
        flex.separator(margin="md"),
        flex.text(what_to_do(["earthquakes"], words) if is_untold else "", "xs", margin="md"),
        flex.text("" if report.needs_quake_advice else near_the_sea(words), "xs", margin="md"),
        flex.caption(
            words.sentences(
                words("No report does not mean it is safe; reports can lag by minutes."),
                words(_NEVER_CHECKED.get(report.place.country_code, _OTHER_HAZARDS)),
                words("Small earthquakes may be missing."),
                *say.other_limits(report, words),
            ),
            margin="md",
        ),
        flex.credit(listed(list(agencies), words), page),
        # Never green: the bot cannot know that a place is safe.
        header=flex.banner(
            report.title,
            words("Official alerts · {time} local time", time=checked_at),
            color=flex.RED if is_serious else flex.AMBER if has_news else SLATE,
        ),
        buttons=[flex.button(actions.link(words("Official warnings"), page))],
    )


def _status_row(report: AlertReport, topic: Topic, words: Words) -> flex.Component | None:
    checks = [check for check in report.checks if check.topic == topic]
    checks.sort(key=lambda check: check.coverage != "failed")
    if topic in report.uncovered:
        status, colour = words("Not covered here"), flex.AMBER
    elif topic in report.failed:
        status, colour = words("{agency} unavailable", agency=checks[0].agency), flex.RED
    elif topic in report.partial:
        status, colour = words("Partly checked"), flex.AMBER
    elif topic in report.quiet:
        status, colour = words("None reported"), flex.MUTED
    else:
        return None  # What was found has its own panel.
    page = checks[0].url if checks else weather_agency_url(report.place.country_code)
    name = words(say.TOPIC_NAMES[topic])
    return flex.row(
        flex.text(name[0].upper() + name[1:], "xs"),
        flex.text(status, "xs", colour, align="end", weight="bold"),
        spacing="sm",
        action=actions.link(name, page),
    )


def _panel(url: str, *contents: flex.Component | None, ground: str = flex.PANEL) -> flex.Component:
    tap = {"action": action} if (action := actions.link("source", url)) else {}
    return flex.column(
        *contents, backgroundColor=ground, cornerRadius="8px", paddingAll="10px", **tap
    )


def _quake_panel(quake: Quake, report: AlertReport, words: Words) -> flex.Component:
    title = words("Earthquake · {time}", time=moment(quake.at, words))
    leads = quake == report.leading_quake
    return _panel(
        quake.url,
        flex.text(title, color=flex.RED if leads or quake.is_strong else flex.INK, weight="bold"),
        flex.text(listed(say.quake_details(quake, report, words), words), "xs"),
        flex.text(readable(quake.where, words) if quake.where else "", "xs"),
        flex.caption(agency_name(quake.agency, words)),
        ground=PALE_RED if leads else flex.PANEL,
    )


def _typhoon_panel(typhoon: Typhoon, words: Words) -> flex.Component:
    return _panel(
        typhoon.url,
        flex.text(f"🌀 {say.typhoon_line(typhoon, words)}", "xs"),
        flex.caption(issued_by("JMA", typhoon.issued, words)),
    )
