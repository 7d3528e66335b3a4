"""Code answers only what it read whole, and a town never becomes its country."""

import random

import pytest

from domain.place import Point
from places.spelling import name_key
from tests.support.matching import OSAKA, forecast, now, time, turn

# Each language's separator, unknown words, and direct requests. A * marks the place and the day.
DIRECT = {
    "en": (
        " ",
        ["blorp", "Zxqua", "frobnicate"],
        [
            "*Tokyo|weather",
            "will it|rain|*tomorrow",
            "is it|cold|in|*Sapporo|*on Monday",
            "what time is it|in|*Lima",
            "*Kyoto|sights",
            "*Okinawa|typhoon",
        ],
    ),
    "zh-TW": (
        "",
        ["魑魅", "饕餮", "囫圇"],
        ["*台北|天氣", "*明天|會|下雨|嗎", "*東京|*現在|幾點", "*後天|*大阪|要帶|傘|嗎"],
    ),
    "zh-CN": ("", ["魍魉", "踟蹰"], ["*上海|天气|怎么样", "*明天|*北京|冷|吗", "*成都|景点"]),
    "ja": (
        "",
        ["ヌポヌポ", "魑魅"],
        ["*東京の|天気", "*明日|傘|いる|？", "*札幌|は|寒い|ですか", "*大阪|地震"],
    ),
    "th": (
        "",
        ["ฆฏฐฑฒ", "ฎฬฆฌ"],
        ["อากาศ|*ภูเก็ต", "*พรุ่งนี้|ฝนตก|ไหม", "*โตเกียว|กี่โมงแล้ว"],
    ),
    "ru": (
        " ",
        ["хрюмзик", "Глокая"],
        ["погода|*в Москве", "будет ли|*завтра|дождь", "который час|*в Токио"],
    ),
}
# Each language's ways to ask for a town with its country, the country, and unlisted towns.
WITH_COUNTRY = {
    "en": (
        ["{town}, {country} weather", "weather in {town} {country}", "time in {town}, {country}"],
        ["Qwertzuiop", "Borgo Zzyzx", "Xanthe-le-Vieux", "Sunrise", "Bad Qwertz"],
    ),
    "zh-TW": (
        ["{country}{town}天氣", "{country}的{town}明天會下雨嗎"],
        ["羊角村", "魑魅鎮", "雪魅"],
    ),
    "zh-CN": (["{country}{town}天气", "明天{country}{town}冷吗"], ["羊角村", "魍魉", "魉"]),
    "ja": (["{country}の{town}の天気", "{country} {town} 天気"], ["ポジターノ", "ぬぽぬぽ"]),
    "th": (["อากาศ{town} {country}", "อากาศที่{town} ประเทศ{country}"], ["โปซิตาโน", "ฆฏฐฑฒ"]),
    "ru": (["погода {town}, {country}", "время в {town}, {country}"], ["Позитано", "Хрюмзик"]),
}
NAME_ORDER = ("zh-TW", "zh-CN", "ja", "th", "en", "ru")


def locations(calls):
    return [call.values["location"] for call in calls if "location" in call.values]


@pytest.mark.parametrize("language", DIRECT)
def test_an_unknown_word_anywhere_leaves_the_request_to_the_model(read, language):
    rng = random.Random(12)
    separator, unknown, requests = DIRECT[language]
    for request in requests:
        marked = request.split("|")
        words = [word.lstrip("*") for word in marked]
        assert read(separator.join(words), pin=OSAKA).is_whole, request
        for at in range(len(words) + 1):
            word = rng.choice(unknown)
            text = separator.join([*words[:at], word, *words[at:]])
            earlier = rng.choice([(), (turn(now("Osaka")),)])
            found = read(text, *earlier, pin=OSAKA)
            assert not found.is_whole, text
            # The word is quoted back, or is looked up as the place's name.
            assert all(word in call.arguments for call in found.without_model), text
            if any(each.startswith("*") for each in marked[max(at - 1, 0) : at + 1]):
                assert all(word in call.arguments for call in found.calls), text


