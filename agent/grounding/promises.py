"""Finds the prices and clock times in a business's answer that its facts do not bear out."""

from collections.abc import Iterator
from itertools import combinations, product

from agent.grounding import figures
from agent.grounding.evidence import ROUNDING, KnownFigures, is_about_a_rate, is_near

_MORNING = 8 * 60
# Up to this, a number is a count of guests or nights, and not a price.
_MOST_COUNTED = 31
_MOST_ADDED = 4
_MOST_NUMBERS = 12


def unfounded_times(text: str, known: KnownFigures) -> list[str]:
    """Return the times that were not given, and do not lie between two in the text that were."""
    given: list[int] = []
    others: list[figures.ClockTime] = []
    for sentence in figures.sentences(text):
        times = list(figures.clock_times(figures.normalised(sentence)))
        may_be_evening = len(times) > 1 or "evening" in figures.cues(sentence)
        for time in times:
            # "Check-in is at 3" means 15:00, but "check-out is at 11" does not mean 23:00.
            is_as_written = time.readings[0] >= _MORNING and not may_be_evening
            readings = time.readings[:1] if is_as_written else time.readings
            if found := [minute for minute in readings if minute in known.times]:
                given.append(found[0])
            else:
                others.append(time._replace(readings=readings))
    return [
        "{}:{:02}".format(*divmod(time.readings[0], 60))
        for time in others
        if not (given and any(min(given) < minute < max(given) for minute in time.readings))
    ]


def unfounded_prices(text: str, known: KnownFigures) -> list[str]:
    """Return the prices that were not given in that currency, or worked out from ones that were."""
    prices = [
        price
        for sentence in figures.sentences(text)
        if not (known.results and is_about_a_rate(sentence, set(figures.cues(sentence))))
        for price in figures.prices(figures.normalised(sentence))
    ]
    if not prices:
        return []
    listed = {price.amount for price in figures.prices(known.everything)}
    founded = listed | {each for each in figures.numbers(known.everything) if each > _MOST_COUNTED}
    for _ in range(2):  # A total may be worked out, and then a discount on it.
        worked_out = set(_workings(text, known, listed, founded))
        founded |= worked_out.intersection(figures.numbers(figures.normalised(text)))
    currencies, fetched = figures.currencies(known.everything), figures.numbers(known.fetched)
    return [
        f"{price.amount:.10g} {price.unit}"
        for price in prices
        if (currencies and currencies.isdisjoint(figures.currencies(price.unit)))
        or not (price.amount in founded or is_near(price.amount, fetched, price.amount * ROUNDING))
    ]


def _workings(
    text: str, known: KnownFigures, listed: set[float], founded: set[float]
) -> Iterator[float]:
    """Yield multiples and shares of any listed price, and sums of those that the text shows."""
    plain = figures.normalised(text)
    said = [*figures.numbers(plain)[:_MOST_NUMBERS], *known.latest_numbers[:_MOST_NUMBERS]]
    counts = [1, *(each for each in said if each <= _MOST_COUNTED)]
    multiples = {1, *(a * b for a, b in combinations(counts, 2))}
    shares = {0.5} if "half" in figures.cues(text) else set()
    for percent in list(figures.percentages(plain))[:_MOST_ADDED]:
        shares |= {percent / 100, 1 - percent / 100, 1 + percent / 100}
    shown = [each for each in dict.fromkeys(said) if each in founded][:_MOST_ADDED]
    for price, count, share in product({*listed, *shown}, multiples, {1, *shares}):
        yield round(price * count * share, 2)
    totals = {0.0}
    for price in shown:
        totals |= {total + price * count for total in totals for count in {-1, *counts[:6]}}
    yield from (round(total, 2) for total in totals if total)
