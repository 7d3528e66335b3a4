"""The trip: where the chat stays when, and each day's weather, bookings and plan."""

from dataclasses import replace
from datetime import date

from domain.dialogue import ToolCall
from domain.place import Place
from domain.trip import Trip
from tools.alerts.banner import alert_banner
from tools.notebook.card import entry_button, notebook_button
from tools.notebook.wording import on_day
from tools.schedules.wording import when
from tools.trip.results import Itinerary, NoTrip, ReminderChanges
from tools.weather.cards import notices, parts
from tools.weather.cards import wording as say
from tools.weather.outlook import Outlook
from views import actions, flex
from views.text import clip
from views.view import View, present
from views.wording import Words

_MOST_REMINDERS_NAMED = 3


@present.register
def _no_trip(result: NoTrip, words: Words) -> View:
    buttons = [notebook_button(words)] if result.has_notebook else []
    if result.was_dropped:
        view = View(words("I have dropped the trip."), buttons=buttons)
        return _with_reminders(view, result.reminders, words)
    example = words("We’re in Osaka from Monday to Friday")
    summary = words("No trip is saved yet. Tell me about it, like “{example}”.", example=example)
    return View(summary, buttons=buttons)


def _with_reminders(view: View, changes: ReminderChanges, words: Words) -> View:
    """Say what became of the reminders, and offer the list."""
    lines = [
        words("⏰ Now {when}: {text}", when=when(each.local_due, words), text=clip(each.text, 44))
        for each in changes.moved[:_MOST_REMINDERS_NAMED]
    ]
    if changes.are_dates_in_doubt or changes.moved[_MOST_REMINDERS_NAMED:]:
        lines.append(words("Reminders keep their dates, so check that they still fit."))
    if not lines:
        return view
    show = actions.tap(words("Reminders"), ToolCall.of("manage_schedule", action="show"))
    notice = "\n".join(filter(None, (view.notice, *lines)))
    return replace(view, notice=notice, buttons=[show, *view.buttons])


def trip_lines(trip: Trip, words: Words) -> list[str]:
    """Describe a trip in plain lines, for a Confirm card."""
    stays = [f"📍 {at.title} · {say.dates(first, last, words)}" for at, first, last in trip.stays()]
    return [*stays, *_day_trips(trip, words), *([f"👥 {trip.party}"] if trip.party else [])]


def _day_trips(trip: Trip, words: Words) -> list[str]:
    return [
        words("Day trip to {place} on {day}.", place=stop.place.name, day=words.day(stop.first_day))
        for stop in trip.day_trips
    ]


def _stay(place: Place, first: date, last: date, words: Words) -> flex.Component:
    return flex.row(
        flex.text("📍", flex=0),
        flex.column(
            flex.text(place.title, weight="bold"),
            flex.text(say.dates(first, last, words), "xs", flex.MUTED),
        ),
        spacing="md",
    )


def _days(result: Itinerary, words: Words) -> dict[date, list[flex.Component | None]]:
    """Build the rows of each day that has a forecast, an entry or a day trip."""
    trip = result.trip
    outlooks = {each.day: each for each in result.outlooks.days} if result.outlooks else {}
    days, shown = {}, trip.places[0] if len(set(trip.places)) == 1 else None
    for day in result.days:
        place, outlook, entries = trip.place_on(day), outlooks.get(day), result.entries_on(day)
        is_away = place != trip.stay_on(day)
        if not (outlook or entries or is_away):
            continue
        rows: list[flex.Component | None] = []
        if place and place != shown:
            name = f"{place.name} · {words('Day trip')}" if is_away else place.name
            rows.append(flex.text(f"📍 {name}", "sm", flex.BRAND, weight="bold", margin="lg"))
            shown = place
        if outlook:
            rows.append(parts.day_row(outlook, outlooks.values(), words))
        else:
            rows.append(flex.text(words.day(day), "xs", weight="bold"))
        if entries:
            lines = (
                flex.text(on_day(e, day, words), "xs", action=entry_button(e)) for e in entries
            )
            style = {"backgroundColor": flex.PANEL, "cornerRadius": "8px", "paddingAll": "8px"}
            rows.append(flex.column(*lines, spacing="sm", **style))
        days[day] = rows
    return days


def days_on_card(result: Itinerary, words: Words) -> list[Outlook]:
    """Return the forecasts that the card has room to show."""
    _, shown = _card(result, words)
    return [day for day in result.outlooks.days if day.day in shown] if result.outlooks else []


def _card(result: Itinerary, words: Words) -> tuple[flex.Component, list[date]]:
    """Build the card with as many days as LINE has room for, and return those too."""
    trip, outlooks = result.trip, result.outlooks
    dates = say.dates(trip.first_day, trip.last_day, words)
    header = flex.banner(words("Your trip"), dates, color=flex.GREEN)
    party = flex.row(flex.text("👥", flex=0), flex.text(trip.party), spacing="md")
    plan = flex.column(
        *(_stay(*stay, words) for stay in trip.stays()), party if trip.party else None, spacing="md"
    )
    days, banner = _days(result, words), alert_banner(result.warnings.alerts, words)
    for count in range(len(days), 0, -1):
        shown = list(days)[:count]
        rows = flex.column(*(row for day in shown for row in days[day]), spacing="md", margin="lg")
        more = words("Later days do not fit on this card.") if count < len(days) else ""
        body = (plan, flex.separator(margin="lg"), rows, flex.credit(more))
        if outlooks and outlooks.days:
            card = parts.card(header, outlooks.days, outlooks.alerts, words, *body)
        else:
            card = flex.bubble(banner, *body, header=header)
        if flex.fits(card):
            return card, shown
    return flex.bubble(banner, plan, header=header), []


@present.register
def _itinerary(result: Itinerary, words: Words) -> View:
    trip, outlooks = result.trip, result.outlooks
    route = " → ".join(stop.place.name for stop in trip.stops)
    dates = say.dates(trip.first_day, trip.last_day, words)
    lead = words("Trip saved.") if result.was_changed else ""
    notice = words("⚠️ The forecast for the trip is unavailable right now.")
    next_day = str(max(trip.first_day, result.today))
    buttons = [
        notebook_button(words) if result.notebook else None,
        actions.tap(words("Plan a day"), ToolCall.of("plan_day", location="trip", day=next_day)),
        actions.tap(words("Daily briefing"), ToolCall.of("manage_schedule", action="briefing")),
        actions.tap(
            words("Packing list"), ToolCall.of("manage_list", action="show", list_name="packing")
        ),
    ]
    summary = "\n".join([words.sentences(lead, f"{route} · {dates}"), *_day_trips(trip, words)])
    unchecked = say.unchecked_notice(words) if result.warnings.has_failed else ""
    view = View(
        parts.with_alerts(result.warnings.alerts, summary, words),
        _card(result, words)[0],
        buttons,
        notices.outlooks_notice(outlooks, words)
        if outlooks
        else words.sentences(notice, unchecked),
        parts.is_urgent(result.warnings.alerts),
    )
    return _with_reminders(view, result.reminders, words)
