"""The descriptions are model-written, in the style of Wikidata's."""

import pytest

from language.han_scripts import in_script_of
from tools.spots.kinds import kind_of_sight, kinds_asked_for


@pytest.mark.parametrize(
    ("name", "description", "kind"),
    [
        ("Taipei 101", "skyscraper in Xinyi District, Taipei", "tower"),
        ("National Palace Museum", "national museum in Taipei, Taiwan", "museum"),
        ("National Palace Museum", "", "museum"),
        ("Osaka Castle Park", "building in Osaka", "park"),
        ("Kiyomizu-dera", "Buddhist temple in Kyoto City", "temple"),
        ("Fushimi Inari-taisha", "Shinto shrine near Inari Station", "temple"),
        ("Shilin Night Market", "night market in Taipei", "night_market"),
        ("Universal Studios Japan", "theme park in Osaka", "theme_park"),
        ("Hakone Open-Air Museum", "open-air art museum in Hakone", "open_air_museum"),
        ("Gion", "geisha district of Kyoto", "street"),
        ("Ashmolean", "university museum in Oxford", "museum"),
        ("Daan Forest Park", "city park in Taipei", "park"),
        ("Tōshō-gū", "Shrine and mausoleum", "temple"),
        ("Daan Park metro station", "metro station in Taipei", None),
        ("Daan Park Station", "", None),
        ("Menlo Park", "city in California", None),
        ("Tower Hamlets", "borough of London", None),
        ("Temple University", "public university in Philadelphia", None),
        ("Oriental Land", "theme park operator in Japan", None),
        ("Siege of Osaka Castle", "", None),
        ("Gion Matsuri", "shrine festival in Kyoto", None),
        ("Hsinchu Science Park", "science park in Taiwan", None),
        ("Expoland", "former amusement park in Suita", None),
        ("Mori Tower", "office skyscraper in Tokyo", None),
        ("Tokyo Stock Exchange", "stock market in Japan", None),
    ],
)
def test_only_sights_get_a_kind(name, description, kind):
    found = kind_of_sight(name, description)
    assert (found and found.name) == kind


@pytest.mark.parametrize(
    ("query", "kinds"),
    [
        ("ＭＵＳＥＵＭＳ ", {"museum", "science_museum"}),
        ("churches", {"church"}),
        ("親子", {"aquarium", "zoo", "theme_park", "science_museum"}),
        ("Osaka Castle", set()),
    ],
)
def test_kinds_in_a_query(query, kinds):
    assert {kind.name for kind in kinds_asked_for(query)} == kinds


@pytest.mark.parametrize(
    ("language", "written", "shown"),
    [
        ("zh-TW", "台北国立历史博物馆", "台北國立歷史博物館"),
        ("zh-TW", "八里天后宮", "八里天后宮"),
        ("zh-TW", "发现之旅 Café", "發現之旅 Café"),
        ("zh-CN", "國立故宮博物院", "国立故宫博物院"),
        ("ja", "国立科学博物館", "国立科学博物館"),
    ],
)
def test_chinese_labels_take_the_readers_script(language, written, shown):
    assert in_script_of(language, written) == shown
