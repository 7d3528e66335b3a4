"""Shows a change to the facts or recommendations, with its Undo button."""

from domain.categories import Category
from domain.dialogue import ToolCall
from tools.context import ToolContext
from tools.facts.entries import Recommendation
from tools.staff.results import EntrySaved, EntryUndone
from views import actions, confirmation, flex
from views.text import split
from views.view import View, present
from views.wording import Words

_LINE_UNITS = 900
_ICONS: dict[Category, str] = {
    "sights": "🏯",
    "food": "🍜",
    "cafe": "☕",
    "bar": "🍺",
    "convenience_store": "🏪",
    "supermarket": "🛒",
    "shopping": "🛍",
    "pharmacy": "💊",
    "hospital": "🏥",
    "atm": "🏧",
    "toilet": "🚻",
    "lockers": "🛅",
    "station": "🚉",
    "lodging": "🏨",
}


def before_and_after(before: str, after: str, words: Words) -> list[str]:
    nothing = words("(nothing)")
    return [
        words("➖ Before: {text}", text=" ".join(before.split()) or nothing),
        words("➕ After: {text}", text=" ".join(after.split()) or nothing),
    ]


def recommendation_text(place: Recommendation, context: ToolContext) -> str:
    """Describe a recommendation, with enough on where it is to catch a namesake far away."""
    words, own = context.words, context.chat.default_place
    where = f"📍 {context.places.at(place.point).title}"
    distance = words.distance(own.distance_km(place.point)) if own else ""
    parts = (
        f"{_ICONS.get(place.category, '')} {place.name}",
        place.note,
        where,
        distance and words("{distance} from you", distance=distance),
        place.url,
    )
    return " · ".join(filter(None, parts))


@present.register
def _saved(result: EntrySaved, words: Words) -> View:
    undo = actions.tap(words("↩️ Undo"), ToolCall.of("undo_entry", entry_id=result.entry_id))
    on_map = actions.link(words("Check on the map"), result.map_url)
    card = flex.bubble(
        *(flex.text(piece) for line in result.lines for piece in split(line, _LINE_UNITS)),
        header=flex.banner(words("Guests now get this"), color=flex.GREEN),
        buttons=[flex.button(on_map), flex.button(undo)],
    )
    return View(words("Saved. It applies to all guests from now on."), card)


@present.register
def _undone(result: EntryUndone, words: Words) -> View:
    return confirmation.undone(result.result, words)
