"""How an answer is laid out."""

UMBRELLA = "Is it foggy or raining in Kyoto right now, do I need an umbrella?"


def test_markdown_is_flattened(chat, model):
    model.says("## Kyoto\n**Rain** [map](https://example.com)")
    assert chat.says("tell me more").text == "Kyoto\n\nRain map (https://example.com)"


def test_a_long_answer_is_split_and_the_buttons_are_on_the_last_message(chat, model):
    model.says("😀" * 2501 + "あ" * 30_000)
    seen = chat.says(UMBRELLA)
    assert ["quickReply" in each for each in seen.messages] == [False] * 4 + [True]
    assert seen.text.count("😀") == 2501


def test_a_holiday_of_several_days_is_one_line(chat):
    assert chat.says("погода в москве на неделю").card.text.count("Новогодние каникулы") <= 2
