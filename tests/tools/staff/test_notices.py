from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from domain.dialogue import Usage
from domain.report import TurnReport
from scripts.support.seen import Seen
from store.counters import PUSHES, Charge
from tests.support.bot import BOB, InlineBot
from tools.staff.notices import tell_staff_once, waiting_notices

ANSWERED = TurnReport("model", usage=replace(Usage(), calls=1))
NO_CREDIT = TurnReport("fallback", fault="no_credit")


def report(bot, *reports):
    for each in reports:
        tell_staff_once(bot.components.providers, bot.components.store, each)


@pytest.mark.parametrize(
    ("fault", "said"), [("no_credit", "credit has run out"), ("spend_ceiling", "MONTHLY_SPEND_USD")]
)
def test_staff_hear_once_across_instances(
    either_database, bot, make_settings, clock, line, fault, said
):
    bots = [bot, InlineBot(make_settings, clock, line)]
    report(bots[0], TurnReport("direct"))
    report(bots[1], TurnReport("direct"))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(report, bots * 4, [TurnReport("fallback", fault=fault)] * 8))
    clock.advance(days=2)
    report(bot, TurnReport("fallback", fault=fault))
    bots[1].restart()
    assert Seen(line.sent_to(BOB)).text.count(said) == 1


def test_credit_that_runs_out_again_is_news_but_not_twice_a_day(bot, clock, line):
    report(bot, NO_CREDIT, ANSWERED, NO_CREDIT, ANSWERED)
    assert len(line.sent_to(BOB)) == 1
    clock.advance(days=3)
    report(bot, NO_CREDIT, NO_CREDIT)
    assert len(line.sent_to(BOB)) == 2


def test_other_faults_are_not_news(bot, line):
    report(bot, TurnReport("fallback", fault="timeout", undelivered="line_unreachable"))
    assert line.sent_to(BOB) == []


def test_staff_are_warned_while_pushes_are_left(bot, clock, line):
    for used, notices in ((179, 0), (1, 1), (5, 1)):
        bot.components.store.counters.take(Charge(PUSHES, "month", 200, used))
        clock.advance(minutes=1)
        report(bot, ANSWERED)
        assert Seen(line.sent_to(BOB)).text.count("nearly used up") == notices


@pytest.mark.parametrize(("cause", "said"), [("budget", "MONTHLY_PUSHES"), ("quota", "LINE plan")])
def test_a_notice_that_cannot_be_pushed_waits_for_them(bot, kit, configure, line, cause, said):
    if cause == "budget":
        configure["monthly_pushes"] = 0
    line.monthly_quota = 0
    report(bot, *[TurnReport("direct", undelivered=cause)] * 2)
    assert waiting_notices(kit.context) == []
    kit.change_chat(id=BOB, user_id=BOB)
    (view,) = waiting_notices(kit.context)
    assert said in view.notice
    assert waiting_notices(kit.context) == []
