"""An English hint does not choose a small town that is written another way."""

import pytest

from domain.place import Point
from domain.results import AmbiguousPlace
from simulator.standins.photon import PhotonStandIn

IN_TOKYO = [
    ("神田 (Kanda, JP)", Point(35.6918, 139.7709)),
    ("青山 (Aoyama, JP)", Point(35.6721, 139.7186)),
    ("神田 (Kanda)", Point(35.6918, 139.7709)),
]


@pytest.mark.parametrize(("location", "point"), IN_TOKYO)
def test_the_written_name_is_looked_up_online(kit, standins, location, point):
    tags = {"name": location[:2], "osm_key": "place", "osm_value": "quarter", "countrycode": "JP"}
    standins[PhotonStandIn].known.append((point, tags))
    assert kit.context.places.resolve(location).distance_km(point) < 1


@pytest.mark.parametrize("is_down", [False, True])
@pytest.mark.parametrize("location", [location for location, _ in IN_TOKYO])
def test_if_it_is_not_found_the_user_is_asked(kit, standins, location, is_down):
    if is_down:
        standins[PhotonStandIn].replies("", 503)
    with pytest.raises(AmbiguousPlace):
        kit.context.places.resolve(location)


@pytest.mark.parametrize(
    "location", ["苅田 (Kanda, JP)", "小布施 (Obuse, JP)", "佛萊堡 (Freiburg, DE)"]
)
def test_a_name_that_agrees_or_is_only_a_transcription_needs_no_lookup(kit, standins, location):
    assert kit.context.places.resolve(location).kind == "city"
    assert not standins[PhotonStandIn].requests
