"""The operator's recommended places, as cards that come before the rest."""

from domain.categories import Category
from domain.place import Place
from language.folding import fold
from places.gazetteer import SAME_POINT_KM
from tools.context import ToolContext
from tools.facts.recommendations import Recommendations
from tools.spots.kinds import kind_of_name
from tools.spots.spot import Spot, SpotQuery
from tools.spots.wording import near_operator

# Leaves room for what the search itself found.
MOST_RECOMMENDED = 3
_SEARCHED_BY_NAME: tuple[Category, ...] = ("food", "cafe", "sights")
_SAME_PLACE_KM = 0.3


def is_operators(context: ToolContext, place: Place) -> bool:
    """Whether the place is the operator's own, standing in for a pin that the chat has not sent."""
    operator = context.chat.default_place
    is_there = operator is not None and operator.distance_km(place) <= SAME_POINT_KM
    return is_there and not context.chat.preferences.pin


def has_explained_here(context: ToolContext) -> bool:
    """Whether a recent answer has said that "here" is taken to be the operator's place."""
    own = context.chat.default_place
    note = near_operator(own, context.words) if own else None
    return any(note and note in turn.answer for turn in context.chat.turns)


def recommended(context: ToolContext, place: Place, wanted: SpotQuery) -> list[Spot]:
    """Return those that fit the search. A query must be in the name or the note."""
    categories = (wanted.category,) if wanted.category else _SEARCHED_BY_NAME
    spots = [
        Spot(
            each.name,
            each.point,
            kind=kind_of_name(each.name) if category == "sights" else None,
            description=each.note,
            article_url=each.url,
            is_recommended=True,
        )
        for category in categories
        for each in context.providers[Recommendations].near(place, category)
    ]
    return [spot for spot in spots if wanted.allows(spot, place) and _answers(spot, wanted)]


def recommended_first(ours: list[Spot], found: list[Spot]) -> list[Spot]:
    first = ours[:MOST_RECOMMENDED]
    others = [spot for spot in found if not any(_is_same(spot, each) for each in ours)]
    return first + others + ours[len(first) :]


def _answers(spot: Spot, wanted: SpotQuery) -> bool:
    text = fold(f"{spot.name} {spot.description}")
    is_named = any(fold(term) in text for term in wanted.terms)
    return not wanted.terms or is_named or spot.kind in wanted.kinds


def _is_same(spot: Spot, ours: Spot) -> bool:
    one, other = fold(spot.name), fold(ours.name)
    is_close = spot.point.distance_km(ours.point) <= _SAME_PLACE_KM
    return is_close and bool(one) and (one in other or other in one)