@pytest.mark.parametrize("language", WITH_COUNTRY)
def test_a_town_with_its_country_never_becomes_the_country(read, gazetteer, language):
    rng, column = random.Random(3), NAME_ORDER.index(language)
    forms, unlisted = WITH_COUNTRY[language]
    centres = [(35, 136), (48, 8), (42, 13), (14, 101), (40, -80), (52, -1)]
    listed = [town for centre in centres for town in gazetteer.around(Point(*centre), 150)]
    listed = [town for town in listed if town.kind == "city"]
    translated = [town for town in listed if len(town.names) > column and town.names[column]]
    for town in rng.sample(listed, 60) + rng.choices(translated, k=60):
        (country,) = (e for e in gazetteer.coded(town.country_code) if e.kind == "country")
        own_name = town.names[column] if town in translated else next(filter(None, town.names))
        for name in (own_name, rng.choice(unlisted)):
            text = rng.choice(forms).format(town=name, country=country.names[column])
            found = read(text, pin=OSAKA)
            asked = map(name_key, locations([*found.calls, *found.without_model]))
            assert not {name_key(country.names[column]), "here", "there"} & set(asked), text


@pytest.mark.parametrize(
    ("text", "kind", "call"),
    [
        ("Nice, France weather", "whole", now("Nice, France")),
        ("Sunrise, Florida weather", "whole", now("Sunrise, Florida")),
        ("weather in Positano, Italy", "whole", now("Positano, Italy")),
        ("荷蘭羊角村天氣", "whole", now("羊角村, 荷蘭")),
        ("イタリアのポジターノの天気", "whole", now("ポジターノ, イタリア")),
        ("погода в Позитано, Италия", "whole", now("Позитано, Италия")),
        ("time in Kiritimati, Kiribati", "guess", time("Kiritimati, Kiribati")),
        ("Positano, Campania, Italy weather", "guess", now("Positano, Campania, Italy")),
        ("weather in Qwertzuiop, Italy", "guess", now("Qwertzuiop, Italy")),
        ("荷蘭魑魅村天氣", "guess", now("魑魅村, 荷蘭")),
        ("荷蘭橋天氣", "guess", now("荷蘭橋")),
        ("Cairo, Illinois weather", "guess", now("Cairo, Illinois")),
        ("東京の府中の天気", "whole", now("府中, 東京")),
        ("Perth, TAS weather", "whole", now("Perth, TAS")),
        ("日本橋天氣", "whole", now("日本橋")),
        ("堺の天気", "guess", now("堺")),
        ("津の天気", "guess", now("津")),
        ("Bibury weather", "guess", now("Bibury")),
        ("Bibury weather tomorrow", "guess", forecast("Bibury", day="tomorrow")),
    ],
)
def test_a_name_is_looked_up_as_one_place_even_with_no_model(read, match, text, kind, call):
    assert match(text) == (kind, call)
    assert read(text).without_model == read(text).calls


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Tokyo weather in two weeks", "in two weeks"),
        ("Tokyo weather last Friday", "last Friday"),
        ("Tokyo weather the Monday after next", "Monday after next"),
        ("東京前天天氣", "前天"),
        ("東京下下週一天氣", "下下週一"),
        ("再来週の月曜の東京の天気", "再来週 月曜"),
        ("погода в Токио через неделю", "через неделю"),
    ],
)
def test_a_day_reaches_the_tool_whole_or_not_at_all(read, text, day):
    found = read(text)
    lookups = [call for call in (*found.calls, *found.without_model) if "location" in call.values]
    assert found.without_model
    assert all(call.values["day"].endswith(day) for call in lookups)


def test_a_word_is_not_the_obscure_town_abroad_that_it_translates(chat):
    chat.pins(OSAKA.latitude, OSAKA.longitude)
    seen = chat.says("環球天氣")
    assert "美國" not in seen.text
    assert all("日本" in card.title for card in seen.cards)


