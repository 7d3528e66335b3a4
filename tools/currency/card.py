"""The card for a converted amount, with a short table for reading price tags."""

from decimal import Decimal

from babel.numbers import format_decimal, get_currency_name

from domain.dialogue import ToolCall
from tools.currency.results import Conversion, Rate
from views import actions, flex
from views.view import View, present
from views.wording import Words

_TABLE_STEPS = (1, 5, 10, 50, 100)


@present.register
def _conversion(conversion: Conversion, words: Words) -> View:
    rate = conversion.rate
    amount = _with_currency(conversion.amount, rate.source, words)
    cash = rate.in_cash(conversion.amount)
    converted = _with_currency(cash, rate.target, words)
    dated = words("Mid-market rate of {date}.", date=words.day(rate.day, "yMMMd"))
    card = flex.bubble(
        *(_table_row(each, rate, words) for each in _price_tags(rate)),
        flex.separator(margin="md"),
        flex.text(_rate_line(rate, words), "xs", flex.MUTED, margin="md"),
        flex.text(_rate_line(rate.reversed(), words), "xs", flex.MUTED),
        flex.credit(words.sentences(dated, words("Banks and cards give a little less."))),
        flex.caption(rate.service),
        header=flex.banner(f"≈ {_number(cash, words)} {rate.target}", amount),
    )
    other_way = ToolCall.of(
        "convert_currency",
        amount=int(_price_tags(rate.reversed())[2]),
        source=rate.target,
        target=rate.source,
    )
    return View(
        words.sentences(
            words("{amount} is about {converted}.", amount=amount, converted=converted), dated
        ),
        card,
        [actions.tap(f"{rate.target} → {rate.source}", other_way)],
    )


def _number(value: Decimal, words: Words) -> str:
    """Format a number with exactly the decimals that it was rounded to."""
    decimals = len(f"{value:f}".partition(".")[2])
    return format_decimal(value, f"#,##0.{'0' * decimals}".rstrip("."), words.locale)


def _with_currency(value: Decimal, code: str, words: Words) -> str:
    if words.language == "ru" and value == value.to_integral():
        value = value.to_integral()  # "450,00" would take the case of a fraction: "рубля".
    # Not symbols: $ and ¥ each stand for several of our users' currencies.
    return f"{_number(value, words)} {get_currency_name(code, value, words.locale)}"


def _price_tags(rate: Rate) -> list[Decimal]:
    """Return round amounts for the table, starting near the price of a bottle of water."""
    unit = Decimal(10) ** max(0, rate.source_per_dollar.adjusted())
    return [unit * step for step in _TABLE_STEPS]


def _table_row(amount: Decimal, rate: Rate, words: Words) -> flex.Component:
    converted = _number(rate.in_cash(amount), words)
    return flex.row(
        flex.text(f"{_number(amount, words)} {rate.source}"),
        flex.text(f"{converted} {rate.target}", weight="bold", align="end"),
    )


def _rate_line(rate: Rate, words: Words) -> str:
    return f"1 {rate.source} = {_number(rate.value, words)} {rate.target}"
