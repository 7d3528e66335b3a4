"""What a name means to a chat that has said nothing else. Expected places are model-labelled."""

import csv
import random

import pytest

from domain.language import LANGUAGES
from domain.results import AmbiguousPlace, ToolError, UnknownPlace
from scripts.place_tables import read_rows

TITLES = {
    "zh-TW": {
        "臺北市": "台灣・台北",
        "台東": "台灣・台東",
        "板橋": "台灣新北市・板橋",
        "基隆信義區": "台灣基隆市・信義區",
        "雲林": "台灣・雲林縣（斗六市）",
        "大阪難波": "日本大阪府・難波",
        "荷蘭羊角村": "荷蘭・羊角村",
        "日本, 大阪": "日本・大阪",
        "美國村": "日本沖繩・美國村",
        "美國": "美國（華盛頓）",
        "關西": "日本・關西（大阪）",
        "關西 (Guanxi, TW)": "台灣新竹縣・關西鎮",
        "大版 (Osaka, JP)": "日本・大阪",
        "松山（日本）": "日本愛媛縣・松山",
        "九份, 台北": "台灣新北市・九份",
        "佐世保": "日本長崎縣・佐世保",
        "Sasebo": "Sasebo（日本長崎縣）",
    },
    "zh-CN": {
        "北京市海淀区": "中国北京・海淀区",
        "悉尼": "澳大利亚新南威尔士州・悉尼",
        "中国台北": "台湾・台北",
    },
    "ja": {
        "ｿｳﾙ": "韓国・ソウル",
        "津": "三重県・津市",
        "堺": "大阪府・堺",
        "府中町": "広島県・府中町",
        "東京の府中": "東京都・府中",
        "山梨市": "山梨県・山梨市",
        "箱根町": "神奈川県・箱根",
        "軽井沢町": "長野県・軽井沢",
        "キョウト (Kyoto, JP)": "日本・京都",
        "品川": "東京都・品川",
        "成田国際空港": "千葉県・成田空港",
    },
    "th": {"จ.น่าน": "น่าน, ประเทศไทย", "เชียง ใหม่": "เชียงใหม่, ประเทศไทย"},
    "ru": {
        "в Москве": "Москва, Россия",
        "в Самаре": "Самара, Россия",
        "в Смоленске": "Смоленск, Россия",
        "в Энгельсе": "Энгельс, Россия",
        "г. Омск": "Омск, Россия",
        "в Риге": "Рига, Латвия",
        "на Пхукете": "Пхукет, Таиланд",
    },
    "en": {
        "osaka": "Osaka, Japan",
        "Boston, UK": "Boston, England, United Kingdom",
        "Portland (Maine)": "Portland, Maine, United States",
        "Springfield IL": "Springfield, Illinois, United States",
        "Seattle, WA 98101": "Seattle, Washington, United States",
        "Lyon, Rhône, France": "Lyon, France",
        "Tokyo Shinjuku": "Shinjuku, Tokyo, Japan",
        "KIX": "Kansai Airport, Osaka, Japan",
        "Nice, France": "Nice, France",
        "Positano, Italy": "Positano, Italy",
        "Cairo, Illinois": "Cairo, Illinois, United States",
        "Perth, TAS": "Perth, Tasmania, Australia",
        "Tak": "Tak, Thailand",
        "Singapore": "Singapore",
        "香港 (Hong Kong, CN)": "Hong Kong",
    },
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_names_resolve_and_are_shown_in_the_chats_language(kit, language):
    kit.change_chat(language=language)
    titles = {name: kit.context.places.resolve(name).title for name in TITLES[language]}
    assert titles == TITLES[language]


@pytest.mark.parametrize("language", LANGUAGES)
def test_real_namesakes_are_asked_about(kit, language):
    kit.change_chat(language=language)
    for name in ("松山", "府中", "日本橋", "環球", "Portland", "Springfield", "Georgia"):
        with pytest.raises(AmbiguousPlace) as asked:
            kit.context.places.resolve(name)
        candidates = asked.value.candidates
        assert len({place.area for place in candidates}) == len(candidates) > 1
        assert (
            tuple(kit.context.places.resolve(each.reference) for each in candidates) == candidates
        )


@pytest.mark.parametrize(
    "name",
    ["Xyzzyville", "Paris, Germany", "台北 (Taipei, JP)", "韓國村", "airport", "()", "x" * 999],
)
def test_no_place_is_guessed(kit, name):
    with pytest.raises(UnknownPlace):
        kit.context.places.resolve(name)


def test_an_area_that_nothing_bears_out_is_asked_about(kit):
    with pytest.raises(AmbiguousPlace, match="Paris, France"):
        kit.context.places.resolve("Paris, Narnia")


def test_references_come_back_to_the_same_place(kit):
    chance = random.Random(1)
    for row in chance.sample(read_rows(), 300):
        kit.change_chat(language=chance.choice(LANGUAGES))
        places = kit.context.places
        place = places.resolve(f"{row.english}, {row.division or row.country_code}")
        assert place.country_code == row.country_code
        assert places.resolve(place.reference) == place


def test_jumbled_text_gives_a_place_or_a_clear_error(kit):
    chance = random.Random(3)
    pieces = [*",()@#.-、市区的 ", "大阪", "JP", "in ", "ปาย", "\ud800", "\x00", "91", "в ", "\t"]
    outcomes = set()
    for _ in range(200):
        try:
            outcomes.add(type(kit.context.places.resolve("".join(chance.choices(pieces, k=5)))))
        except ToolError as error:
            outcomes.add(type(error))
    assert len(outcomes) > 1


def test_the_known_traps(kit, contract_data):
    kit.change_chat(language="zh-TW")
    with (contract_data / "cases/places.tsv").open(encoding="utf-8") as file:
        cases = list(csv.DictReader(file, delimiter="\t"))
    for case in cases:
        if case["latitude"]:
            place = kit.context.places.resolve(case["name"])
            expected = float(case["latitude"]), float(case["longitude"])
            assert (place.latitude, place.longitude) == pytest.approx(expected, abs=0.3)
        else:
            with pytest.raises(AmbiguousPlace if "ambiguous" in case["trap"] else UnknownPlace):
                kit.context.places.resolve(case["name"])
