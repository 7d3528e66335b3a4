"""Which place a name is taken to mean."""


def test_a_qualifier_that_fits_no_known_place_is_asked_about(chat, model):
    model.calls("get_current_time", location="Paris, Narnia").then_says("Which?")
    chat.says("the clock in that town")
    assert chat.taps("Paris, France").card.title == "Paris, France"


def test_a_neighbourhood_near_the_last_place_does_not_rival_a_famous_city(chat):
    chat.says("東京の天気")
    assert chat.says("長崎の天気").card.title == "日本・長崎"


def test_a_town_near_the_last_place_does_not_displace_a_famous_one_unasked(chat):
    chat.says("上海天氣")
    assert "你是指哪一個" in chat.says("玉山天氣").text


def test_a_japanese_city_in_katakana(chat):
    assert chat.says("ｵｵｻｶ 天気").card.title == "日本・大阪"


def test_a_namesakes_button_is_never_just_its_country(chat):
    assert chat.says("Georgia weather").labels == ["Georgia (Tbilisi)", "Georgia (Atlanta)"]
