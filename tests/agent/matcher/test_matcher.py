import random
from datetime import date, timedelta

import pytest

from agent.matcher.reading import VOCABULARY
from config.settings import Settings
from domain.trip import Stop, Trip
from language.folding import fold
from language.lexicon import read_vocabulary
from tests.support.matching import (
    MAINE,
    MATSUYAMA,
    OREGON,
    OSAKA,
    SONGSHAN,
    forecast,
    now,
    spots,
    time,
    turn,
)
from tools.catalogue import configured_tools


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("台北天氣", now("台北")),
        ("明日の仙台の天気", forecast("仙台", day="明日")),
        ("weather sao paulo", now("sao paulo")),
        ("อากาศภูเก็ต", now("ภูเก็ต")),
        ("อากาศลำปาง", now("ลำปาง")),
        ("\ufeffＴＯＫＹＯ  Weather\r\n", now("TOKYO")),
        ("wether in kyoto tmrw", forecast("kyoto", day="tmrw")),
        ("あさっての台北の天気おしえて", forecast("台北", day="あさって")),
        ("明天晚上台北天氣", forecast("台北", day="明天 晚上", hourly=True)),
        ("大阪1/4天氣", forecast("大阪", day="2027-01-04")),
        ("อากาศโตเกียว 1/4", forecast("โตเกียว", day="2027-04-01")),
        ("Tokyo forecast", forecast("Tokyo")),
        ("台北空氣品質", now("台北", air_quality=True)),
        ("weather paris tx", now("paris, tx")),
        ("Portland, OR weather", now("Portland, OR")),
        ("weather portland maine", now("portland, maine")),
        ("日本大阪天氣", now("大阪, 日本")),
        ("weather in nice", now("nice")),
        ("อากาศน่าน", now("น่าน")),
        ("大同天气", now("大同")),
        ("天氣", now("there")),
        ("新加坡现在几点", time("新加坡")),
        ("nearby sights", spots("here")),
        ("京都 室內景點", spots("京都", indoor=True)),
        ("附近便利商店", spots("here", "convenience_store")),
        ("大阪地震", ("get_alerts", {"location": "大阪"})),
        ("typhoon", ("get_alerts", {"location": "there"})),
        ("東京 救急車", ("show_emergency", {"location": "東京"})),
        ("погода в Москве", now("Москве")),
        ("Погода в Казани завтра", forecast("Казани", day="завтра")),
        ("прогноз погоды Сочи на выходные", forecast("Сочи", day="выходные")),
        ("время в Токио", time("Токио")),
        ("достопримечательности Санкт-Петербурга", spots("Санкт-Петербурга")),
        ("аптека рядом", spots("here", "pharmacy")),
    ],
)
def test_keywords_need_no_model(match, text, call):
    assert match(text) == ("whole", call)


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("What is the weather like in Boston?", now("Boston")),
        ("What time is it in Boston?", time("Boston")),
        ("无锡天气怎么样?", now("无锡")),
        ("Is it raining in Kyoto right now, do I need an umbrella?", now("Kyoto", about="rain")),
        ("พรุ่งนี้โตเกียวหนาวมั้ยย", forecast("โตเกียว", day="พรุ่งนี้", about="temperature")),
        ("Tokyo weather umbrella?", forecast("Tokyo", day="today", about="rain")),
        ("xinjiapo现在几点啊 谢谢", time("xinjiapo")),
        ("tell us the weather in Paris", now("Paris")),
        ("สวิตเซอร์เเลนด์ตอนนี้กี่โมง ขอบคุณ", time("สวิตเซอร์แลนด์")),
        ("Какая погода в Москве в пятницу?", forecast("Москве", day="пятницу")),
        ("Будет ли завтра дождь в Токио?", forecast("Токио", day="завтра", about="rain")),
        ("Который час во Владивостоке?", time("Владивостоке")),
        ("is it cold in Sapporo", forecast("Sapporo", day="today", about="temperature")),
        ("札幌明天要穿外套嗎", forecast("札幌", day="明天", about="clothes")),
        ("明日の札幌は雪？", forecast("札幌", day="明日", about="snow")),
        ("is it windy in Naha now", now("Naha", about="wind")),
        ("what time is sunset in Kyoto", forecast("Kyoto", day="today", about="sunset")),
        ("Tokyo air quality tomorrow", forecast("Tokyo", day="tomorrow", about="air")),
        ("東京現在幾點", time("東京")),
        ("where is the nearest ATM?", spots("here", "atm")),
    ],
)
def test_a_short_question_that_is_read_whole_needs_no_model(match, text, call):
    assert match(text) == ("whole", call)


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ("台北好玩地方在哪裡?", [spots("台北")]),
        ("北京天气怎么样?推荐些适合的户外活动吧", [now("北京")]),
        ("北京未来几天的天气怎么样?根据每天的天气情况推荐活动", [forecast("北京", day="未来几天")]),
        (
            "京都和奈良哪裡比較不會下雨?",
            [forecast(p, day="today", about="rain") for p in ("京都", "奈良")],
        ),
        ("kyoto or nara, which is drier tue?", [forecast("kyoto", day="tue", compare_with="nara")]),
        ("weather in Qwertzuiop", [now("Qwertzuiop")]),
        ("weather in orange county", [now("orange county")]),
        ("how is the climate in Mumbai today", [forecast("Mumbai", day="today")]),
        (
            "will it rain tomorrow in Orlando, we want to play golf",
            [forecast("Orlando", day="tomorrow", about="rain")],
        ),
        ("อากาศที่สามเหลี่ยมทองคำ", [now("สามเหลี่ยมทองคำ")]),
        ("ตอนนี้บางกระเจ้าอากาศเป็นยังไง", [now("บางกระเจ้า")]),
        ("weather for lake qwertzuiop", [now("lake qwertzuiop")]),
        ("明天魑魅寺那邊會不會很冷", [forecast("魑魅寺", day="明天", about="temperature")]),
        ("附近有啥吃的 阿嬤不吃牛", [spots("here", "food")]),
        ("顺便推荐俩室内的 带娃", [spots("there", indoor=True, query="kids")]),
        ("剛剛是不是地震", [("get_alerts", {"location": "there"})]),
        (
            "日本時間の月曜10時ってニューヨーク何時？",
            [time("日本", to_location="ニューヨーク", time="10:00", day="月曜")],
        ),
        (
            "what time is it in London when it is 4pm in Tokyo",
            [time("Tokyo", to_location="London", time="16:00")],
        ),
        ("Что посмотреть в Казани?", [spots("Казани")]),
    ],
)
def test_sentences_are_guessed(match, text, calls):
    assert match(text) == ("guess", *calls)


