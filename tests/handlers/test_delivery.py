"""Never silent, never twice."""

import pytest

from domain.clock import Deadline
from handlers import dispatch
from handlers.parsing import parse_event
from simulator.standins import line_errors
from simulator.standins.base import Response
from simulator.webhooks import redelivered
from store.inbox import Superseded
from tests.support.bot import FAMILY

pytestmark = pytest.mark.usefixtures("either_database")

REFUSED_CARD = Response({"message": "A message (messages[1]) in the request body is invalid"}, 400)


class Killed(BaseException):
    """Stands for the process dying: nothing in the bot catches it."""


def die_once(monkeypatch, owner, name, *, after=False):
    original = getattr(owner, name)

    def dying(*args, **kwargs):
        monkeypatch.setattr(owner, name, original)
        if after:
            original(*args, **kwargs)
        raise Killed

    monkeypatch.setattr(owner, name, dying)


def accepted(bot, person, text):
    (event_id,) = bot.store_only([parse_event(person.events.text(person.source, text)).event])
    return event_id


def crash_and_recover(bot, event_id):
    with pytest.raises(Killed):
        bot.job(event_id)
    bot.job(event_id)


def late(person, clock, text="Paris time"):
    event = person.events.text(person.source, text)
    clock.advance(seconds=65)
    return event


def calls_to(line, path):
    return [each for each in line.requests if each.path.endswith(path)]


def test_a_redelivery_is_not_answered_again(chat, model):
    model.calls("manage_list", action="add", items=["tickets"]).then_says("Added.")
    event = chat.events.text(chat.source, "note down tickets")
    assert chat.sends(event, redelivered(event)).text == "Added."
    assert not chat.sends(redelivered(event))
    assert model.call_count == 2


def test_an_expired_token_becomes_a_push_with_a_retry_key(chat, clock, line):
    seen = chat.sends(late(chat, clock))
    assert [each.kind for each in seen.sent] == ["push"]
    assert calls_to(line, "push")[0].headers["X-Line-Retry-Key"]


def test_a_push_that_times_out_lands_once(chat, clock, line):
    line.fail_next("push", Response("<html>Bad gateway", 502), after_accepting=True)
    assert len(chat.sends(late(chat, clock)).sent) == 1
    assert len(calls_to(line, "push")) == 2


def test_a_reply_that_may_have_landed_is_never_pushed(chat, line, logged):
    line.fail_next("reply", Response({}, 500), after_accepting=True)
    assert [each.kind for each in chat.says("Paris time").sent] == ["reply"]
    assert calls_to(line, "push") == []
    assert "unconfirmed" in logged("cause")
    offer = chat.says("Tokyo time")
    assert "may not have reached you" in offer.text
    assert "Paris" in chat.taps("📬 Show it", offer).text


def test_a_reply_that_stalls_is_never_pushed(chat, line, monkeypatch):
    monkeypatch.setitem(
        type(chat._bot.job.delivery.sender.line).call.__kwdefaults__, "seconds", 0.3
    )
    line.fail_next("reply", Response({}, delay=60), after_accepting=True)
    assert [each.kind for each in chat.says("Paris time").sent] == ["reply"]
    assert len(calls_to(line, "reply")) >= 2


@pytest.mark.parametrize("failure", [Response({}, 500), line_errors.RATE_LIMITED])
def test_a_passing_failure_is_retried(chat, line, failure):
    line.fail_next("reply", failure, times=2)
    assert [each.kind for each in chat.says("Paris time").sent] == ["reply"]


def test_a_rate_429_on_push_is_retried_but_a_quota_429_is_not(chat, clock, line, logged):
    line.fail_next("push", line_errors.RATE_LIMITED)
    assert chat.sends(late(chat, clock))
    line.monthly_quota = 1
    assert not chat.sends(late(chat, clock))
    assert len(calls_to(line, "push")) == 3
    assert any("monthly push quota" in cure for cure in logged("cure"))


def test_the_push_budget_counts_a_groups_members(family, clock, line, configure, logged):
    configure.update(monthly_pushes=50, chat_share=1)
    line.member_counts[FAMILY] = 30
    assert family.sends(late(family, clock, "Tabibot Paris time"))
    assert not family.sends(late(family, clock, "Tabibot Rome time"))
    assert (line.pushes_used, logged("cause")) == (30, ["budget"])


@pytest.mark.parametrize("spends_token", [False, True])
def test_when_a_card_is_refused_the_text_still_arrives(chat, line, spends_token):
    line.fail_next("reply", REFUSED_CARD)
    if spends_token:
        line.fail_next("reply", line_errors.INVALID_REPLY_TOKEN)
    seen = chat.says("Paris time")
    assert [each.kind for each in seen.sent] == ["push" if spends_token else "reply"]
    assert "Paris" in seen.text
    assert not seen.cards


