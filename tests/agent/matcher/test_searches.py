"""Searches for places: which are answered by code, and which only look like one."""

import random
from typing import get_args

import pytest

from agent.matcher.search_words import search_phrases
from domain.categories import Category
from language.folding import fold
from language.specialities import specialities
from tests.support.matching import OSAKA, SONGSHAN, now, spots, turn

NEAR_MISSES = {
    "en": """ramen but not near the station|no sushi near me please|order a pizza near me
        |pizza delivery in Osaka|book a sushi restaurant in Kyoto|cafes near my sister
        |ramen and a pharmacy near me|sushi near me and tomorrow's weather|Osaka station
        |how much is ramen in Tokyo|is the nearest restaurant good?|restaurants outside Kyoto
        |restaurants near the station|I am at a cafe in Osaka|where is the hotel|Ueno zoo
        |nearest pharmacy in Japanese|thanks for the Osaka restaurants|what is sushi in Japan
        |is there coffee here?|what's for dinner here|the nearest bank is closed|grocery list
        |Osaka shopping list|nearest Hong Kong restaurant|recommend some sushi|I love ramen
        |where can I park near here|find the bar|local food""",
    "zh-TW": """附近不要拉麵|幫我訂附近的餐廳|附近的披薩可以外送嗎|車站附近的拉麵|飯店附近有什麼
        |我媽家附近的藥局|附近的拉麵跟藥局|這裡的拉麵好吃嗎|我在附近的咖啡廳|附近的四川餐廳
        |台北拉麵多少錢|我找到餐廳了|附近沒有餐廳|這裡可以喝酒嗎|日本料理是什麼|附近有幾家餐廳""",
    "zh-CN": """别推荐附近的火锅|附近的奶茶外卖|帮我预订附近的日料|公司附近的咖啡|附近的川菜和天气
        |除了火锅附近还有什么|我朋友附近有药店吗|附近的饭店贵吗|上海的火锅怎么样|北京烤鸭
        |附近的电影院有什么|附近有什么好玩的""",
    "ja": """ラーメン以外で近くの店|駅の近くじゃないカフェ|駅の近くのラーメン屋|近くのピザを注文して
        |近くの寿司を予約したい|私の家の近くのカフェ|近くのラーメン屋とコンビニ|札幌ラーメン
        |近くのラーメンはおいしいですか|ホテルの近く|ここはどこの駅|近くのカフェにいる
        |朝食はここ？|近くのピザをお願い|そこのカフェの名前は|おすすめの寿司は？|近くにラーメン屋はない""",
    "th": """ไม่เอาร้านกาแฟใกล้ๆ|สั่งพิซซ่าใกล้ฉัน|จองร้านอาหารแถวนี้|ร้านกาแฟใกล้สถานี
        |ร้านอาหารใกล้บ้านแม่|ร้านกาแฟและร้านยาใกล้ๆ|ส้มตำแถวนี้อร่อยไหม|อยู่ใกล้ๆโรงแรม
        |ราเมงแถวนี้เท่าไหร่|โรงหนังแถวนี้มีอะไร|ธนาคารกรุงเทพใกล้ฉัน|กินข้าวที่เชียงใหม่แล้ว|ที่นี่กินได้ไหม|ฉันอยู่ร้านกาแฟแถวนี้""",
    "ru": """кафе не рядом с вокзалом|закажи пиццу рядом|забронируй ресторан рядом|где мой отель
        |аптека рядом с мамой|кафе рядом с аптекой|аптека и банкомат рядом|я в кафе рядом
        |сколько стоит суши в Токио|рядом нет аптеки|доставка суши в Москве|какой тут кофе
        |банк Москвы""",
}


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("ramen near me", spots("here", "food", query="ramen")),
        ("any good Italian restaurants around here?", spots("here", "food", query="italian")),
        ("where can I get sushi in Osaka?", spots("Osaka", "food", query="sushi")),
        ("restaurants open now near me", spots("here", "food", open_now=True)),
        ("find a cafe", spots("here", "cafe")),
        ("restaurants in Bar", spots("Bar", "food")),
        ("附近有什麼好吃的", spots("here", "food")),
        ("附近有藥妝店嗎", spots("here", "pharmacy")),
        ("漢堡的景點", spots("漢堡")),
        ("附近哪里有火锅店", spots("here", "food", query="hot pot")),
        ("近くのラーメン屋", spots("here", "food", query="ramen")),
        ("新宿でおすすめの本屋を教えて", spots("新宿", "shopping", query="bookshop")),
        ("ร้านกาแฟใกล้ๆ", spots("here", "cafe")),
        ("บอกร้านอาหารจีนในบริเวณนี้ให้ฉันหน่อย", spots("here", "food", query="chinese")),
        ("где ближайшая аптека", spots("here", "pharmacy")),
        ("посоветуй грузинский ресторан в Казани", spots("Казани", "food", query="georgian")),
        ("gas station nearby", ("find_places", {"location": "here", "query": "petrol station"})),
    ],
)
def test_a_plain_search_needs_no_model(match, text, call):
    assert match(text, pin=OSAKA) == ("whole", call)


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("cheapest ramen near me", spots("here", "food", query="ramen")),
        ("halal food near me", spots("here", "food", query="halal")),
        ("what's nearby", spots("here")),
        ("金閣寺附近有什麼", spots("金閣寺")),
        ("museums in Kyoto", spots("Kyoto", query="museum")),
        ("附近一公里內的餐廳", spots("here", "food")),
        ("is there a restaurant here?", spots("here", "food")),
    ],
)
def test_what_a_list_cannot_say_is_left_to_the_model_with_the_list(match, text, call):
    assert match(text, pin=OSAKA) == ("guess", call)