@pytest.mark.parametrize(
    "text",
    [
        *("", "🙂", "hello", "Tokyo", "tomorrow", "coffee", "lunch time", "營業時間"),
        *(
            "目前的天气预报是基于什么原理做的预测呢？",
            "暑假去北海道天氣怎樣",
            "每天早上七點跟我們說天氣",
        ),
        *(
            "チェックイン何時からですか",
            "what time does the train leave Kyoto",
            "weather osaka 1/4",
        ),
        *("tokyo weather yesterday", "don't delete my data", "play something by the police"),
        *("อากาศแย่จังเลย", "เบื่อมากอากาศร้อน"),
        *("not Tokyo weather", "my sister lives in Qwertzuiop, is it snowing there"),
        *("hot springs in Hakone", "Во сколько поезд в Москву?", "Напомни завтра взять зонт"),
        *("Какая погода в Сочи в июле?", "у меня нет времени", "my doctor is nice"),
    ],
)
def test_other_messages_are_left_to_the_model(match, text):
    assert match(text) is None


@pytest.mark.parametrize(
    "text", ["nice weather", "bad weather", "fair weather", "tea time", "幾點"]
)
def test_small_talk_is_never_answered_as_a_keyword(match, text):
    assert (match(text) or ["nothing"])[0] != "whole"


