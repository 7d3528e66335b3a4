import random

import pytest

from domain.language import LANGUAGES
from language.detection import detect_language, language_of_tag


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("台北天氣", "zh-TW"),
        ("後天ㄋ", "zh-TW"),
        ("北京天气怎么样", "zh-CN"),
        ("xinjiapo现在几点", "zh-CN"),
        ("東京天気", "ja"),
        ("今何時", "ja"),
        ("明日何曜日", "ja"),
        ("九份は？", "ja"),
        ("ﾁｪｯｸｲﾝ", "ja"),
        ("請問「すき家」幾點開門嗎", "zh-TW"),
        ("มีหิมะป่าว 555", "th"),
        ("Погода в Tokyo", "ru"),
        ("What does 出口 mean?", "en"),
        ("ＨＥＬＰ", "en"),
        ("Universal Studios 幾點開", "zh-TW"),
        ("weather in แม่กำปอง", "en"),
        ("how to get to 伏見稲荷大社?", "en"),
        ("hotel check in 時間 weather 會怎樣", "zh-TW"),
        ("Как доехать до Хрещатік?", "ru"),
        ("Подъезд закрыт, объясните", "ru"),
        ("명동の天気を教えて", "ja"),
        ("好冷喔(´・ω・`)這樣", "zh-TW"),
    ],
)
def test_a_clear_message_decides_whatever_came_before(text, language):
    assert {detect_language(text, known) for known in (None, *LANGUAGES)} == {language}


@pytest.mark.parametrize(
    ("text", "known"),
    [
        ("台北", "ja"),
        ("台北", "zh-CN"),
        ("ok", "th"),
        ("555", "th"),
        ("👍", "ru"),
        ("USJ", "zh-TW"),
        ("https://example.com/some/long/path", "ja"),
    ],
)
def test_an_unclear_message_keeps_the_chats_language(text, known):
    assert detect_language(text, known) == known


@pytest.mark.parametrize(
    "text",
    [
        "내일 날씨 어때요?",
        "네",
        "金閣寺 어떻게 가요?",
        "Cuaca besok bagaimana?",
        "Thời tiết",
        "Quel temps fait-il ?",
        "Яка погода завтра?",
        "Погода на вихідні",
        "Какво ще е времето утре?",
        "Ертең ауа райы қандай?",
        "ما هو الطقس غدا",
        "कल मौसम कैसा रहेगा",
        "ອາກາດມື້ອື່ນ",
        "Τι καιρό κάνει;",
    ],
)
def test_any_other_language_gets_english_cards(text):
    assert {detect_language(text, known) for known in (None, *LANGUAGES)} == {"en"}


def test_a_detected_language_is_stable():
    for seed in range(200):
        rng = random.Random(seed)
        text = "".join(rng.choices("天氣气気のはカกаб ab😀ㄅ嗎", k=rng.randrange(12)))
        found = detect_language(text)
        assert detect_language(text, found) == found


@pytest.mark.parametrize(
    ("tag", "language"),
    [("zh-Hant", "zh-TW"), ("zh-Hans", "zh-CN"), ("zh_CN", "zh-CN"), ("en-GB", "en"), ("ko", None)],
)
def test_profile_tags(tag, language):
    assert language_of_tag(tag) == language


@pytest.mark.parametrize("text", ["何時出發", "聖誕節是何時", "現在幾點"])
def test_chinese_that_shares_words_with_japanese_stays_chinese(text):
    assert detect_language(text) == "zh-TW"


@pytest.mark.parametrize("text", ["札幌 明日 UV", "札幌 今夜 雪", "京都 今週 雨", "大阪明後日雨"])
def test_japanese_days_settle_kanji_that_could_be_either(text):
    assert detect_language(text) == "ja"


@pytest.mark.parametrize("text", ["台北 明天 UV", "台北 今日 下雨", "今日美食", "台北 明日 天氣"])
def test_chinese_keywords_stay_chinese(text):
    assert detect_language(text) == "zh-TW"


def test_such_kanji_do_not_change_a_chats_language():
    assert detect_language("札幌 明日 UV", "zh-TW") == "zh-TW"
