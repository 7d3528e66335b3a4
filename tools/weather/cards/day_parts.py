"""The pieces of a card about one day or the next hours."""

from collections.abc import Sequence

from domain.place import Place
from tools.weather.cards import lead
from tools.weather.cards import wording as say
from tools.weather.cards.parts import RAIN_BLUE, cell, hour_icon, sky_colour
from tools.weather.forecast import Hour, Sky
from tools.weather.outlook import Outlook
from tools.weather.results import About
from views import flex
from views.flex import Component
from views.wording import Words

_NIGHT = "#26355D"
# The answer to each of these says all that the caution with its symbol would.
_ANSWERED_CAUTIONS = ("wind", "clothes", "uv")


def head(
    place: Place, when: str, sky: Sky | None, figure: str, detail: str, is_light: bool = True
) -> Component:
    """Build a banner in the colour of the sky, with one large figure."""
    main = flex.row(
        cell(say.icon(sky, is_light), "3xl", flex=0),
        cell(figure, "3xl", flex.WHITE, weight="bold", adjustMode="shrink-to-fit"),
        spacing="lg",
        margin="md",
        alignItems="center",
    )
    colour = sky_colour(sky) if is_light else _NIGHT
    return flex.banner(place.title, when, main, flex.text(detail, color=flex.WHITE), color=colour)


def advice(
    outlook: Outlook, about: About | None, said: Sequence[str], words: Words
) -> list[Component]:
    """Build the opening panels, then the best hours and any cautions that `said` leaves out."""
    notes = [
        (symbol, note)
        for symbol, note in say.cautions(outlook, words)
        if not (about in _ANSWERED_CAUTIONS and symbol == lead.SYMBOLS[about])
    ]
    if outlook.best_hours:
        notes.insert(0, ("🚶", words("Best outdoors: {hours}", hours=outlook.best_hours.clock())))
    return [
        *lead.panels([outlook], about, said, words),
        *(
            flex.row(cell(symbol, flex=0), flex.text(note, "xs"), spacing="md", margin="md")
            for symbol, note in notes
        ),
    ]


def figures(*entries: tuple[str, str]) -> Component:
    """Lay out labelled figures two to a row, leaving out unknown ones."""
    tiles = [
        flex.column(flex.caption(label), flex.text(value, weight="bold"), flex=1)
        for label, value in entries
        if value != say.UNKNOWN
    ]
    tiles += [flex.column(flex=1)] * (len(tiles) % 2)
    rows = (flex.row(*tiles[at : at + 2], spacing="md") for at in range(0, len(tiles), 2))
    return flex.column(*rows, spacing="md", margin="lg")


def sun_figure(outlook: Outlook, words: Words) -> tuple[str, str]:
    sun = outlook.daylight
    times = " / ".join(words.time(at) if at else say.UNKNOWN for at in (sun.sunrise, sun.sunset))
    if not (sun.sunrise or sun.sunset):
        times = words("Midnight sun") if sun.is_light_at_noon else words("Polar night")
    return words("Sunrise and sunset"), times


def chance_if_wet(hour: Hour) -> str:
    return say.percent(hour.rain_chance) if hour.is_wet and hour.rain_chance else ""


def hour_strip(outlook: Outlook, hours: Sequence[Hour], words: Words) -> Component | None:
    """Lay out hours side by side, or return None if there are fewer than two."""
    is_any_wet = any(map(chance_if_wet, hours))
    columns = [
        flex.column(
            cell(words.time(hour.start), "xxs", flex.MUTED, align="center"),
            cell(hour_icon(hour, outlook.place), "md", align="center"),
            cell(say.temperature(hour.temperature, words), weight="bold", align="center"),
            cell(chance_if_wet(hour), "xxs", RAIN_BLUE, align="center") if is_any_wet else None,
            spacing="xs",
        )
        for hour in hours
    ]
    return flex.row(*columns, margin="lg") if len(columns) > 1 else None
