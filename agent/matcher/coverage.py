"""Checks a reading against the calls built for it: which words they leave unread, and where."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal

from agent.matcher.corrections import AMENDS, DENIALS
from agent.matcher.dish_names import STYLE
from agent.matcher.misspelt_days import resembles_day
from agent.matcher.names import AREAS, PLACE, POINTERS
from agent.matcher.reading import ABOUTS, DAY, SUN_EVENTS, UNKNOWN, Piece, Reading
from agent.matcher.search_words import query_meaning
from agent.matcher.searches import Search
from domain.dialogue import ToolCall
from language.folding import fold
from language.written_dates import DATES

Subject = Literal["weather", "time", "spots", "alerts", "follow_up"]

_ANYWHERE = {
    *(PLACE, *POINTERS, "beside", "located", "joiner", "filler", "grammar", "topic", "follow"),
    *("greeting", "thanks", "and", "asks", "nuance", "instead", "copula", AMENDS),
}
_PAST_DAYS = ("yesterday", "day_before", "days_ago", "last_week", "last_weekday", "weeks_ago")
_UNITS = {"celsius", "fahrenheit"}
_SERVED: dict[Subject, set[str]] = {
    "weather": {*ABOUTS, *_UNITS, "weather", "sky", "gear", "hourly", "ahead", "ongoing", "chance"}
    | {"what", "compare", "either", "between", "exact", *SUN_EVENTS},
    "time": {"time", "clock", "date", "what", "ahead", "either", "between", "compare"}
    | {"apart", "exact"},
    "spots": {"spots", "what", "where", "have", "need", "seek", "browsing", "premises"}
    | {"outlet", "eat", "vague", "venue", "diet", "drink", "listing", "anything", "verb"},
    "alerts": {"alerts", "storm", "have", "past", "coming"},
    "follow_up": _UNITS,
}


def subject_of(reading: Reading) -> Subject:
    if reading.has("alerts"):
        return "alerts"
    if reading.has("weather") or (reading.has("sky") and not reading.has("spots")):
        return "weather"
    return "spots" if reading.has("spots") else "time" if reading.has("time") else "follow_up"


def unread_pieces(reading: Reading, subject: Subject, calls: Sequence[ToolCall]) -> list[Piece]:
    """Return every piece of the message that the calls do not account for."""
    given = [pair for call in calls for pair in call.values.items()]
    served = _ANYWHERE | _SERVED[subject] | set(_served_this_time(reading, subject, given))
    is_dated = any(key in ("day", "time") for key, _ in given)
    is_later = is_dated and not reading.has_only_days("now", "today")

    run_together = _run_together(reading) if subject != "time" else []

    def is_read(piece: Piece) -> bool:
        if piece in run_together or piece.means(STYLE):
            return False
        if piece.means("zone") and subject != "time":
            return False
        if piece.means(DAY):
            is_now = piece.meanings == {DAY, "now"}
            return not is_later if is_now else is_dated or piece.meanings == {DAY, "today"}
        if piece.means(PLACE):
            return any(piece.text == value for _, value in given)
        # "Was" and "I" are mere talk, except where the calls serve them.
        return piece.meanings <= served or piece.means(*served.intersection(("past", "me")))

    return [piece for piece in reading.pieces if not is_read(piece)]


def _run_together(reading: Reading) -> list[Piece]:
    """Return touching names from two countries, which may be one place that we lack: 稻城亚丁."""
    if reading.has("compare", "either"):
        return []
    named = [place for place in reading.places if place.means(PLACE)]
    return [
        piece
        for first, second in pairwise(named)
        if first.country_code != second.country_code
        and not reading.written[first.end : second.start].strip()
        for piece in (first, second)
    ]


def _served_this_time(
    reading: Reading, subject: Subject, given: Sequence[tuple[str, object]]
) -> Iterator[str]:
    if any({"filler", "asks"} <= piece.meanings for piece in reading.pieces):
        yield "me"  # Thai puts the "me" of "tell me" last.
    if subject == "alerts" and reading.has("storm"):
        yield "ahead"
    if subject == "weather":
        yield from ("coming",) if reading.has("rain", "snow") else ()
        # "Do I need an umbrella?" asks about rain, and "is there an umbrella?" does not.
        yield "need" if reading.has("gear", "clothes") else "have"
        yield from ("me",) if reading.has("need") and reading.has("gear", "clothes") else ()
        yield from ("past",) if reading.has_day(*_PAST_DAYS) else ()
        yield from ("time", "when") if reading.has("sun") else ()
        yield from ("where",) if len(reading.locations) > 1 else ()
    if subject == "time" and reading.has("date") and reading.has_day(*DATES, *_PAST_DAYS):
        yield "past"
    if subject == "spots":
        search = Search(reading)
        yield from search.kinds[:1]
        yield from (query_meaning(str(value)) for key, value in given if key == "query")
        yield from ("open",) if ("open_now", True) in given else ()
        yield from ("me",) if reading.has("seek", "where", "what") else ()
        yield from ("indoor", "rain", "sky") if ("indoor", True) in given else ()
        yield from ("kids",) if ("query", "kids") in given else ()


def is_in_doubt(reading: Reading, subject: Subject) -> bool:
    """Return whether an unknown word may name or change the place or the day.

    It may when it touches one, looks like a day, or stands where a missing one would.
    """
    if subject != "time" and (_run_together(reading) or reading.has("zone")):
        return True
    if not reading.unknown:
        return False
    places = [place for place in reading.places if place.text != "there"]
    if not places or reading.has(*DENIALS):
        return True
    # With no day or only a country named, the word beside "weather" may be the day or the town.
    is_open = (subject == "weather" and not reading.days) or any(p.kind in AREAS for p in places)
    sensitive = (PLACE, DAY, *POINTERS, *((subject, "sky") if is_open else ()))
    return any(
        resembles_day(fold(piece.text))
        or (piece.position and reading.pieces[piece.position - 1].means("located"))
        or any(each.means(*sensitive) for each in _neighbours(reading, piece))
        for piece in reading.unknown
    )


def safe_offer(reading: Reading, subject: Subject, calls: Sequence[ToolCall]) -> ToolCall | None:
    """Return the call to offer as a button, unless an unknown word may change its place."""
    unknown = [
        piece for piece in reading.unknown if not is_day_like(piece) and not piece.means(STYLE)
    ]
    if reading.has(*DENIALS, "zone", "not_spots") or _run_together(reading):
        return None
    touched = {each for piece in unknown for each in _neighbours(reading, piece)}
    if not reading.names:  # The unknown word may be the place itself.
        is_doubted = any(each.means(subject, "sky", "located", *POINTERS) for each in touched)
        is_located = any(reading.pieces[p.position - 1].means("located") for p in unknown)
        return None if is_doubted or is_located else calls[0]
    places = [place for place in reading.places if place.means(PLACE) and place not in touched]
    if len(reading.names) > 1:  # One may be where they set out from, or a friend's name.
        places = [
            place
            for place in places
            if any(each.means(subject, "sky") for each in _neighbours(reading, place))
        ]
    fitting = [call for call in calls for p in places if call.values.get("location") == p.text]
    return fitting[0] if len(set(fitting)) == 1 else None


def is_day_like(piece: Piece) -> bool:
    return piece.means("elsewhen") or resembles_day(fold(piece.text))


def _neighbours(reading: Reading, piece: Piece) -> Iterator[Piece]:
    """Yield the piece on each side, looking past links such as "of" in "north of Tokyo"."""
    for side in (reading.pieces[: piece.position][::-1], reading.pieces[piece.position + 1 :]):
        solid = (each for each in side if not each.means("joiner", "located", *UNKNOWN))
        if neighbour := next(solid, None):
            yield neighbour
