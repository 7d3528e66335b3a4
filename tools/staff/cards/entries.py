"""Shows a change to the facts or recommendations, with its Undo button."""

from domain.categories import Category
from domain.dialogue import ToolCall
from places.nearness import is_same_town
from tools.context import ToolContext
from tools.facts.entries import FactPeriod, Recommendation, StaffEntry
from tools.staff.results import EntryList, EntrySaved, EntryUndone, PlaceToCheck
from views import actions, confirmation, flex
from views.text import clip, split
from views.view import View, present
from views.wording import Words

_LINE_UNITS = 900
_LISTED_UNITS = 200
_PER_BUBBLE = 3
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
        words("➖ Before: {text}", text=before or nothing),
        words("➕ After: {text}", text=after or nothing),
    ]


def period_text(period: FactPeriod, words: Words) -> str:
    days = " – ".join(dict.fromkeys(map(words.day, (period.first_day, period.last_day))))
    return words("📅 Only for {days}. It is then removed.", days=days)


def entry_text(entry: StaffEntry, context: ToolContext) -> str:
    words = context.words
    if entry.recommendation:
        return recommendation_text(entry.recommendation, context)
    if not entry.text:
        hidden = " ".join(text for _topic, text, _twins in entry.hides)
        return words("Removed: {text}", text=hidden)
    return f"{entry.text}\n{period_text(entry.period, words)}" if entry.period else entry.text


def undone_lines(context: ToolContext, gone: list[StaffEntry], back: list[StaffEntry]) -> list[str]:
    """Say what guests were told until an Undo, and what they are told after it."""

    def told(entries: list[StaffEntry], others: list[StaffEntry]) -> str:
        hidden = {key for entry in entries for key in entry.hides}
        from_file = (key[1] for entry in others for key in entry.hides if key not in hidden)
        own = (entry_text(each, context) for each in entries if each.text or each.recommendation)
        return " ".join((*own, *from_file))

    return before_and_after(told(gone, back), told(back, gone), context.words)


def recommendation_text(place: Recommendation, context: ToolContext) -> str:
    """Describe a recommendation, with enough on where it is to catch a namesake far away."""
    words, own = context.words, context.chat.default_place
    # In the operator's own town the distance says more than the name of the nearest district.
    town = "" if own and is_same_town(own, place.point) else context.places.at(place.point).title
    distance = words.distance(own.distance_km(place.point)) if own else ""
    where = filter(None, (town, distance and words("{distance} from you", distance=distance)))
    name = f"{_ICONS.get(place.category, '')} {place.name}"
    return "\n".join(filter(None, (name, place.note, f"📍 {' · '.join(where)}", place.url)))


@present.register
def _to_check(result: PlaceToCheck, words: Words) -> View:
    return View(notice=f"📍 {words('Check on the map')}\n{result.map_url}")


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
    view = confirmation.undone(result.result, words)
    if result.result != "undone":
        return view
    return View("\n".join((view.summary, *result.lines)))


@present.register
def _listed(result: EntryList, words: Words) -> View:
    if not result.total:
        return View(words("Staff have not changed any facts or recommendations."))
    bubbles = []
    for at in range(0, len(result.texts), _PER_BUBBLE):
        page, rows = list(result.texts.items())[at : at + _PER_BUBBLE], []
        for entry_id, text in page:
            drop = ToolCall.of("drop_entry", entry_id=entry_id)
            rows += [
                flex.text(clip(text, _LISTED_UNITS)),
                flex.button(actions.tap(words("Take this back"), drop)),
                flex.separator(),
            ]
        position = f"{result.start + at + 1}–{result.start + at + len(page)} / {result.total}"
        bubbles += [flex.bubble(*rows[:-1], header=flex.banner(words("Staff’s changes"), position))]
    following = result.start + len(result.texts)
    more = actions.tap(words("Older ones"), ToolCall.of("show_entries", start=following))
    return View(
        words("Changes by staff: {count}.", count=result.total),
        flex.carousel(bubbles),
        [more if following < result.total else None],
    )
