"""The notebook's list, one entry, and the place in a pasted link."""

from domain.dialogue import ToolCall
from domain.notebook import JOURNEYS, LOCATIONS, NotebookEntry
from domain.place import Place
from places.map_links import search_link
from tools.notebook import wording as say
from tools.notebook.drafts import MAX_TITLE
from tools.notebook.map_links import find_map_link
from tools.notebook.results import LinkedPlace, NotebookPage
from views import actions, flex
from views.actions import Action
from views.menu import location_button
from views.text import clip
from views.view import View, present
from views.wording import Words, translatable

ROWS_ON_A_CARD = 10
_CHANGES = {
    "saved": translatable("Saved {title}."),
    "updated": translatable("Updated {title}."),
    "unchanged": translatable("{title} is already in the notebook."),
    "removed": translatable("Removed {items}."),
}


def notebook_button(words: Words) -> Action | None:
    return actions.tap(words("Notebook"), ToolCall.of("manage_notebook", action="show"))


def entry_button(entry: NotebookEntry) -> Action | None:
    call = ToolCall.of("manage_notebook", action="show", id=entry.id)
    return actions.tap(clip(entry.title, 12), call)


@present.register
def _page(page: NotebookPage, words: Words) -> View:
    if page.change == "gone":
        return View(words("That is not in the notebook."), buttons=[notebook_button(words)])
    if not page.entries:
        return View(words("Nothing is saved for that yet. Paste a booking or a map link."))
    if len(page.entries) > 1:
        return _contents(page.entries, words)
    entry = page.entries[0]
    lead = say.heading(entry)
    if page.change:
        lead = words(_CHANGES[page.change], title=entry.title, items=entry.title)
    if page.change == "removed":
        return View(lead, buttons=[notebook_button(words)])
    remove = ToolCall.of("manage_notebook", action="remove", id=entry.id)
    is_lost = entry.kind in LOCATIONS and not entry.place
    lost = words("I could not find it on the map. For directions, send me its map link.")
    notice = lost if is_lost and page.change else ""
    if page.is_at_map_centre:
        notice = _map_centre(words)
    if page.lost_arrival:
        notice = words(
            "The departure changed, so I removed the arrival ({when}). Tell me the new one.",
            when=say.when(page.lost_arrival, words),
        )
    return View(
        "\n".join([lead, *say.lines(entry, words)[:1]]),
        _entry(entry, words),
        [notebook_button(words), None if page.change else actions.tap(words("Remove"), remove)],
        notice,
    )


def _entry(entry: NotebookEntry, words: Words) -> flex.Component:
    rows = [
        flex.column(flex.caption(label), flex.text(value, weight="bold"), margin="md")
        for label, value in say.labelled(entry, words)
    ]
    details = flex.text(entry.details, margin="lg") if entry.details != entry.title else None
    # Before a journey, the place to get to is where it leaves from.
    place = entry.origin if entry.kind in JOURNEYS else entry.place
    is_exact = place and (place.kind != "city" or entry.kind not in JOURNEYS)
    directions = _directions(place, words) if place and is_exact else None
    on_map = None
    if entry.kind in LOCATIONS:
        on_map = _map(entry.title, entry.address, entry.place, words)
    return flex.bubble(
        *rows,
        details or flex.text("" if rows else entry.title),
        header=flex.banner(say.heading(entry), color=flex.GREEN),
        buttons=[flex.button(directions), flex.button(on_map)],
    )


def _contents(entries: tuple[NotebookEntry, ...], words: Words) -> View:
    rows = []
    for entry in entries:
        day = f"{words.day(entry.start.day, 'Md')}  " if entry.start else ""
        line = f"{say.ICONS[entry.kind]} {day}{clip(entry.title, 36)}"
        rows.append(flex.text(line, "md", margin="lg", action=entry_button(entry)))
    title, hint = words("Notebook"), words("Tap an entry to see it in full.")
    bubbles = [
        flex.bubble(
            *rows[start : start + ROWS_ON_A_CARD],
            flex.credit(hint),
            header=flex.banner(title, color=flex.GREEN),
        )
        for start in range(0, len(rows), ROWS_ON_A_CARD)
    ]
    return View(
        words("Entries in the notebook: {count}.", count=len(entries)),
        flex.carousel(bubbles) if len(bubbles) > 1 else bubbles[0],
        [actions.tap(words("My trip"), ToolCall.of("manage_trip", action="show"))],
    )


@present.register
def _linked(link: LinkedPlace, words: Words) -> View:
    place = link.place
    unplaced = words("That link does not say where the place is. Please share it as a location.")
    if not (name := clip(link.name or (place.name if place else ""), MAX_TITLE)):
        return View(unplaced, buttons=[location_button(words)])

    def save(label: str, kind: str) -> Action | None:
        where = place.reference if place else link.address or link.url or None
        call = ToolCall.of("manage_notebook", action="save", kind=kind, title=name, location=where)
        return actions.tap(label, call)

    check = words("I found this by its name. Check the map before you go.")
    card = flex.bubble(
        flex.text(link.address or (place.area if place else words("Position unknown")) or name),
        flex.text(check, "xs", flex.AMBER) if place and link.is_by_name else None,
        flex.credit("© OpenStreetMap contributors") if place and link.is_by_name else None,
        header=flex.banner(f"📍 {name}"),
        buttons=[
            flex.button(save(words("Save"), "place"), "primary"),
            flex.button(_directions(place, words) if place else None),
            flex.button(_map(name, link.address, place, words)),
        ],
    )
    buttons = [save(words("Save as our hotel"), "hotel")]
    if not place:
        return View(unplaced, card, [*buttons, location_button(words)])
    weather = ToolCall.of("get_weather_forecast", location=place.reference)
    buttons.append(actions.tap(words("🌤 Weather"), weather))
    notice = _map_centre(words) if link.is_map_centre else ""
    return View(f"📍 {place.title}", card, buttons, notice)


def _map_centre(words: Words) -> str:
    return words("That link marks no place, so I used the centre of its map. Please check it.")


def _directions(place: Place, words: Words) -> Action | None:
    call = ToolCall.of("get_directions", location="here", to_location=place.reference)
    return actions.tap(words("Directions"), call)


def _map(name: str, address: str, place: Place | None, words: Words) -> Action | None:
    if place:
        url = search_link(f"{place.latitude},{place.longitude}")
    else:
        url = find_map_link(address) or search_link(f"{name} {address}")
    return actions.link(words("Open the map"), url)