@pytest.mark.parametrize(
    ("texts", "call"),
    [
        ("Help!|使用說明|帮助|ヘルプ|วิธีใช้|помощь", ("show_help", {})),
        ("settings|設定|设置|ตั้งค่า|настройки", ("manage_settings", {"action": "show"})),
        (
            "Please delete my data.|刪除我的資料|データ削除|ลบข้อมูลของฉัน|удали мои данные",
            ("manage_settings", {"action": "delete_data"}),
        ),
        ("my trip|我的行程|旅程|ทริปของฉัน|моя поездка", ("manage_trip", {"action": "show"})),
        (
            "show my list|我的清单|リスト|รายการของฉัน|мой список",
            ("manage_list", {"action": "show"}),
        ),
        ("my reminders|我的提醒|リマインダー|напоминания", ("manage_schedule", {"action": "show"})),
        (
            "my notebook|my bookings|我的筆記本|我的预订|予約一覧|การจองของฉัน|мои брони",
            ("manage_notebook", {"action": "show"}),
        ),
        (
            "packing list|行李清單|持ち物リスト|รายการจัดกระเป๋า|список вещей",
            ("manage_list", {"action": "show", "list_name": "packing"}),
        ),
        ("language|語言|语言|言語|ภาษา|язык", ("manage_settings", {"action": "show"})),
        (
            "hotel near me|附近的飯店|附近酒店|近くのホテル|โรงแรมใกล้ฉัน|отель рядом",
            spots("here", "lodging"),
        ),
        (
            "station near me|最近的車站|最近的地铁站|最寄り駅|สถานีใกล้ฉัน|ближайшее метро",
            spots("here", "station"),
        ),
        (
            "talk to staff|找客服|转人工|スタッフと話したい|คุยกับพนักงานครับ|оператор",
            ("call_staff", {}),
        ),
        ("緊急|紧急|emergency|SOS|救命|救急車|ฉุกเฉิน|скорая", ("show_emergency", {})),
        ("police|警察|ตำรวจ|полиция", ("show_emergency", {"need": "police"})),
    ],
)
def test_commands(match, texts, call):
    found = {text: match(text) for text in texts.split("|")}
    assert found == dict.fromkeys(found, ("whole", call))


def test_only_enabled_tools_are_called(match):
    assert match("talk to staff", tools=["show_help"]) is None
    assert match("my notebook", tools=["show_help"]) is None


def test_a_feverish_child_needs_the_number_and_a_hospital(match):
    expected = ("guess", ("show_emergency", {}), spots("here", "hospital"))
    assert match("小孩燒到39.5 附近有醫院嗎") == expected
    assert match("У ребёнка высокая температура, где больница?") == expected


@pytest.mark.parametrize(
    "text",
    [
        *("他一直叫不太醒", "my dad isn’t breathing", "子どもの意識がない", "ลูกปลุกไม่ตื่น"),
        *("мама потеряла сознание", "so much has happened " * 100 + "and he won't wake up"),
    ],
)
def test_a_plain_emergency_works_with_no_model(match, text):
    assert match(text) == ("guess", ("show_emergency", {"ambulance_now": True}))


@pytest.mark.parametrize(
    ("text", "need"),
    [("we have been robbed", "police"), ("我的包包被搶了", "police"), ("隣が火事です", "fire")],
)
def test_a_crime_or_a_fire_is_not_told_to_call_an_ambulance(match, text, need):
    assert match(text) == ("guess", ("show_emergency", {"need": need}))


@pytest.mark.parametrize(
    ("text", "kind", "call"),
    [
        ("後天呢", "whole", forecast(OSAKA.reference, day="後天")),
        ("後天ㄋ", "whole", forecast(OSAKA.reference, day="後天")),
        ("and monday?", "whole", forecast(OSAKA.reference, day="monday")),
        ("มะรืนล่ะ", "whole", forecast(OSAKA.reference, day="มะรืน")),
        ("а послезавтра?", "whole", forecast(OSAKA.reference, day="послезавтра")),
        ("那苏州呢?", "whole", forecast("苏州", day="tomorrow")),
        ("九份は？", "whole", forecast("九份", day="tomorrow")),
        ("and now?", "whole", now(OSAKA.reference)),
        ("早上八點", "whole", forecast(OSAKA.reference, day="tomorrow 早上 八點", hourly=True)),
        ("京都天氣", "whole", now("京都")),
        ("跟台北比差幾度", "guess", forecast(OSAKA.reference, day="tomorrow", compare_with="台北")),
        (
            "will it rain or snow in Sapporo",
            "guess",
            forecast("Sapporo", day="today"),
        ),
        ("大阪會比較冷嗎", "guess", forecast("大阪", day="today", about="temperature")),
        ("มีหิมะป่าว 555", "whole", forecast(OSAKA.reference, day="tomorrow", about="snow")),
        ("in F pls", "guess", forecast(OSAKA.reference, day="tomorrow", unit="fahrenheit")),
        (
            "夕方から行くけど傘いる？",
            "guess",
            forecast(OSAKA.reference, day="tomorrow 夕方", hourly=True, about="rain"),
        ),
    ],
)
def test_follow_ups_to_tomorrow_in_osaka(match, text, kind, call):
    assert match(text, turn(forecast("Osaka", day="tomorrow"))) == (kind, call)


