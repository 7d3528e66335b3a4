"""The parts that a card in the carousel shares with a venue's own card."""

from datetime import date, datetime

from domain.categories import Category
from domain.place import Place
from tools.spots import wording as say
from tools.spots.spot import Spot, walk_from
from views import actions, flex
from views.flex import Component
from views.text import clip
from views.wording import Words

MAX_LINE_UNITS = 80
_PICTURE_BACKGROUND = "#E3EEFA"


def title(number: int | None, spot: Spot, words: Words) -> str:
    return f"{number}. {say.name(spot, words)}" if number else say.name(spot, words)


def hours_line(spot: Spot, now: datetime, day: date | None, words: Words) -> tuple[str, str]:
    """Return the opening hours line and its colour."""
    colours = {True: flex.GREEN, False: flex.RED, None: flex.MUTED}
    if day is None:
        return say.hours(spot, now, words), colours[spot.hours.is_open if spot.hours else None]
    spans = spot.hours_on(day, now)
    return say.hours_on(spot, day, now, words), colours[None if spans is None else bool(spans)]


def rows(
    number: int | None,
    spot: Spot,
    category: Category | None,
    start: Place | None,
    now: datetime,
    day: date | None,
    words: Words,
) -> list[Component | None]:
    """Return a card's rows, with the hours and the credit last."""
    setting = say.setting(spot, words) if category in (None, "sights") else ""
    shelter = "☂️" if spot.is_indoor else "🌤️"
    rating = f"★ {spot.rating:.1f} ({words.number(spot.rating_count)})" if spot.rating else ""
    hours, hours_colour = hours_line(spot, now, day, words)
    mark = words("⭐ Our recommendation") if spot.is_recommended else ""
    as_of = words.time(now) if spot.source else ""
    credit = " · ".join(filter(None, (say.sources([spot], words), as_of)))
    # The operator's note may give the hours.
    has_hours_row = spot.hours or not (spot.is_recommended and spot.description)
    return [
        flex.text(mark, "xs", flex.AMBER, weight="bold"),
        flex.text(title(number, spot, words), "md", weight="bold", maxLines=3),
        flex.text(rating, "xs", flex.AMBER, weight="bold"),
        flex.text(clip(spot.description, MAX_LINE_UNITS), "xs", maxLines=3),
        flex.text(clip(spot.address, MAX_LINE_UNITS), "xs", flex.MUTED, maxLines=2),
        flex.separator(margin="md"),
        flex.text(f"{shelter} {setting}" if setting else "", "xs", margin="md"),
        flex.text(f"📍 {say.distance(spot, start, words)}", "xs") if start else None,
        flex.text(f"🕒 {hours}", "xs", hours_colour) if has_hours_row else None,
        flex.credit(credit),
    ]


def picture_of(spot: Spot) -> Component | None:
    """Return the spot's image, if it has one with a credit that LINE can link to."""
    if not spot.picture or not actions.link("-", spot.picture.credit_url):
        return None
    url = actions.safe_url(spot.picture.url, ("https",), actions.MAX_URI_LENGTH)
    return flex.image(url, aspectRatio="20:13")


def hero(spot: Spot, words: Words) -> Component:
    if not spot.picture or not (picture := picture_of(spot)):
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


def directions_button(spot: Spot, start: Place | None, words: Words) -> Component | None:
    """A walk opens the map at once. A ride gets the directions card, with a name for a taxi."""
    action = actions.link(words("Directions"), spot.directions(start))
    # Taps are stored, and Google forbids storing its names and positions.
    if spot.name and not spot.google_id and not walk_from(start, spot.point):
        action = say.directions_tap(spot, words) or action
    return flex.button(action, "primary")
