"""The carousel of places, and the detailed card for one of them."""

from datetime import date, datetime

from domain.categories import Category
from domain.dialogue import ToolCall
from domain.place import Place
from tools.spots import wording as say
from tools.spots.results import FoundSpots, NotListed, SpotDetails
from tools.spots.spot import Spot
from views import actions, flex
from views.actions import Action
from views.failures import with_link
from views.flex import Component
from views.text import clip
from views.view import View, present
from views.wording import Words

_MAX_LINE_UNITS = 80
_NAMES_IN_SUMMARY = 3
_PICTURE_BACKGROUND = "#E3EEFA"


@present.register
def _found(found: FoundSpots, words: Words) -> View:
    place, wanted = found.place, found.wanted
    has_pictures = any(_picture(spot) for spot in found.spots)
    more = actions.link(words("More on the map"), wanted.map_link(place))
    bubbles = [
        flex.bubble(
            *_body(number, spot, wanted.category, place, found.now, wanted.day, words),
            hero=_hero(spot, words) if has_pictures else None,
            buttons=[
                _directions(spot, place, words),
                flex.button(_about(spot, words) if wanted.category == "sights" else more),
            ],
            size="kilo",
        )
        for number, spot in enumerate(found.spots, 1)
    ]
    steps = [] if found.is_place_from_google else _next_steps(found, words)
    buttons = [more, *steps] if found.omits_unnamed else [*steps, more]
    return View(_summary(found, words), flex.carousel(bubbles), buttons, _notice(found, words))


@present.register
def _not_listed(error: NotListed, words: Words) -> View:
    notice = words(
        "🔎 My map source does not list most of these, so there may well be one nearby. "
        "Try the map search:"
    )
    return with_link(notice, error.link, words)


@present.register
def _details(details: SpotDetails, words: Words) -> View:
    spot, start, now = details.spot, details.start, details.now
    week = "\n".join(clip(day, _MAX_LINE_UNITS) for day in spot.hours.week) if spot.hours else ""
    *body, credit = _body(details.number, spot, None, start, now, details.day, words)
    card = flex.bubble(
        *body,
        flex.text(week, "xs", flex.MUTED, margin="md"),
        flex.caption(words("Holiday hours may differ.") if spot.hours else ""),
        credit,
        hero=_hero(spot, words) if _picture(spot) else None,
        buttons=[
            _directions(spot, start, words),
            flex.button(actions.link(words("See on Google Maps"), spot.map_link)),
        ],
    )
    lines = (
        f"{details.number}. {say.name(spot, words)}",
        _hours(spot, now, details.day, words)[0],
        say.distance(spot, start, words) if start else "",
    )
    cafes = say.nearby_button(words("☕ Cafés nearby"), spot, "cafe")
    return View("\n".join(filter(None, lines)), card, [cafes])


def _summary(found: FoundSpots, words: Words) -> str:
    wanted = found.wanted
    title = words(say.CATEGORIES[wanted.category])
    if wanted.category == "sights" and wanted.indoor is not None:
        title = words("Indoor sights") if wanted.indoor else words("Outdoor sights")
    heading = words("{what} near {place}:", what=title, place=found.place.title)
    listed = enumerate(found.spots[:_NAMES_IN_SUMMARY], 1)
    return "\n".join([heading, *(f"{number}. {say.name(spot, words)}" for number, spot in listed)])


def _notice(found: FoundSpots, words: Words) -> str:
    query = clip(" / ".join(found.wanted.terms), 40)
    lines = []
    if found.omits_unnamed:
        caveat = words(
            "⚠️ My map source lists only the few that have a name, so there are probably nearer "
            "ones. Try the map search first:"
        )
        lines += [caveat, found.wanted.map_link(found.place)]
    if found.match == "none":
        lines.append(
            words("🔎 I found no match for “{query}”; these are just what is nearby.", query=query)
        )
    elif found.match and found.wanted.category in ("food", "cafe"):
        lines.append(
            words("Listed under “{query}”; check any dietary needs with the staff.", query=query)
        )
    if found.is_open_now_unchecked:
        lines.append(words("⚠️ I could not check which of these are open now."))
    if (day := found.wanted.day) and any(s.hours_on(day, found.now) is None for s in found.spots):
        lines.append(words("⚠️ Confirm the hours for {day} before you go.", day=words.day(day)))
    return "\n".join(lines)