@pytest.mark.parametrize(
    "text",
    [
        "nice",
        "thanks",
        "好的",
        "こんばんは",
        "good evening",
        "那機場呢",
        "我們明天退房",
        "哪個比較適合下雨天",
        "明天想去清水寺跟伏見稻荷",
        "2",
    ],
)
def test_not_everything_after_a_forecast_is_a_follow_up(match, text):
    assert match(text, turn(now("Osaka"))) is None


def test_only_a_recent_lookup_is_followed_up(match):
    assert match("後天呢", turn(now("Osaka"), ago=timedelta(hours=3))) is None
    assert match("京都呢", turn(("search_web", {"query": "opening hours"}))) is None
    assert match("Kyoto", turn(("manage_trip", {"action": "set"}))) is None


def test_an_answer_to_the_models_question_goes_to_the_model(match):
    assert match("Monday", turn(now("Osaka"), answer="Which day do you leave?"))[0] == "guess"


def test_a_conversion_is_repeated_for_another_day(match):
    first = time("日本", time="10:00", day="月曜", to_location="ニューヨーク")
    again = time("日本", time="10:00", day="3月15日", to_location="ニューヨーク")
    assert match("3月15日だと？", turn(first, places=(MAINE, OSAKA))) == ("whole", again)


def test_a_day_of_the_trip_is_in_that_days_city(match):
    trip = Trip((Stop(OSAKA, date(2027, 1, 4)),), date(2027, 1, 8))
    assert match("那幾天會很冷嗎", trip=trip) == (
        "whole",
        forecast("trip", day="那幾天", about="temperature"),
    )
    earlier = turn(forecast("trip", day="trip"))
    assert match("第三天勒", earlier, trip=trip) == ("whole", forecast("trip", day="第三天"))


@pytest.mark.parametrize("text", ["maine", "the one in Maine", "second", "2"])
def test_picking_an_offered_place_repeats_the_call(match, text):
    asked = turn(
        time("portland"), places=(), offered_places=(OREGON, MAINE), unclear_name="portland"
    )
    assert match(text, asked) == ("whole", time(MAINE.reference))


@pytest.mark.parametrize("text", ["日本那個", "Japan", "愛媛"])
def test_picking_by_country(match, text):
    asked = turn(
        forecast("松山", day="明天"),
        places=(),
        offered_places=(SONGSHAN, MATSUYAMA),
        unclear_name="松山",
    )
    assert match(text, asked) == ("whole", forecast(MATSUYAMA.reference, day="明天"))


def test_no_phrase_has_two_meanings():
    for file in VOCABULARY.iterdir():
        meanings = {}
        for phrase, meaning in read_vocabulary(file):
            assert meanings.setdefault(fold(phrase), meaning) == meaning, phrase


def test_any_jumble_gives_calls_that_the_tools_take_and_that_change_nothing(match):
    rng = random.Random(7)
    tools = {tool.spec.name: tool for tool in configured_tools(Settings())}
    phrases = [phrase for phrase, _ in read_vocabulary(VOCABULARY / "requests.toml")]
    others = ["台北", "Paris", "東京", "明天", "8pm", "1/4", "-", "ß", "mon", "天氣", "time", "TX"]
    matched = 0
    for _ in range(1500):
        words = rng.sample(phrases, rng.randint(0, 2)) + rng.sample(others, rng.randint(0, 3))
        text = rng.choice(["", " ", ", "]).join(rng.sample(words, len(words)))
        earlier = turn(rng.choice([now, forecast, time, spots])("Osaka"))
        _, *calls = match(text, earlier, tools=tools) or [None]
        for name, arguments in calls:
            matched += 1
            assert not tools[name].changes(tools[name].validate(arguments)), text
    assert matched > 300
