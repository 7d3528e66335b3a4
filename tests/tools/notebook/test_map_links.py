import random
from urllib.parse import quote

import pytest

from domain.place import Point
from domain.results import Unavailable
from places.link_reading import MapLink, parse_map_link, short_link
from tools.notebook.map_links import find_map_link
from tools.notebook.pasted import shared_link
from tools.notebook.short_links import MAX_HOPS, ShortLinks
from views.view import present

MAPS = "https://www.google.com/maps"
CASTLE = f"{MAPS}/place/Osaka+Castle/@34.6,135.4,12z/data=!4m6!3m5!8m2!3d34.6873!4d135.5259"
SHORT = "https://maps.app.goo.gl/Ab12Cd"
PIN = Point(34.6873, 135.5259)


@pytest.mark.parametrize(
    ("url", "point", "name"),
    [
        (CASTLE, PIN, "Osaka Castle"),
        (CASTLE.replace("Osaka+Castle", quote("大阪城")).replace(".com", ".co.jp"), PIN, "大阪城"),
        (f"{MAPS}/place/Osaka+Castle/@34.6,135.4,12z", None, "Osaka Castle"),
        (f"{MAPS}/@34.6873,135.5259,15z", None, ""),
        (f"{MAPS}/place/34.6873,135.5259", PIN, ""),
        (f"{MAPS}/search/?api=1&query=34.6873%2C135.5259", PIN, ""),
        (f"{MAPS}/search/?api=1&query=place_id:ChIJ", None, ""),
        (f"{MAPS}/dir/?api=1&origin=1,2&destination=34.6873,135.5259", PIN, ""),
        (f"{MAPS}/dir/A/B/@1,2,3z/data=!1d135.5!2d34.7!1m5!1d135.5259!2d34.6873", PIN, "B"),
        (f"{MAPS}/dir/A/B/@1,2,3z/data=!1d135.5!2d34.7!1m0", None, "B"),
        ("https://maps.google.com/?q=loc:34.6873,135.5259+(Gate)", PIN, "Gate"),
        ("https://maps.google.com/?q=Ichiran&ll=34.6873,135.5259", None, "Ichiran"),
        ("https://maps.google.com/?q=134.6873,135.5259", None, ""),
        ("https://maps.apple.com/?ll=34.6873,135.5259&q=Castle", PIN, "Castle"),
        ("https://maps.apple.com/place?coordinate=34.6873%2C135.5259&name=Castle", PIN, "Castle"),
        ("https://maps.apple.com/?q=Castle&sll=34.6873,135.5259", None, "Castle"),
        ("https://map.naver.com/?lat=34.6873&lng=135.5259&title=%EC%84%B1", PIN, "성"),
        ("https://map.naver.com/?lat=nan&lng=inf", None, ""),
        ("https://map.naver.com/p/entry/place/11571707", None, ""),
        ("https://map.kakao.com/link/map/Castle,34.6873,135.5259", PIN, "Castle"),
        ("https://example.com/maps/place/A/data=!3d34.6873!4d135.5259", None, ""),
    ],
)
def test_a_pin_is_told_from_the_middle_of_the_map(url, point, name):
    link = parse_map_link(url)
    assert (link.point, link.name) == (point, name)


def test_a_phone_share_gives_a_name_and_an_address():
    link = parse_map_link("https://maps.google.com/?q=Ichiran,+7-18+Soemoncho,+Osaka&ftid=0x1:0x2")
    assert link == MapLink(None, "Ichiran", "7-18 Soemoncho, Osaka")


@pytest.mark.parametrize(
    ("text", "link"),
    [
        (f"look ({SHORT}).", SHORT),
        (f"這家{SHORT}好吃嗎", SHORT),
        (f"{CASTLE}怎麼去？", CASTLE),
        ("ｈｔｔｐｓ：／／maps.app.goo.gl/Ab12Cd\r\n", SHORT),
        ("maps.app.goo.gl/Ab12Cd", SHORT),
        ("https://goo.gl/Ab12Cd", None),
        ("https://www.google.com/search?q=maps", None),
        ("https://maps.app.goo.gl.example.com/Ab12Cd", None),
        ("https://example.com/maps.app.goo.gl/Ab12Cd", None),
        ("https://notnaver.me/Ab12Cd", None),
        (f"{MAPS}/place/{'a' * 2000}", None),
    ],
)
def test_only_map_links_are_found(text, link):
    assert find_map_link(text) == link


@pytest.mark.parametrize(
    "url",
    [
        "https://maps.app.goo.gl:8443/a",
        "https://me@maps.app.goo.gl/a",
        "https://maps.app.goo.gl@example.com/a",
        "https://goo.gl/maps/../a",
        "https://goo.gl/maps/..",
        "https://kko.to/a%2Fb",
        "ftp://kko.to/a",
    ],
)
def test_an_odd_address_is_not_a_short_link(url):
    assert short_link(url) is None


