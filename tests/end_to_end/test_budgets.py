"""Neither a fault nor one chat can drain the month's spend or pushes."""

import pytest

from agent.models import catalogue
from handlers.parsing import parse_event
from providers import breaker
from scripts.support.seen import Seen
from simulator.standins import line_errors
from simulator.standins.openai import SAMPLE_ANSWER
from simulator.webhooks import user
from store.counters import PUSHES, SPEND
from tests.support.bot import BOB, FAMILY, Person, crowd


def used(bot, name):
    bot.components.store.counters.flush()
    return bot.components.store.counters.used(name, "month")


def after_waiting(bot, clock, seconds, *events):
    """Answer events that were accepted `seconds` ago."""
    before, ids = len(bot.line.sent), bot.store_only([parse_event(each).event for each in events])
    clock.advance(seconds=seconds)
    for each in ids:
        bot.job(each)
    return Seen(bot.line.sent[before:])


def test_a_timeout_is_booked_at_about_a_good_turn(bot, chat, model, configure):
    configure["turn_seconds"] = 1.5
    bot.components.model.warm_up()
    model.plays(lambda _: "A joke of the usual length goes on. " * 10)
    chat.says("a joke")
    chat.says("another joke")
    before = used(bot, SPEND)
    model.hangs()
    chat.says("one more joke")
    assert bot.reports[-1].fault == "timeout"
    assert 0 < used(bot, SPEND) - before < 2 * bot.reports[1].usage.cost_usd


def test_a_model_that_is_down_is_left_alone_and_costs_nothing(bot, model, monkeypatch):
    monkeypatch.setattr("agent.models.retries.BACKOFF", lambda _: 0)
    monkeypatch.setattr(breaker, "REST_SECONDS", 3600)
    model.fails(503)
    requests = []
    for each in crowd(breaker.FAILURES_IN_A_ROW + 3):
        assert "cannot answer" in Person(bot, user(each)).says("a joke").text
        requests.append(len(model.requests))
    assert len(set(requests)) == breaker.FAILURES_IN_A_ROW
    assert used(bot, SPEND) == pytest.approx(0)


@pytest.mark.parametrize("is_group", [False, True])
def test_long_messages_take_no_more_than_a_chats_share(
    bot, chat, family, model, configure, clock, is_group
):
    configure["monthly_spend_usd"] = 0.04
    for each in crowd(30):
        clock.advance(seconds=5)
        text = f"{each} {'很長的故事' * 980}"
        family.with_(each).mentions(text) if is_group else chat.says(text)
        if bot.reports[-1].fault:
            break
    assert bot.reports[-1].fault == "chat_share"
    assert 0 < used(bot, SPEND) <= 0.01
    assert Person(bot, user(BOB)).says("a joke").text == SAMPLE_ANSWER


def test_an_unlisted_model_behind_a_gateway_meets_the_ceiling(
    bot, chat, model, configure, monkeypatch
):
    monkeypatch.setattr("agent.models.pricing.is_loopback", lambda _: False)
    configure["openai_model"] = "unlisted"
    configure["monthly_spend_usd"] = 0.01
    chat.says("a joke")
    assert bot.components.model.pricing.price is catalogue.CAUTIOUS
    assert bot.reports[-1].fault == "spend_ceiling"


def test_an_old_question_is_answered_without_the_model_while_the_reply_is_free(
    bot, chat, model, clock
):
    questions = ("a joke", "Will it be dry in Osaka tomorrow?")
    seen = after_waiting(bot, clock, 45, *(chat.events.text(chat.source, q) for q in questions))
    assert [each.kind for each in seen.sent] == ["reply", "reply"]
    assert "very busy" in Seen(seen.sent[:1]).text
    assert seen.card.title == "Osaka, Japan"
    assert model.call_count == 0


@pytest.mark.parametrize("share", [0.25, 1])
def test_a_groups_late_answers_leave_a_reminder_its_push(
    bot, chat, family, line, model, clock, configure, share
):
    configure["chat_share"], line.member_counts[FAMILY] = share, 40
    model.calls("manage_schedule", action="remind", time="+30", text="Passport").then_says("Set.")
    chat.says("remind me of my passport in half an hour")
    late = [line.events.text(family.with_(each).source, "Tabibot Paris time") for each in crowd(20)]
    after_waiting(bot, clock, 65, *late)
    assert line.pushes_used == {0.25: 40, 1: 160}[share]
    clock.advance(minutes=30)
    assert "Passport" in chat.gets_what_is_due().text


def test_an_undelivered_answer_is_free_unremembered_and_offered_next_time(
    bot, chat, line, model, clock
):
    model.says("The lost joke.")
    line.fail_next("push", line_errors.MONTHLY_LIMIT)
    assert not after_waiting(bot, clock, 65, chat.events.text(chat.source, "a joke"))
    assert used(bot, PUSHES) == 0
    assert "may not have reached you" in chat.says("a riddle").text
    assert "lost joke" not in model.requests[-1].body.decode()
    assert chat.taps("Show it").text == "The lost joke."
    assert "may not have reached you" not in chat.says("Paris time").text
    assert line.pushes_used == 0


def test_late_questions_do_not_use_up_the_token_of_a_new_one(bot, family, line, model, clock):
    late = [line.events.text(family.with_(each).source, "a joke") for each in crowd(3)]
    ids = bot.store_only([parse_event(each).event for each in late])
    clock.advance(seconds=65)
    new = line.events.text(family.source, "a riddle")
    for each in ids + bot.store_only([parse_event(new).event]):
        bot.job(each)
    assert [prompt.user_text.endswith("a riddle") for prompt in model.prompts] == [True]
    assert Seen(line.sent[-1:]).text == SAMPLE_ANSWER


def test_a_busy_group_is_shed_in_time_for_its_last_reply(bot, family, line, model, clock):
    """The model takes 8 s of the clock, and each reply takes a third of a second."""
    model.plays(lambda _: clock.advance(seconds=8) or SAMPLE_ANSWER)
    line.listener = lambda _: clock.advance(seconds=1 / 3)
    asked = [line.events.text(family.with_(each).source, "a joke") for each in crowd(100)]
    assert [each.kind for each in after_waiting(bot, clock, 0, *asked).sent] == ["reply"] * 100
    assert model.call_count > 0
