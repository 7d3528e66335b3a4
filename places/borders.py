"""Finds the countries whose borders are too close to a point to be sure which side it is on."""

from itertools import product

from domain.place import Place
from places.gazetteer import Gazetteer
from places.labels import ALERT_COUNTRIES, NAMING_KM, SURE_ZONE_KM

BORDER_MARGIN_KM = 2


def countries_across_border(gazetteer: Gazetteer, place: Place) -> list[str]:
    """Return the other countries that the place may be in, nearest first."""
    if place.country_code in ALERT_COUNTRIES:  # Islands, with no border to cross.
        return []
    towns = gazetteer.around(place, NAMING_KM)
    foreign = [town for town in towns if town.country_code != place.country_code]
    if not foreign:
        return []
    import tzfpy  # Its map is large, and most points never need it.

    # The map of time zones shows most borders. Where one zone spans both sides, towns must do.
    west, south, east, north = place.box(BORDER_MARGIN_KM)
    around = product((west, place.longitude, east), (south, place.latitude, north))
    zones = {tzfpy.get_tz(*point) for point in around} - {place.timezone}
    reach_km = place.distance_km(towns[0]) + SURE_ZONE_KM
    close = (t for t in foreign if t.timezone in zones or place.distance_km(t) <= reach_km)
    return list(dict.fromkeys(town.country_code for town in close))