@pytest.mark.parametrize(
    "words",
    [
        "",
        "Osaka Castle",
        "look at this!",
        "這家",
        "ここ",
        "ร้านนี้",
        "вот это место",
        "[네이버 지도]\n경복궁",
    ],
)
def test_a_link_with_a_name_or_a_few_words_needs_no_model(words):
    assert shared_link(f"{words}\n{SHORT}")["url"] == SHORT


@pytest.mark.parametrize(
    "words",
    [
        "how far is this",
        "good for kids?",
        "this is our hotel",
        "weather",
        "Dad collapsed here",
        "папе плохо",
        "這裡怎麼去",
        "帮我记下",
        "爸爸昏倒了",
        "ここまでの行き方",
        "ไปยังไง",
        "как добраться",
        "여기 어떻게 가요",
        "we were thinking about going there late on Friday after dinner",
        "https://naver.me/other",
    ],
)
def test_a_link_in_a_question_is_left_to_the_model(words):
    assert shared_link(f"{words} {SHORT}") is None


def test_an_apps_own_lines_give_the_name_and_address():
    shared = shared_link("[카카오맵] 경복궁\r\n서울 종로구 사직로 161\r\nhttps://kko.to/Ab12")
    assert (shared["name"], shared["address"]) == ("경복궁", "서울 종로구 사직로 161")


def test_a_damaged_link_never_raises_or_leaves_the_globe():
    rng = random.Random(7)
    for _ in range(1500):
        letters = list(rng.choice([CASTLE, SHORT, "https://maps.apple.com/?ll=34.6,135.5&q=A"]))
        for _ in range(rng.randrange(1, 5)):
            letters.insert(rng.randrange(len(letters)), rng.choice("[]%@/?#&=,!-9 \n字℀"))
        shared_link(text := "".join(letters))
        point = parse_map_link(find_map_link(text) or text).point or PIN
        assert abs(point.latitude) <= 90
        assert abs(point.longitude) <= 180


def read(kit, url):
    return kit.context.providers[ShortLinks].read(url, kit.context.deadline)


@pytest.mark.parametrize(
    "target",
    [
        CASTLE,
        f"https://consent.google.com/m?continue={quote(CASTLE, safe='')}",
        f"https://maps.app.goo.gl/?link={quote(CASTLE, safe='')}",
    ],
)
def test_only_the_short_link_itself_is_requested(kit, short_links, target):
    short_links.targets["maps.app.goo.gl/Ab12Cd"] = target
    assert read(kit, f"{SHORT}?g_st=il").point == PIN
    assert [(each.path, each.query) for each in short_links.requests] == [
        ("/maps.app.goo.gl/Ab12Cd", {})
    ]


def test_a_redirect_to_an_unlisted_host_is_not_followed(kit, short_links):
    short_links.targets["naver.me/a"] = short_links.url.format(host="elsewhere") + "/b"
    assert read(kit, "https://naver.me/a") == MapLink()
    assert len(short_links.requests) == 1


def test_a_loop_ends_and_a_dead_link_fails(kit, short_links):
    short_links.targets["kko.to/a"] = "https://kko.to/a"
    assert read(kit, "https://kko.to/a") == MapLink()
    assert len(short_links.requests) == MAX_HOPS
    with pytest.raises(Unavailable):
        read(kit, "https://kko.to/gone")


@pytest.mark.parametrize(
    ("path", "view"),
    [
        ("/@34.6873,135.5259,17.5z?entry=ttu", "close"),
        ("/@34.6873,135.5259,850m/data=!3m1!1e3", "close"),
        ("/@34.6873,135.5259,3a,75y,90t/data=!3m6", "close"),
        ("/place//@34.6873,135.5259,16z", "close"),
        ("/@34.6873,135.5259,11z", "wide"),
        ("/@34.6873,135.5259,25000m", "wide"),
        ("/@34.6873,135.5259", "wide"),
        ("/@134.6873,135.5259,15z", None),
        ("/place/Osaka+Castle/@34.6,135.4,17z", None),
        ("/search/ramen/@34.6,135.4,17z", None),
        ("/@34.6,135.4,17z/data=!3d34.6873!4d135.5259", None),
    ],
)
def test_a_link_with_only_a_centre_is_a_view(path, view):
    assert parse_map_link(MAPS + path).view == view


@pytest.mark.parametrize("zoom", ["17z", "11z"])
def test_a_view_is_located_at_its_centre_and_says_so(kit, zoom):
    link = kit.run("read_map_link", url=f"{MAPS}/@34.6873,135.5259,{zoom}")
    assert link.place.distance_km(PIN) == 0
    assert "centre of its map" in present(link, kit.context.words).notice
    assert "centre" in link.facts()["position"]


@pytest.mark.parametrize(
    ("zoom", "notice"), [("17z", "centre of its map"), ("11z", "could not find it")]
)
def test_only_a_close_view_locates_a_hotel(kit, zoom, notice):
    url = f"{MAPS}/@34.6873,135.5259,{zoom}"
    page = kit.run("manage_notebook", action="save", kind="hotel", title="Xqzzyv", location=url)
    assert bool(page.entries[0].place) is (zoom == "17z")
    assert notice in present(page, kit.context.words).notice
