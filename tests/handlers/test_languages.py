import pytest

from handlers.languages import language_of
from places.gazetteer import Gazetteer


@pytest.mark.parametrize(
    ("text", "known", "language"),
    [
        ("横浜景點", None, "zh-TW"),
        ("weather in เชียงใหม่", None, "en"),
        ("погода 札幌", None, "ru"),
        ("臺北の天気", None, "ja"),
        ("横浜", None, "ja"),
        ("เชียงใหม่", None, "th"),
        ("北京 ok", None, "zh-TW"),
        ("東京 날씨", "ja", "en"),
        ("서울天氣", "zh-TW", "zh-TW"),
        ("👍", None, None),
    ],
)
def test_the_language_is_that_of_the_words_around_a_place(kit, text, known, language):
    assert language_of(text, known, kit.context.providers[Gazetteer]) == language


def test_korean_in_a_japanese_chat_gets_english_cards(chat, model):
    chat.says("東京の天気")
    model.calls("convert_currency", amount=100, source="JPY", target="KRW").then_says("여기요.")
    assert "Mid-market rate" in chat.says("이거 한국 돈으로 얼마예요?").card.text
