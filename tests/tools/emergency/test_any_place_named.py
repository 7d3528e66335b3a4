"""A place or a service counts however the sentence is built. All messages are model-written."""

import random

import pytest
from babel import Locale

from domain.chat import Preferences
from domain.language import LANGUAGES
from domain.place import Point
from tests.support.nonsense import nonsense
from tools.emergency.numbers import NUMBERS

OSAKA = (34.67, 135.5)
SHAPES = {
    "zh-TW": ("{}的兒子昏倒了", "救命 女兒去{}玩出事", "{}那邊的阿嬤叫不醒", "爸爸沒呼吸 {}"),
    "zh-CN": ("{}的儿子晕倒了", "救命 女儿去{}玩出事", "{}那边的奶奶叫不醒", "爸爸没呼吸 {}"),
    "ja": ("{}の息子が意識ない", "{}へ行った娘が倒れた", "{}から電話 父が倒れた", "助けて {}"),
    "th": ("ลูกอยู่{}หายใจไม่ออก", "แม่ไปเที่ยว{}แล้วหมดสติ", "พ่อโทรจาก{} เจ็บหน้าอก", "{} ช่วยด้วย"),
    "en": ("son visiting {} collapsed", "{}: dad collapsed", "mum rang from {} choking", "SOS {}"),
    "ru": ("сын не дышит, {}", "{} - папа без сознания", "спасите дочь ({})", "пожар {} срочно"),
}
CITIES = {
    "GB": ("倫敦", "伦敦", "ロンドン", "ลอนดอน", "London", "Лондон"),
    "FR": ("巴黎", "巴黎", "パリ", "ปารีส", "Paris", "Париж"),
    "US": ("紐約", "纽约", "ニューヨーク", "นิวยอร์ก", "New York", "Нью-Йорк"),
    "KR": ("首爾", "首尔", "ソウル", "โซล", "Seoul", "Сеул"),
    "DE": ("柏林", "柏林", "ベルリン", "เบอร์ลิน", "Berlin", "Берлин"),
    "AU": ("雪梨", "悉尼", "シドニー", "ซิดนีย์", "Sydney", "Сидней"),
}


@pytest.fixture
def in_osaka(kit):
    kit.change_chat(preferences=Preferences(pin=kit.context.places.at(Point(*OSAKA))))

    def cry(text):
        kit.question = text
        return kit.run("show_emergency")

    return cry


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_country_or_big_city_follows_the_users_own_number(in_osaka, language):
    chance = random.Random(language)
    territories = Locale.parse(language, sep="-").territories
    names = [(code, territories[code]) for code in NUMBERS if code != "JP"]
    names += [(code, each[LANGUAGES.index(language)]) for code, each in CITIES.items()]
    for country, name in names:
        for shape in chance.sample(SHAPES[language], 2):
            text = f"{shape.format(name)}, {nonsense(chance, language, 3)}"
            result = in_osaka(text)
            assert result.country == "JP", text
            assert country in result.elsewhere, text


@pytest.mark.parametrize(
    ("text", "country"),
    [
        ("ลูกอยู่เยอรมันหายใจไม่ออก เรียกรถพยาบาลเบอร์ไหน", "DE"),
        ("ロンドンの息子が意識ないって 救急車は何番", "GB"),
        ("сын уехал в Штаты, не дышит", "US"),
        ("дочь в ЮАР без сознания", "ZA"),
        ("dad collapsed back in the States", "US"),
        ("豪州の娘が倒れた", "AU"),
        ("my son is in Bali and got stabbed", "ID"),
    ],
)
def test_an_everyday_name_stands_for_one_country(in_osaka, text, country):
    assert in_osaka(text).elsewhere == (country,)


@pytest.mark.parametrize(
    "text",
    [
        *("我爸在南京東路昏倒了", "吃北京烤鴨噎到", "韓国人の友達が倒れた", "台灣護照不見了"),
        *("Paris Baguette is on fire", "choking on turkey", "คนเยอรมันหมดสติ", "พ่อไม่หายใจเลย"),
        *("サイゴン食堂から煙が出てる", "ソウル純豆腐って店が火事", "上海小籠包隔壁失火了"),
        *("пожар в ресторане Прага", "เรียกรถพยาบาลมาเลย", "I'm in shock, he collapsed"),
    ],
)
def test_a_street_shop_dish_or_nationality_gets_no_line(in_osaka, text):
    assert in_osaka(text).elsewhere == ()


def test_a_small_town_that_they_are_in_leads_over_an_earlier_topic(chat):
    chat.says("อากาศโตเกียว")
    assert "1669" in chat.says("รถชน อยู่สระบุรี มีคนเจ็บ").text.splitlines()[1]


@pytest.mark.parametrize("rest", ["need ambulance", "somewhere downtown"])
def test_saying_where_they_are_needs_no_list(chat, rest):
    seen = chat.says(f"my wife collapsed we're in Lisbon {rest}")
    assert seen.text.startswith("Call 112 now")
    assert "Japan" not in seen.text


@pytest.mark.parametrize("venue", ["Victoria station", "India palace", "China garden restaurant"])
def test_being_in_a_venue_does_not_move_the_user(in_osaka, venue):
    assert in_osaka(f"he collapsed, we're in {venue}").country == "JP"


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("горим!!! отель в дыму", "119"),
        ("no ambulance needed, just police. I'm in Osaka", "110"),
        ("потерял загранник", "110"),
        ("the weather is bad and the ambulance for our trip never turned up", "119"),
        ("we bought a ticket and now smoke pours out of the engine", "119"),
        ("ホテルの予約をした部屋の隣から煙", "119"),
        ("จองโรงแรมไว้แต่เจ้าของไม่ยอมคืนของ อยากคุยกับตำรวจ", "110"),
        ("訂的票有問題 對方很兇 想找警察過來處理一下", "110"),
    ],
)
def test_naming_a_service_or_smoke_gets_numbers_with_no_model(chat, text, number):
    chat.pins(*OSAKA)
    assert number in chat.says(text).text


@pytest.mark.parametrize(
    "text", ["any quakes near Hualien today", "大理最近有地震吗", "新潟に大雪警報出てますか"]
)
def test_an_alert_question_is_answered_with_no_model(chat, text):
    assert chat.says(text).cards


@pytest.mark.parametrize("text", ["скорая поездка в Токио, какая погода?", "can I smoke here"])
def test_a_word_in_another_sense_gets_no_card(chat, text):
    assert not chat.says(text).cards


def test_smoke_and_an_injury_call_for_both_services(chat):
    chat.pins(13.75, 100.5)
    seen = chat.says("help, smoke, he is hurt")
    assert "199" in seen.text
    assert "1669" in seen.text
