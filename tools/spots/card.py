"""The carousel of places, and the detailed card for one of them."""

from domain.dialogue import ToolCall
from language.han_scripts import in_script_of
from tools.notebook.wording import hotel_not_located
from tools.spots import card_parts as parts
from tools.spots import wording as say
from tools.spots.listing_rows import dated, listing_credit, quoted_lines
from tools.spots.results import FoundSpots, NotListed, SpotDetails
from tools.spots.spot import Spot, is_exact, walk_from
from tools.spots.wikivoyage.pages import Listing
from views import actions, flex
from views.actions import Action
from views.failures import with_link
from views.flex import Component
from views.menu import location_button
from views.text import clip
from views.view import View, present
from views.wording import Words

_NAMES_IN_SUMMARY = 3


@present.register
def _found(found: FoundSpots, words: Words) -> View:
    place, wanted = found.place, found.wanted
    has_pictures = any(parts.picture_of(spot) for spot in found.spots)
    more = actions.link(words("More on the map"), wanted.map_link(place))
    is_sights = wanted.category == "sights"
    bubbles = [
        flex.bubble(
            *parts.rows(number, spot, wanted.category, place, found.now, wanted.day, words),
            hero=parts.hero(spot, words) if has_pictures else None,
            buttons=[
                flex.button(actions.link(words("Directions"), spot.directions(place)), "primary"),
                flex.button(_visit(spot, words) if is_sights else None),
                flex.button(_about(spot, words) if is_sights or spot.is_recommended else more),
            ],
            size="kilo",
        )
        for number, spot in enumerate(found.spots, 1)
    ]
    steps = [] if found.is_place_from_google else _next_steps(found, words)
    buttons = [more, *steps] if found.omits_unnamed else [*steps, more]
    if found.is_near_operator:
        buttons.insert(0, location_button(words))
    return View(_summary(found, words), flex.carousel(bubbles), buttons, _notice(found, words))


@present.register
def _not_listed(error: NotListed, words: Words) -> View:
    notice = words(
        "🔎 My map source does not list most of these, so there may well be one nearby. "
        "Try the map search."
    )
    return with_link(notice, error.link, words)


@present.register
def _details(details: SpotDetails, words: Words) -> View:
    spot, start, now = details.spot, details.start, details.now
    listing = details.listing
    week = (
        "\n".join(clip(day, parts.MAX_LINE_UNITS) for day in spot.hours.week) if spot.hours else ""
    )
    *body, hours_row, credit = parts.rows(
        details.number, spot, None, start, now, details.day, words
    )
    quoted = quoted_lines(listing, words) if listing else []
    has_hours_row = bool(spot.hours or not (listing and (listing.hours or listing.notes)))
    caution = words("Holiday hours may differ.") if spot.hours else ""
    if listing and quoted:
        caution = words(
            "From Wikivoyage ({date}). Confirm hours and prices before you go.",
            date=dated(listing, words),
        )
    card = flex.bubble(
        *body,
        hours_row if has_hours_row else None,
        flex.text(week, "xs", flex.MUTED, margin="md"),
        *(_listing_rows(listing, spot, words) if listing else ()),
        flex.caption(caution),
        credit if spot.source else None,
        listing_credit(listing, words) if listing else None,
        hero=parts.hero(spot, words) if parts.picture_of(spot) else None,
        buttons=[
            parts.directions_button(spot, start, words),
            flex.button(actions.link(words("Official site"), listing.website if listing else "")),
            flex.button(actions.link(words("See on Google Maps"), spot.map_link)),
        ],
    )
    lines = (
        parts.title(details.number, spot, words),
        parts.hours_line(spot, now, details.day, words)[0] if has_hours_row else "",
        *quoted,
        caution if quoted else "",
        say.distance(spot, start, words) if start else "",
    )
    cafes = say.nearby_button(words("☕ Cafés nearby"), spot, "cafe")
    sights = say.nearby_button(words("🏯 Sights nearby"), spot, "sights")
    return View("\n".join(filter(None, lines)), card, [cafes, sights])


