import random
from urllib.parse import parse_qs, unquote, urlsplit

from domain.place import Point
from places.map_links import directions_link, place_link, route_link, search_link

NAMBA = Point(34.667, 135.5)


def query(link):
    return {name: value for name, [value] in parse_qs(urlsplit(link).query).items()}


def test_a_search_keeps_its_words_as_text():
    assert query(search_link("fish & chips #1")) == {"api": "1", "query": "fish & chips #1"}
    path = urlsplit(search_link("拉麵/@1,2?", NAMBA)).path.split("/")
    assert [unquote(part) for part in path[3:]] == ["拉麵/@1,2?", "@34.66700,135.50000,15z"]


def test_directions_start_from_the_phone():
    assert query(directions_link(NAMBA, "walking", "ChIJ1")) == {
        "api": "1",
        "destination": "34.66700,135.50000",
        "destination_place_id": "ChIJ1",
        "travelmode": "walking",
    }


def test_a_route_keeps_its_order_and_never_asks_for_transit_through_stops():
    route = query(route_link([Point(n, -n) for n in range(1, 5)], "transit"))
    assert (route["origin"], route["destination"]) == ("1.00000,-1.00000", "4.00000,-4.00000")
    assert route["waypoints"] == "2.00000,-2.00000|3.00000,-3.00000"
    assert "travelmode" not in route
    assert route_link([NAMBA]) == directions_link(NAMBA)


def test_every_link_fits_line():
    chance = random.Random(1)
    far = Point(-89.123456, -179.123456)
    for _ in range(200):
        text = "".join(chance.choices("a 寺ก😀%\ud800", k=chance.randrange(600)))
        google_id = "x" * chance.randrange(2000)
        links = (
            search_link(text),
            search_link(text, far),
            place_link(google_id),
            directions_link(far, "transit", google_id),
            route_link([far] * chance.randint(1, 40)),
        )
        assert all(link.isascii() and len(link) <= 1000 for link in links)
