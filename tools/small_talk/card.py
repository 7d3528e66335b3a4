"""Short replies with buttons, for messages that no lookup answers."""

from domain.dialogue import ToolCall
from tools.small_talk.results import BarePlace, Courtesy, NotUnderstood
from views.actions import Action, tap
from views.menu import everyday_buttons
from views.text import clip
from views.view import View, present
from views.wording import Words, translatable

MAX_QUOTES = 3
MAX_QUOTE_UNITS = 40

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
    call = result.understood
    if result.has_model and not call:
        return View()  # The model failed, and the apology for that says all there is to say.
    quoted = " … ".join(clip(each, MAX_QUOTE_UNITS) for each in result.unread[:MAX_QUOTES])
    sorry = words("Sorry, I did not understand “{text}”.", text=quoted) if quoted else ""
    if not call:
        return View(words.sentences(sorry, _offer(words)), buttons=everyday_buttons(words))
    if result.lacks_day:
        question, choices = words("Which day do you mean?"), _day_buttons(call, words)
    else:
        question, choices = words("Would a button below help?"), [_lookup_button(call, words)]
    # The everyday lookups are for the last place, and would be mistaken for the one just named.
    share_location, *_, emergency, show_help = everyday_buttons(words)
    buttons = [*choices, share_location, emergency, show_help]
    return View(words.sentences(sorry, question), buttons=buttons)


def _offer(words: Words) -> str:
    return words("Ask me about the weather, the time or places to go, such as “Tokyo weather”.")


def _place_buttons(location: str, words: Words) -> list[Action | None]:
    return [
        tap(words(label), ToolCall.of(name, location=location)) for name, label in _LOOKUPS.items()
    ]


def _lookup_button(call: ToolCall, words: Words) -> Action | None:
    """Build a button for a lookup, labelled with its place and day where it names them."""
    values = call.values
    icon, _, subject = words(_LOOKUPS.get(call.name, "")).partition(" ")
    if values.get("category", "sights") != "sights":
        icon, subject = "🔎", words("Search")
    return tap(f"{icon} {_name_in(call) or subject} {values.get('day', '')}".strip(), call)


def _day_buttons(call: ToolCall, words: Words) -> list[Action | None]:
    days = {"today": words("Today"), "tomorrow": words("Tomorrow"), None: words("This week")}
    kept = {key: call.values.get(key) for key in ("location", "about", "unit")}
    return [
        tap(f"{label} {_name_in(call)}".strip(), ToolCall.of(_FORECAST, **kept, day=day))
        for day, label in days.items()
    ]


def _name_in(call: ToolCall) -> str:
    """Return the name of a call's place, without any coordinates. Empty for "here" and the like."""
    location = str(call.values.get("location", ""))
    return "" if location in ("here", "there", "home", "trip") else location.partition("@")[0]