@pytest.mark.parametrize("language", NEAR_MISSES)
def test_a_near_miss_is_never_answered_by_code(read, language):
    texts = [text.strip() for text in NEAR_MISSES[language].split("|")]
    assert [text for text in texts if read(text, pin=OSAKA).is_whole] == []


@pytest.mark.parametrize("text", ["ブータンレストラン", "不丹餐廳", "Bhutan restaurant near me"])
def test_an_unlisted_cuisine_is_not_looked_for_in_its_country(match, text):
    assert match(text, pin=OSAKA) is None


def test_another_kind_of_place_replaces_the_dish(match):
    ramen = turn(spots("Osaka", "food", query="ramen"))
    assert match("what about cafes?", ramen)[1] == spots("there", "cafe")
    assert match("壽司呢", ramen) == ("whole", spots("there", "food", query="sushi"))
    assert match("京都呢", ramen) == ("whole", spots("京都", "food", query="ramen"))
    assert match("壽司呢", turn(now("Osaka")), pin=OSAKA) is None


def test_with_no_place_named_the_topic_may_be_meant(read):
    assert not read("find a cafe", turn(now("Osaka")), pin=SONGSHAN).is_whole


def test_no_search_phrase_has_two_meanings():
    meanings = {}
    for phrase, meaning in search_phrases():
        assert meanings.setdefault(fold(phrase), meaning) == meaning, phrase


def test_every_speciality_is_found_in_every_language(read):
    forms = {"en": "{} near me", "zh-TW": "附近的{}", "zh-CN": "附近的{}", "ja": "近くの{}"}
    forms |= {"th": "{}ใกล้ฉัน", "ru": "{} рядом"}
    for each in specialities().values():
        assert each.traits[0] in (*get_args(Category), "any")
        for language, form in forms.items():
            text = form.format(each.label(language))
            assert [c.values.get("query") for c in read(text, pin=OSAKA).calls] == [each.name], text


def test_an_unknown_word_anywhere_in_a_search_leaves_it_to_the_model(read):
    rng = random.Random(5)
    searches = [
        (" ", ["blorp", "Zxqua"], ["find", "a good", "ramen", "place", "near me"]),
        ("", ["魑魅", "饕餮"], ["附近", "有", "哪些", "拉麵", "店"]),
        ("", ["ヌポヌポ", "魑魅"], ["近くの", "おいしい", "寿司", "を", "探して"]),
        ("", ["ฆฏฐฑฒ"], ["หา", "ร้าน", "ส้มตำ", "แถวนี้"]),
        (" ", ["хрюмзик"], ["где", "ближайшая", "пиццерия"]),
    ]
    for separator, unknown, words in searches:
        assert read(separator.join(words), pin=OSAKA).is_whole, words
        for at in range(len(words) + 1):
            text = separator.join([*words[:at], rng.choice(unknown), *words[at:]])
            assert not read(text, pin=OSAKA).is_whole, text