def test_two_places_stay_two(match):
    assert match("Tokyo, Osaka weather") == ("guess", now("Tokyo"), now("Osaka"))
    assert match("weather here and in Tokyo") == ("guess", now("here"), now("Tokyo"))
    assert match("台北日本時差") == ("guess", time("台北", to_location="日本"))


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        ("Noto earthquake", "Noto"),
        ("long time", "long"),
        ("Nice weather tomorrow", "Nice"),
        ("Paris weather tomorrw", "tomorrw"),
        ("tomorrw weather", "tomorrw"),
        ("台北名天天氣", "名天"),
        ("日本名天天氣", "名天"),
        ("погода в Токио зовтра", "зовтра"),
        ("weather north of Tokyo tomorrow", "north"),
        ("Tokyo weather 31 February", "31 February"),
    ],
)
def test_an_unread_place_or_day_is_quoted_and_never_guessed(read, text, unread):
    found = read(text, turn(now("Osaka")), pin=OSAKA)
    assert found.calls == ()
    assert [call.values["unread"] for call in found.without_model] == [[unread]]


@pytest.mark.parametrize(
    "text",
    [
        *("it's cold", "what is snow", "do you have an umbrella?", "how much is the coat"),
        *("what is the temperature of the sun", "do you like rain?", "is it time?", "I need time"),
        *("有傘嗎", "有時間嗎", "今天好熱", "海遊館幾點", "明天幾點", "台灣會下雪嗎", "什麼是地震"),
        *(
            "温泉は何度ですか",
            "傘ありますか",
            "時間ある？",
            "มีร่มไหม",
            "มีเวลาไหม",
            "есть зонт?",
            "есть время?",
        ),
        *("Tokyo weather and time", "Tokyo weather now and tomorrow", "time to Tokyo"),
        *("Kyoto sights tomorrow", "where is the toilet?", "what time is it in London at 3pm"),
    ],
)
def test_known_words_that_ask_something_else_are_not_answered_by_code(read, text):
    assert not read(text, pin=OSAKA).is_whole


@pytest.mark.parametrize(
    "text",
    [
        *("Paris weather tomorrw", "Noto earthquake", "環球天氣", "Tokyo weather yesterday"),
        *("can we hike in Hakone tomorrow or will it rain?", "明天想去爬山，台北會下雨嗎"),
        *("I must ring my aunt, what time is it in Lima?", "10000 yen in USD", "一萬日幣多少台幣"),
        *("курс иены", "1万円は何ドル？", "ตอนนี้ที่ฆฏฐฑฒอากาศเป็นยังไง", "halal food near me?"),
    ],
)
def test_a_question_that_only_a_tool_can_answer_asks_for_live_data(read, text):
    assert read(text).asks_for_live_data or read(text, pin=OSAKA).asks_for_live_data


@pytest.mark.parametrize(
    "text",
    [
        *("why is the sky blue", "best season for Kyoto", "what temperature does water boil at"),
        *("what is a typhoon", "what to do in an earthquake?", "the 2011 earthquake in Japan"),
        *("what time is breakfast tomorrow?", "is the ramen hot in Tokyo?", "is 1000 yen enough?"),
        *("為什麼會下雨", "烤箱溫度", "京都の桜の季節はいつ？", "почему идёт снег", "hello"),
        "I have time tomorrow in Kyoto, what should I do?",
    ],
)
def test_general_knowledge_does_not_ask_for_live_data(read, text):
    assert not read(text, pin=OSAKA).asks_for_live_data


@pytest.mark.parametrize("text", ["will it be foggy tomorrow?", "明天適合出門嗎 會下雨嗎", "幾點"])
def test_the_model_may_ask_for_a_place_that_nobody_has_given(read, text):
    assert not read(text).asks_for_live_data
