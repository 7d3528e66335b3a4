"""Food, shops and services near a point, from OpenStreetMap. It has no ratings or hours."""

from collections.abc import Iterable
from functools import partial

from domain.categories import Category
from domain.clock import Deadline
from domain.place import Place, Point
from domain.results import Unavailable
from language.folding import fold
from providers.base import Provider
from providers.photon import Feature, Photon
from tools.spots.results import MatchedBy
from tools.spots.spot import Spot, SpotQuery

_TAGS: dict[Category | None, tuple[str, ...]] = {
    "food": ("amenity:restaurant", "amenity:fast_food", "amenity:food_court"),
    "cafe": ("amenity:cafe", "amenity:ice_cream", "shop:bakery"),
    "bar": ("amenity:bar", "amenity:pub"),
    "convenience_store": ("shop:convenience",),
    "supermarket": ("shop:supermarket",),
    "shopping": ("shop:mall", "shop:department_store", "shop:gift", "shop:variety_store"),
    "pharmacy": ("amenity:pharmacy", "shop:chemist"),
    "hospital": ("amenity:hospital", "amenity:clinic"),
    "atm": ("amenity:atm", "amenity:bank"),
    "toilet": ("amenity:toilets",),
    "lockers": ("amenity:luggage_locker", "amenity:locker", "amenity:left_luggage"),
    "station": ("railway:station", "railway:halt", "amenity:bus_station"),
    "lodging": ("tourism:hotel", "tourism:hostel", "tourism:guest_house"),
}
# A name is looked for among all shops, but never among streets and districts.
_TAGS_BY_NAME: dict[Category | None, tuple[str, ...]] = {
    "shopping": ("shop",),
    None: ("amenity", "shop", "tourism", "leisure", "historic"),
}
_WORTH_A_RIDE = (None, "hospital", "station", "lodging", "shopping")
_WALK_KM = 1.5
_RIDE_KM = 5.0
_MAX_TERMS = 2
# The map often holds one shop or station as a point and again as an outline.
_SAME_PLACE_KM = 0.08


class Amenities(Provider):
    def near(
        self, point: Place, wanted: SpotQuery, deadline: Deadline
    ) -> tuple[list[Spot], MatchedBy]:
        """Return spots nearest first, and how they match the query."""
        photon = self.providers[Photon]
        radius_km = _RIDE_KM if wanted.category in _WORTH_A_RIDE else _WALK_KM
        if wanted.max_walk_minutes:
            radius_km = round(min(wanted.reach_km, _RIDE_KM), 2)
        if tag := wanted.speciality and wanted.speciality.map_tag:
            tagged = photon.nearby(point, deadline, tags=(tag,), radius_km=radius_km)
            if spots := _nearest(tagged, point, radius_km):
                return spots, "kind"
        asked = wanted.terms_in(point.country_code)
        tags = _TAGS.get(wanted.category, ())
        name_tags = _TAGS_BY_NAME.get(wanted.category, tags)
        fetches = [
            partial(photon.search, term, deadline, near=point, tags=name_tags, radius_km=radius_km)
            for term in asked[:_MAX_TERMS]
        ]
        if tags:
            # Photon misses a word inside a Japanese or Chinese name, so these are read too.
            fetches.append(partial(photon.nearby, point, deadline, tags=tags, radius_km=radius_km))
        results = self.providers.gather(fetches, deadline)
        found = [[] if isinstance(each, Unavailable) else each for each in results]
        terms = [fold(term).split() for term in asked]
        named = [
            feature
            for features in found
            for feature in features
            if any(all(word in fold(feature.name) for word in term) for term in terms)
        ]
        if spots := _nearest(named, point, radius_km):
            return spots, "name"
        # After a failed search, "nothing matched" would be a guess.
        if failure := next((each for each in results if isinstance(each, Unavailable)), None):
            raise failure
        return _nearest(found[-1] if tags else (), point, radius_km), "none"


def _nearest(features: Iterable[Feature], point: Point, radius_km: float) -> list[Spot]:
    spots: list[Spot] = []
    for feature in sorted(features, key=lambda each: point.distance_km(each.point)):
        is_repeat = any(
            spot.name == feature.name and spot.point.distance_km(feature.point) < _SAME_PLACE_KM
            for spot in spots
        )
        if not is_repeat and point.distance_km(feature.point) <= radius_km:
            spots.append(
                Spot(feature.name, feature.point, "OpenStreetMap", address=feature.address)
            )
    return spots
