"""The places that the operator recommends."""

from domain.categories import Category
from domain.place import Place, Point
from places.nearness import METRO_AREA_KM, SAME_TOWN_KM
from places.saved import NAMED_POINTS
from providers.base import Provider, Providers
from tools.facts.entries import Recommendation, StaffEntries

__all__ = ["Recommendation", "Recommendations"]

_WALK_KM = 3


class Recommendations(Provider):
    def near(self, place: Place, category: Category) -> list[Recommendation]:
        """Return the operator's places of this category within reach of `place`, nearest first."""
        reach = SAME_TOWN_KM if place.kind in ("city", "region") else _WALK_KM
        if category == "sights":  # People cross a city for a sight, but not for a pharmacy.
            reach = METRO_AREA_KM
        entries = self.providers[StaffEntries].current().values()
        found = (
            each
            for entry in entries
            if (each := entry.recommendation)
            and each.category == category
            and place.distance_km(each.point) <= reach
        )
        return sorted(found, key=lambda each: place.distance_km(each.point))


def _points(providers: Providers) -> dict[str, Point]:
    entries = providers[StaffEntries].current().values()
    return {each.name: each.point for entry in entries if (each := entry.recommendation)}


NAMED_POINTS.append(_points)