def _hours(spot: Spot, now: datetime, day: date | None, words: Words) -> tuple[str, str]:
    """Return the opening hours line and its colour."""
    colours = {True: flex.GREEN, False: flex.RED, None: flex.MUTED}
    if day is None:
        return say.hours(spot, now, words), colours[spot.hours.is_open if spot.hours else None]
    spans = spot.hours_on(day, now)
    return say.hours_on(spot, day, now, words), colours[None if spans is None else bool(spans)]


def _body(
    number: int,
    spot: Spot,
    category: Category | None,
    start: Place | None,
    now: datetime,
    day: date | None,
    words: Words,
) -> list[Component | None]:
    """Return a card's rows, with the credit last."""
    setting = say.setting(spot, words) if category in (None, "sights") else ""
    shelter = "☂️" if spot.is_indoor else "🌤️"
    rating = f"★ {spot.rating:.1f} ({words.number(spot.rating_count)})" if spot.rating else ""
    hours, hours_colour = _hours(spot, now, day, words)
    credit = " · ".join(filter(None, (say.sources([spot]), words.time(now))))
    return [
        flex.text(f"{number}. {say.name(spot, words)}", "md", weight="bold", maxLines=3),
        flex.text(rating, "xs", flex.AMBER, weight="bold"),
        flex.text(clip(spot.description, _MAX_LINE_UNITS), "xs", maxLines=3),
        flex.text(clip(spot.address, _MAX_LINE_UNITS), "xs", flex.MUTED, maxLines=2),
        flex.separator(margin="md"),
        flex.text(f"{shelter} {setting}" if setting else "", "xs", margin="md"),
        flex.text(f"📍 {say.distance(spot, start, words)}", "xs") if start else None,
        flex.text(f"🕒 {hours}", "xs", hours_colour),
        flex.credit(credit),
    ]


def _picture(spot: Spot) -> Component | None:
    """Return the spot's image, if it has one with a credit that LINE can link to."""
    if not spot.picture or not actions.link("-", spot.picture.credit_url):
        return None
    url = actions.safe_url(spot.picture.url, ("https",), actions.MAX_URI_LENGTH)
    return flex.image(url, aspectRatio="20:13")


def _hero(spot: Spot, words: Words) -> Component:
    if not spot.picture or not (picture := _picture(spot)):
        icon = say.KIND_ICONS.get(spot.kind.name if spot.kind else "", "📍")
        mark = flex.text(icon, "5xl", align="center")
        return flex.column(
            mark, height="169px", justifyContent="center", backgroundColor=_PICTURE_BACKGROUND
        )
    label = words("Photo credit")
    tag = flex.column(
        flex.text(f"{label} ›", "xxs", flex.WHITE),
        position="absolute",
        offsetBottom="0px",
        offsetEnd="0px",
        paddingAll="3px",
        backgroundColor="#00000080",
    )
    return flex.column(
        picture,
        tag,
        paddingAll="0px",
        backgroundColor=_PICTURE_BACKGROUND,
        action=actions.link(label, spot.picture.credit_url),
    )


def _directions(spot: Spot, start: Place | None, words: Words) -> Component | None:
    return flex.button(actions.link(words("Directions"), spot.directions(start)), "primary")


def _about(spot: Spot, words: Words) -> Action | None:
    article = actions.link(words("Read on Wikipedia"), spot.article_url)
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
    return [indoors, tap(words("🗺️ Plan a day"), "plan_day"), *steps]
