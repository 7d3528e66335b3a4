"""The trip: where the chat stays when, and each day's forecast for that day's city."""

from datetime import date

from domain.dialogue import ToolCall
from domain.place import Place
from tools.trip.results import Itinerary, NoTrip
from tools.weather.cards import parts
from tools.weather.cards import wording as say
from views import actions, flex
from views.view import View, present
from views.wording import Words


@present.register
def _no_trip(result: NoTrip, words: Words) -> View:
    if result.was_dropped:
        return View(words("I have dropped the trip."))
    example = words("We’re in Osaka from Monday to Friday")
    return View(words("No trip is saved yet. Tell me about it, like “{example}”.", example=example))


def _stay(place: Place, first: date, last: date, words: Words) -> flex.Component:
    return flex.row(
        flex.text("📍", flex=0),
        flex.column(
            flex.text(place.title, weight="bold"),
            flex.text(say.dates(first, last, words), "xs", flex.MUTED),
        ),
        spacing="md",
    )


@present.register
def _itinerary(result: Itinerary, words: Words) -> View:
    trip, outlooks = result.trip, result.outlooks
    route = " → ".join(stop.place.name for stop in trip.stops)
    dates = say.dates(trip.first_day, trip.last_day, words)
    header = flex.banner(words("Your trip"), dates, color=flex.GREEN)
    party = flex.row(flex.text("👥", flex=0), flex.text(trip.party), spacing="md")
    plan = flex.column(
        *(_stay(*stay, words) for stay in trip.stays()), party if trip.party else None, spacing="md"
    )
    if outlooks and outlooks.days:
        rows = flex.column(*parts.day_rows(outlooks.days, words), spacing="md", margin="lg")
        body = (plan, flex.separator(margin="lg"), rows)
        card = parts.card(header, outlooks.days, outlooks.alerts, words, *body)
    else:
        card = flex.bubble(plan, header=header)
    lead = words("Trip saved.") if result.was_changed else ""
    notice = words("⚠️ The forecast for the trip is unavailable right now.")
    today = words.now.astimezone(trip.stops[0].place.zone).date()
    next_day = str(max(trip.first_day, today))
    buttons = [
        actions.tap(words("Plan a day"), ToolCall.of("plan_day", location="trip", day=next_day)),
        actions.tap(words("Daily briefing"), ToolCall.of("manage_schedule", action="briefing")),
        actions.tap(
            words("Packing list"), ToolCall.of("manage_list", action="show", list_name="packing")
        ),
    ]
    return View(
        words.sentences(lead, f"{route} · {dates}"),
        card if flex.fits(card) else flex.bubble(plan, header=header),
        buttons,
        say.outlooks_notice(outlooks, words) if outlooks else notice,
    )
