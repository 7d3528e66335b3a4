"""Travel advice, and one venue's hours and prices, quoted from Wikivoyage."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from domain.place import Place
from domain.results import LocationNeeded, NothingFound, Unavailable, UnknownPlace
from places.airports import city_served
from places.gazetteer import Gazetteer
from places.labels import PlaceNamer
from tools.context import PlaceName, ToolContext
from tools.guide.excerpts import MAX_BYTES, Topic, chapters_of, excerpts, mentions, query_terms
from tools.guide.results import GuideAdvice
from tools.spots.recommended import MOST_RECOMMENDED, recommended
from tools.spots.results import SpotDetails
from tools.spots.shown import card_number, shown_spot
from tools.spots.sources.rankings import by_fame
from tools.spots.spot import SpotQuery, is_exact
from tools.spots.venue import asks_what_is_around, details, named_venue, venue_at
from tools.spots.wikivoyage.finder import GuideFinder
from tools.spots.wikivoyage.pages import GuidePage, Listing, search_url
from tools.tool import tool

LISTING_CARDS = 4
_CITY_WIDE: tuple[Topic, ...] = ("airport", "get_around", "safety")


# With this subject, "what to eat" is not led by a guessed list of restaurants.
@tool(has_outside_text=True, subject="find_places")
def get_travel_guide(
    context: ToolContext,
    location: PlaceName,
    topic: Topic | None = None,
    query: Annotated[str, Field(max_length=100)] = "",
) -> GuideAdvice | SpotDetails:
    """Local advice, or hours and prices of the venue in `location`. `query`: English keywords."""
    may_be_venue = topic in (None, "venue", "see")
    if may_be_venue and (number := card_number(location)) is not None:
        return details(context, shown_spot(context, number), "", number)
    try:
        place = context.places.resolve(location)
    except UnknownPlace:
        if may_be_venue and (venue := _venue_in_last_town(context, location)):
            return venue
        raise
    asked = SpotQuery(None, query)
    may_name_venue = may_be_venue and not asked.is_browsing
    if may_name_venue and (venue := named_venue(context, asked.terms, place, "")):
        return venue
    if topic == "venue" and not is_exact(place) and query:
        raise NothingFound(asked.map_link(place))
    is_about_it = topic is None or (
        topic == "see" and context.question and not asks_what_is_around(context)
    )
    if (place.kind == "landmark" and is_about_it) or (topic == "venue" and is_exact(place)):
        return venue_at(context, place)
    if place.kind == "airport" and topic in (None, "get_in", "get_around"):
        topic = "airport"
    advice = _advice(context, place, None if topic == "venue" else topic, query)
    if topic not in ("eat", "see"):
        return advice
    ours = recommended(context, place, SpotQuery("food" if topic == "eat" else "sights", query))
    return replace(advice, recommended=tuple(ours[:MOST_RECOMMENDED]))


def _venue_in_last_town(context: ToolContext, location: str) -> SpotDetails | None:
    """Look for a name that no map knows among the listings of the last town, then the trip's."""
    written, _, hint = location.partition("(")
    towns = []
    for word in ("there", "trip"):
        with suppress(LocationNeeded):
            towns.append(context.places.resolve(word))
    names = [written, written.partition(",")[0], hint.partition(",")[0]]
    found = (named_venue(context, names, town, "") for town in dict.fromkeys(towns))
    return next(filter(None, found), None)


def _advice(context: ToolContext, place: Place, topic: Topic | None, query: str) -> GuideAdvice:
    finder = GuideFinder(context.providers, context.chat.language, context.deadline)
    link = search_url(finder.names(place)[0])
    first = None
    try:
        for page in _pages(context, finder, place, topic):
            advice = _read(finder, page, place, topic, query)
            if advice and not advice.misses_query:
                return advice
            first = first or advice
    except Unavailable as error:
        if not first:
            raise Unavailable(error.service, error.reason, link) from None
    if not first:
        raise NothingFound(link)
    return first


def _pages(
    context: ToolContext, finder: GuideFinder, place: Place, topic: Topic | None
) -> Iterator[GuidePage]:
    """Yield the pages to try, each in the chat's edition before the English."""

    def originals() -> Iterator[GuidePage | None]:
        if place.kind == "airport" and topic == "airport":
            yield finder.named_page(place)
            city = _city_served(context, place)
            yield finder.page_for(city) if city else None
        elif page := finder.page_for(place):
            if "/" not in page.title or topic not in _CITY_WIDE:
                yield page
            if "/" in page.title:
                yield finder.city_of(page)

    for original in filter(None, originals()):
        yield from filter(None, (finder.translation(original), original))


def _city_served(context: ToolContext, airport: Place) -> Place | None:
    gazetteer = context.providers[Gazetteer]
    city = city_served(gazetteer, airport)
    return PlaceNamer(gazetteer, context.chat.language).of_entry(city) if city else None


def _read(
    finder: GuideFinder, page: GuidePage, place: Place, topic: Topic | None, query: str
) -> GuideAdvice | None:
    terms = query_terms(query)
    listings = _listings(finder, page, place, topic, terms)
    paragraphs = excerpts(page, topic, query, MAX_BYTES * 2 // 3 if listings else MAX_BYTES)
    texts = [*(f"{each.heading} {each.text}" for each in paragraphs), *map(_text, listings)]
    if not texts:
        return None
    misses_query = bool(terms) and not mentions(" ".join(texts), terms)
    missing = tuple(term for term in terms if not mentions(" ".join(texts), [term]))
    return GuideAdvice(
        place, topic, page, tuple(paragraphs), tuple(listings), misses_query, missing
    )


def _listings(
    finder: GuideFinder, page: GuidePage, place: Place, topic: Topic | None, terms: list[str]
) -> list[Listing]:
    if topic not in ("eat", "see", "buy"):
        return []
    listings = list(page.listings)
    with suppress(Unavailable):  # A split city's own page still has its advice.
        listings = finder.listings(page)
    fitting = [each for each in listings if each.point and each.chapter in chapters_of(topic)]
    fitting = [each for each in fitting if not terms or mentions(_text(each), terms)]
    if is_exact(place):
        fitting.sort(key=lambda each: place.distance_km(each.point or place))
        return fitting[:LISTING_CARDS]
    return by_fame(fitting, page)[:LISTING_CARDS]


def _text(listing: Listing) -> str:
    return " ".join((listing.name, *listing.other_names, listing.about))
