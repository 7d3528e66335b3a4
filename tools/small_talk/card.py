"""Short replies with buttons, for messages that no lookup answers."""

import re
from collections.abc import Sequence
from dataclasses import replace

from domain.dialogue import ToolCall
from tools.handoff.card import staff_button
from tools.small_talk.results import BarePlace, Courtesy, NotUnderstood
from views.actions import Action, tap
from views.menu import everyday_buttons
from views.text import clip
from views.view import View, present
from views.wording import Words, translatable

MAX_QUOTE_UNITS = 40

# Two Han characters, or a longer word. Hiragana at the start is the tail of the word before.
_QUOTABLE = re.compile(r"[一-鿿]{2}|[ぁ-ゖ]\w{5}|[^ぁ-ゖก-๎].{3}|[ก-ฮเ-ไ].{4}")
_FORECAST = "get_weather_forecast"
_LOOKUPS = {
    "get_current_weather": translatable("🌤 Weather"),
    _FORECAST: translatable("📅 Forecast"),
    "find_places": translatable("🏯 Sights"),
    "get_current_time": translatable("🕒 Time"),
    "get_alerts": translatable("⚠️ Alerts"),
}


@present.register
def _courtesy(result: Courtesy, words: Words) -> View:
    if result.kind == "thanks":
        return View(words("Happy to help. Just ask if you need anything else."))
    return View(words.sentences(words("Hello!"), _offer(words)), buttons=everyday_buttons(words))


@present.register
def _bare_place(result: BarePlace, words: Words) -> View:
    question = words("What would you like to know about {place}?", place=result.place.title)
    return View(question, buttons=_place_buttons(result.place.reference, words))


@present.register
def _not_understood(result: NotUnderstood, words: Words) -> View:
    view = _what_was_read(result, words)
    if result.quote:
        lead = words("This is what our information says:")
        view = View(f"{lead}\n\n{result.quote}", buttons=everyday_buttons(words))
    if result.is_from_staff:  # The old fact, quoted back, would look like a confirmation.
        return replace(view, notice=words("⚠️ Nothing was changed. Editing needs a working model."))
    if result.for_staff is None:
        return view
    return replace(view, buttons=[staff_button(result.for_staff, words), *view.buttons])


def _what_was_read(result: NotUnderstood, words: Words) -> View:
    call = result.understood
    if result.has_model and not call:
        return View()  # The model failed, and the apology for that says all there is to say.
    sorry = _apology(result.unread, words)
    # The everyday lookups are for the last place, and would be mistaken for the one just named.
    share_location, *lookups, emergency, show_help = everyday_buttons(words)
    if not call:
        # What was not understood may be a cry for help, and LINE for computers shows no buttons.
        way_out = words("In an emergency, send “SOS”.")
        lookups = [] if result.is_about_a_place else lookups
        buttons = [emergency, share_location, *lookups, show_help]
        return View(words.sentences(sorry, _offer(words), way_out), buttons=buttons)
    if result.lacks_day:
        question, choices = words("Which day do you mean?"), _day_buttons(result, call, words)
    else:
        question = words("Would a button below help?")
        choices = [_lookup_button(result, call, words)]
    buttons = [*choices, emergency, share_location, show_help]
    return View(words.sentences(sorry, question), buttons=buttons)


def _apology(unread: Sequence[str], words: Words) -> str:
    """Quote the longest run of unread words, unless it is only a scrap such as 不 or さん."""
    if quote := max(filter(_QUOTABLE.match, unread), key=len, default=""):
        return words("Sorry, I did not understand “{text}”.", text=clip(quote, MAX_QUOTE_UNITS))
    return words("Sorry, I did not understand all of that.")


def _offer(words: Words) -> str:
    return words("Ask me about the weather, the time or places to go, such as “Tokyo weather”.")


def _place_buttons(location: str, words: Words) -> list[Action | None]:
    return [
        tap(words(label), ToolCall.of(name, location=location)) for name, label in _LOOKUPS.items()
    ]


def _lookup_button(result: NotUnderstood, call: ToolCall, words: Words) -> Action | None:
    """Build a button for a lookup, labelled with its place and date where they are known."""
    icon, _, subject = words(_LOOKUPS.get(call.name, "")).partition(" ")
    if call.values.get("category", "sights") != "sights":
        icon, subject = "🔎", words("Search")
    day = words.day(result.days.first, "MMMd") if result.days else ""
    more = "–" if result.days and result.days.last > result.days.first else ""
    return tap(f"{icon} {result.place_name or subject} {day}{more}".strip(), call)


def _day_buttons(result: NotUnderstood, call: ToolCall, words: Words) -> list[Action | None]:
    days = {"today": words("Today"), "tomorrow": words("Tomorrow"), None: words("This week")}
    kept = {key: call.values.get(key) for key in ("location", "about", "unit")}
    return [
        tap(f"{label} {result.place_name}".strip(), ToolCall.of(_FORECAST, **kept, day=day))
        for day, label in days.items()
    ]