def _listing_rows(listing: Listing, spot: Spot, words: Words) -> list[Component | None]:
    """Quote a listing under its own name, so that it cannot pass for another venue's."""
    own = in_script_of(words.language, listing.name)
    small = (listing.about, listing.access and f"🚉 {listing.access}", listing.address)
    return [
        flex.text("" if own == spot.name else own, "xs", weight="bold", margin="md"),
        *(flex.text(line, margin="md") for line in quoted_lines(listing, words)),
        *(
            flex.text(in_script_of(words.language, line), "xs", flex.MUTED)
            for line in small
            if line != spot.description
        ),
    ]


def _summary(found: FoundSpots, words: Words) -> str:
    wanted = found.wanted
    title = words(say.CATEGORIES[wanted.category])
    if wanted.category == "sights" and wanted.indoor is not None:
        title = words("Indoor sights") if wanted.indoor else words("Outdoor sights")
    if wanted.speciality and found.match != "none":
        title = f"{title} ({wanted.speciality.label(words.language)})"
    heading = words("{what} near {place}:", what=title, place=found.place.title)
    lines = [heading]
    for number, spot in enumerate(found.spots[:_NAMES_IN_SUMMARY], 1):
        minutes = walk_from(found.place, spot.point)
        remarks = (
            words("⭐ Our recommendation") if spot.is_recommended else "",
            words("about {minutes} min on foot", minutes=minutes) if minutes else "",
        )
        lines.append(" · ".join(filter(None, (parts.title(number, spot, words), *remarks))))
    if len(found.spots) > _NAMES_IN_SUMMARY:
        lines.append(words("Swipe the cards for more, and for directions."))
    return "\n".join(lines)


def _notice(found: FoundSpots, words: Words) -> str:
    terms, speciality = found.wanted.terms, found.wanted.speciality
    if speciality and len(terms) == 1:
        terms = [speciality.label(words.language)]
    query = clip(" / ".join(terms), 40)
    explains_here = found.is_near_operator and not found.has_explained_here
    lines = [say.near_operator(found.place, words)] if explains_here else []
    if found.is_town_for_hotel:
        lines.append(hotel_not_located(found.place, words))
    if any(spot.source == "bundled" for spot in found.spots):
        lines.append(words("I used my built-in list of well-known sights. Check before you go."))
    if found.omits_unnamed:
        caveat = words(
            "⚠️ My map source lists only the few that have a name, so there are probably nearer "
            "ones. Try the map search first."
        )
        lines.append(caveat)
    if found.match == "none":
        lines.append(
            words("🔎 I found no match for “{query}”; these are just what is nearby.", query=query)
        )
    elif found.match and found.wanted.category in ("food", "cafe"):
        lines.append(
            words(
                "Listed under “{query}”; check any dietary needs with the restaurant.", query=query
            )
        )
    if found.is_open_now_unchecked:
        lines.append(words("⚠️ I could not check which of these are open now."))
    if (day := found.wanted.day) and any(s.hours_on(day, found.now) is None for s in found.spots):
        lines.append(words("⚠️ Confirm the hours for {day} before you go.", day=words.day(day)))
    return "\n".join(lines)


def _visit(spot: Spot, words: Words) -> Action | None:
    call = ToolCall.of("get_travel_guide", location=spot.reference, topic="venue")
    return None if spot.google_id else actions.tap(words("Hours and prices"), call)


def _about(spot: Spot, words: Words) -> Action | None:
    label = words("Read on Wikipedia") if spot.source == "Wikipedia" else words("Read more")
    article = actions.link(label, spot.article_url)
    return article or actions.link(words("See on Google Maps"), spot.map_link)


def _next_steps(found: FoundSpots, words: Words) -> list[Action | None]:
    def tap(label: str, tool: str = "find_places", **arguments: object) -> Action | None:
        return actions.tap(label, ToolCall.of(tool, location=found.place.reference, **arguments))

    category = found.wanted.category
    if category in ("hospital", "pharmacy"):
        return [tap(words("🆘 Emergency numbers"), "show_emergency")]
    steps = [
        None if category == "food" else tap(words("🍜 Food nearby"), category="food"),
        tap(words("☕ Cafés nearby"), category="cafe") if category == "food" else None,
    ]
    if category != "sights":
        return [*steps, tap(words("🏯 Sights nearby"))]
    indoors = None if found.wanted.indoor else tap(words("☂️ Indoor sights"), indoor=True)
    guide = None if is_exact(found.place) else tap(words("📖 Travel guide"), "get_travel_guide")
    return [indoors, tap(words("🗺️ Plan a day"), "plan_day"), *steps, guide]