def test_a_bad_access_token_names_the_cure(chat, configure, logged):
    configure["line_channel_access_token"] = "stale"
    assert not chat.says("Paris time")
    assert "LINE_CHANNEL_ACCESS_TOKEN" in logged("cure")[-1]


@pytest.mark.parametrize("after", [False, True])
def test_a_kill_around_the_reply_answers_once(bot, chat, line, model, monkeypatch, after):
    model.says("Only once.")
    die_once(monkeypatch, bot.job.delivery.sender.line, "reply", after=after)
    crash_and_recover(bot, accepted(bot, chat, "tell me a joke"))
    assert [each.kind for each in line.sent] == ["reply"]
    assert model.call_count == 1
    assert "Only once." in bot.everything_stored()


def test_a_kill_after_a_push_answers_once(bot, chat, line, clock, monkeypatch):
    event_id = accepted(bot, chat, "Paris time")
    clock.advance(seconds=65)
    die_once(monkeypatch, bot.job.delivery.sender.line, "push", after=True)
    crash_and_recover(bot, event_id)
    assert [each.kind for each in line.sent] == ["push"]


def test_a_change_is_made_once_though_the_model_rewords_it(bot, chat, model, monkeypatch):
    model.calls("manage_schedule", action="remind", time="+30", text="check in").then_says("Set.")
    model.calls("manage_schedule", action="remind", time="+30", text="Check in!").then_says("Set.")
    die_once(monkeypatch, type(bot.job.delivery), "send")
    crash_and_recover(bot, accepted(bot, chat, "remind me to check in"))
    assert chat.latest.text == "Set."
    assert chat.says("my reminders").card.text.count("⏰") == 1


def test_an_instance_taken_for_dead_cannot_answer_too(bot, chat, line):
    event_id = accepted(bot, chat, "Paris time")
    stale = bot.components.store.inbox.begin(event_id)
    bot.job(event_id)
    with pytest.raises(Superseded):
        bot.job.delivery.send(stale, bot.job._respond(stale).outbox, Deadline.after(1))
    assert len(line.sent) == 1


def test_an_event_that_keeps_killing_the_process_gets_an_apology(bot, chat):
    event_id = accepted(bot, chat, "台北天氣")
    for _ in range(3):
        bot.components.store.inbox.begin(event_id)
    bot.job(event_id)
    assert "抱歉" in chat.latest.text


def test_a_crash_gets_an_apology_and_does_not_block_the_chat(chat, monkeypatch):
    def broken(_exchange):
        raise RuntimeError("secret detail")

    monkeypatch.setitem(dispatch._REQUESTS, "pin", broken)
    assert chat.pins(0, 0).text == "Sorry, something went wrong on my side. Please try again."
    assert "Paris" in chat.says("Paris time").text


def test_the_turn_ends_while_the_reply_token_still_works(bot, chat, clock, model, line):
    model.hangs()
    event_id = accepted(bot, chat, "tell me a joke")
    clock.advance(seconds=58)
    attempt = bot.components.store.inbox.begin(event_id)
    assert bot.job._deadline(attempt, bot.job._time_left(attempt)).remaining < 1
    bot.job(event_id)
    assert [each.kind for each in line.sent] == ["reply"]


def test_a_short_history_does_not_let_a_redelivery_through(bot, chat, clock, configure):
    configure["history_days"] = 0.01
    event = chat.events.text(chat.source, "Paris time")
    chat.sends(event)
    clock.advance(minutes=16)
    bot.components.store.erasure.erase_expired()
    assert not chat.sends(redelivered(event))


def test_a_corrected_change_is_not_repeated_after_a_kill(bot, chat, model, monkeypatch):
    model.calls("manage_schedule", action="remind", text="go")
    for _ in range(2):
        model.calls("manage_schedule", action="remind", time="+30", text="go").then_says("Set.")
    die_once(monkeypatch, type(bot.job.delivery), "send")
    crash_and_recover(bot, accepted(bot, chat, "remind me to go"))
    assert chat.says("my reminders").card.text.count("⏰") == 1


def test_a_crash_after_the_reply_leaves_no_text_behind(bot, chat, monkeypatch):
    monkeypatch.setattr(type(bot.components.store.chats), "add_turn", lambda *_: 1 / 0)
    assert chat.says("Reykjavik time").card
    assert "Reykjavik" not in bot.everything_stored()
