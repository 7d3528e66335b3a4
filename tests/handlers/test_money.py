import pytest

from simulator.webhooks import user
from store.counters import SPEND
from tests.support.bot import BOB, Person

pytestmark = pytest.mark.usefixtures("either_database")


def spent(bot):
    bot.components.store.counters.flush()
    return bot.components.store.counters.used(SPEND, "month")


def test_the_rate_is_per_user_and_passes(bot, chat, model, configure, clock):
    configure["user_turns_per_minute"] = 1
    model.calls("get_current_time", location="Lima").then_says("One.")
    assert chat.says("a joke").text == "One."
    assert "wait a minute" in chat.says("another joke").text
    assert chat.says("Paris weather").card
    assert "sample answer" in Person(bot, user(BOB)).says("a joke").text
    clock.advance(minutes=1)
    assert "sample answer" in chat.says("another joke").text


def test_the_daily_allowance_follows_the_user_and_outlasts_erasure(chat, family, model, configure):
    configure["user_turns_per_day"] = 1
    chat.says("a joke")
    chat.says("delete my data")
    chat.taps("Confirm")
    assert "allowance" in family.mentions("a joke").text
    assert "allowance" in chat.speaks().text
    assert (model.call_count, list(model.recordings)) == (1, [])


def test_past_the_ceiling_all_that_needs_no_model_works(chat, model, configure, logged):
    configure["monthly_spend_usd"] = 0
    assert chat.says("Will it be dry in Osaka tomorrow?").card.title == "Osaka, Japan"
    assert chat.taps("Hourly").card
    assert model.call_count == 0
    assert "MONTHLY_SPEND_USD" in logged("cure")[0]


def test_spend_is_what_was_used_and_a_refused_call_is_free(bot, chat, model):
    chat.says("a joke")
    model.fails(401)
    chat.says("another joke")
    assert spent(bot) == pytest.approx(bot.reports[0].usage.cost_usd)
    assert spent(bot) > 0
