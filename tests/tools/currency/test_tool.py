import random
from decimal import Decimal
from fractions import Fraction

import pytest

from domain.results import BadArguments, NothingFound, Unavailable
from simulator.standins.exchange_rates import CurrencyApiStandIn, FrankfurterStandIn
from views.view import present
from views.wording import Words


def convert(kit, amount=10000, source="JPY", target="TWD"):
    return kit.run("convert_currency", amount=amount, source=source, target=target)


@pytest.mark.parametrize(
    ("amount", "source", "target", "expected"),
    [
        (10000, "JPY", "TWD", "2000.00 TWD"),
        (0.5, "TWD", "JPY", "3 JPY"),
        (10, "USD", "KWD", "3.070 KWD"),
        (100, " ｎｔｄ ", "baht", "103.13 THB"),
        (1, "VND", "USD", "0.000038462 USD"),
        (5, "USD", "USD", "5.00 USD"),
    ],
)
def test_sums_have_the_currencys_own_decimals(kit, amount, source, target, expected):
    facts = convert(kit, amount, source, target).facts()
    assert (facts["converted"], facts["rate_date"]) == (expected, "2027-01-01")


def test_sums_are_within_half_a_cent_of_exact(kit):
    rate, dice = convert(kit, source="THB").rate, random.Random(1)
    for cents in (dice.randrange(100, 10**15) for _ in range(500)):
        error = Fraction(rate.convert(Decimal(cents) / 100)) - Fraction(cents, 100) * 32 / 33
        assert abs(error) <= Fraction(1, 200)


def test_the_target_defaults_to_the_users_own_currency(kit):
    assert isinstance(convert(kit, target=None), BadArguments)
    kit.change_chat(language="th")
    assert convert(kit, target=None).rate.target == "THB"


@pytest.mark.parametrize("arguments", [{"amount": -1}, {"amount": 1e30}, {"source": "../x"}])
def test_nonsense_is_refused_before_any_request(kit, standins, arguments):
    assert isinstance(convert(kit, **arguments), BadArguments)
    assert not standins[FrankfurterStandIn].requests


def test_a_follow_up_keeps_the_fallbacks_rate(kit, standins):
    standins[FrankfurterStandIn].replies({"status": 503}, 503, times=1)
    first = convert(kit).rate
    assert first.service == "currency-api"
    assert convert(kit, 35000).rate == first
    assert convert(kit, 1, "TWD", "JPY").rate == first.reversed()


def test_an_old_rate_gives_way_to_a_newer_one(kit, standins):
    rows = [("JPY", "2027-01-01"), ("TWD", "2026-11-30")]
    standins[FrankfurterStandIn].replies([{"quote": q, "date": d, "rate": 9} for q, d in rows])
    assert convert(kit).facts()["rate_date"] == "2027-01-02"


def test_no_rate_is_not_the_same_as_no_service(kit, standins, clock):
    assert isinstance(convert(kit, source="ISK"), NothingFound)
    clock.advance(hours=7)
    standins[FrankfurterStandIn].replies([])
    standins[CurrencyApiStandIn].replies("<html>")
    assert isinstance(convert(kit), Unavailable)


def test_the_recorded_fallback_and_frankfurters_own_example(kit, standins, recorded):
    reply = recorded("frankfurter/openapi-v2.json")["paths"]["/rates"]["get"]["responses"]["200"]
    standins[FrankfurterStandIn].replies(reply["content"]["application/json"]["example"])
    standins[CurrencyApiStandIn].replies(recorded("currency-api/usd.min.json"))
    yen_per_twd = recorded("currency-api/twd.min.json")["twd"]["jpy"]
    assert convert(kit, 1000, "TWD", "JPY").converted == round(1000 * yen_per_twd)
    standins[CurrencyApiStandIn].replies(status=500)
    kit.context.providers.clock.advance(hours=7)
    assert convert(kit, 100, "EUR", "GBP").converted == Decimal("86.23")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"source": "BTC"}, "no rate for “BTC”"),
        ({"amount": -5}, "from 0 to"),
        ({"target": None}, "both currencies"),
    ],
)
def test_the_user_is_told_the_real_cause(kit, arguments, cause):
    assert cause in convert(kit, **arguments).for_user


def test_the_summary_is_a_whole_answer(kit):
    summary = present(convert(kit), kit.context.words).summary
    assert summary.startswith("10,000 Japanese yen is about 2,000 New Taiwan dollars.")


def test_a_whole_sum_takes_the_russian_plural(kit, clock):
    result = kit.run("convert_currency", amount=900, source="JPY", target="RUB")
    assert "450 российских рублей" in present(result, Words("ru", clock())).summary
