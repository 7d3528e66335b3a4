"""The varying part of the prompt: history, then the clock and chat facts, then the question."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta

from domain.chat import Chat
from domain.dialogue import Media, Message, ModelMessage, UserMessage
from domain.language import ENGLISH_NAMES
from domain.trip import Trip
from language.holidays import holidays_between
from places.whereabouts import likely_zone, whereabouts

_HOLIDAYS_AHEAD = timedelta(days=14)


def conversation(
    chat: Chat,
    now: datetime,
    question: str,
    image: Media | None,
    asides: Sequence[str],
    tool_names: Collection[str],
) -> list[Message]:
    """Build the messages. History is plain text: cheap, portable and free of stale figures."""
    messages: list[Message] = []
    for turn in chat.turns:
        messages += [UserMessage(turn.question), ModelMessage(turn.answer)]
    # In the user's message, since some chat templates refuse a second system message.
    facts = "\n".join([*_facts(chat, now, tool_names), *asides])
    return [*messages, UserMessage(f"<chat>\n{facts}\n</chat>\n{question}", image)]


def _facts(chat: Chat, now: datetime, tool_names: Collection[str]) -> Iterator[str]:
    preferences = chat.preferences
    local_now = now.astimezone(likely_zone(chat, now))
    # Cards fall back on English for every language that we lack, so it says nothing of the user's.
    is_fallback = chat.language == "en" and not preferences.chosen_language
    unless = " If the user writes another, use that; cards in English." if is_fallback else ""
    yield f"Language: {ENGLISH_NAMES[chat.language]}.{unless} Units: {preferences.units}."
    doubt = (
        ""
        if whereabouts(chat, now) not in (None, chat.default_place)
        else " (the user may be elsewhere)"
    )
    yield f"Now: {local_now:%a %Y-%m-%d %H:%M} in {local_now.tzinfo}{doubt}."
    week = (local_now + timedelta(n) for n in range(1, 7))
    days = (f"{day:%a %m-%d}" if day.day == 1 else f"{day:%a} {day.day}" for day in week)
    yield f"Then: {' '.join(days)}."
    if not chat.is_private:
        yield "This is a group chat."
    if chat.replies_to_unseen:
        yield "The message replies to one that you cannot see. Do not guess what that said."
    if place := whereabouts(chat, now) or next(iter(chat.recent_places), None):
        today = local_now.date()
        holidays = holidays_between(place.country_code, today, today + _HOLIDAYS_AHEAD, "en")
        if holidays:
            listed = "; ".join(f"{day} {name}" for day, name in holidays.items())
            yield f"Holidays in {place.country_code}: {listed}."
    saved = {
        "Shared location": preferences.pin,
        "Home": preferences.home,
        "Default place": chat.default_place,
    }
    for label, known in saved.items():
        if known:
            yield f"{label}: {known.title}."
    if preferences.trip:
        yield _itinerary(preferences.trip)
    if chat.recent_places not in ((), (preferences.pin,)):
        yield f"Last places: {'; '.join(each.title for each in chat.recent_places[:3])}."
    offered = (
        [call for call in turn.calls if call.name in tool_names] for turn in chat.turns[::-1][:2]
    )
    if calls := next(filter(None, offered), None):
        plain = (call.with_values(card_is_enough=None) for call in calls[:3])
        yield f"Last calls: {' '.join(call.name + call.arguments[:200] for call in plain)}"
    if chat.shown:
        names = (f"#{number} {spot.name}" for number, spot in enumerate(chat.shown, 1))
        yield f"Cards shown: {'; '.join(names)}."


def _itinerary(trip: Trip) -> str:
    stops = "; ".join(
        f"from {stop.first_day:%a %Y-%m-%d} {stop.place.title}" for stop in trip.stops
    )
    party = f" Party: {trip.party}." if trip.party else ""
    return f"Trip: {stops}; last day {trip.last_day:%a %Y-%m-%d}.{party}"
