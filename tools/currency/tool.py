"""Converting money."""

import unicodedata
from decimal import Decimal
from functools import cache
from typing import Annotated

from babel.numbers import get_territory_currencies, list_currencies
from pydantic import Field

from domain.chat import Chat
from domain.results import BadArguments
from places.whereabouts import USUAL_COUNTRIES
from tools.context import ToolContext
from tools.currency.results import Conversion
from tools.currency.service import ExchangeRates
from tools.tool import tool
from views.wording import Words

MAX_AMOUNT = 10**13

Currency = Annotated[str, Field(max_length=40)]

_NICKNAMES = {"NTD": "TWD", "NT": "TWD", "NT$": "TWD", "RMB": "CNY", "YEN": "JPY", "BAHT": "THB"}
_known_codes = cache(list_currencies)


@tool(may_end_turn=True)
def convert_currency(
    context: ToolContext, amount: float = 1, source: Currency = "", target: Currency = ""
) -> Conversion:
    """Convert money between ISO 4217 codes. With no target, the user's own."""
    chat, words = context.chat, context.words
    if not 0 <= amount <= MAX_AMOUNT:
        cause = words("I can convert amounts from 0 to {most}.", most=words.number(MAX_AMOUNT))
        raise BadArguments(f"amount: must be from 0 to {MAX_AMOUNT:,}.", for_user=cause)
    source, target = _code(source, words), _code(target, words)
    nearby = [place for place in (*chat.recent_places, chat.preferences.pin) if place]
    target = target or _currency_of(context, [_home_country(chat)], source)
    source = source or _currency_of(context, [p.country_code for p in nearby], target)
    rate = context.providers[ExchangeRates].rate(source, target, context.deadline)
    return Conversion(Decimal(str(abs(amount))).normalize(), rate)


def _code(text: str, words: Words) -> str:
    code = unicodedata.normalize("NFKC", text).upper()
    code = _NICKNAMES.get(code, code)
    if code and code not in _known_codes():
        raise BadArguments(
            f"{text!r} is not an ISO 4217 code such as TWD. There are no crypto rates.",
            for_user=words(
                "I have no rate for “{currency}”. I convert only national currencies, such as JPY.",
                currency=text,
            ),
        )
    return code


def _home_country(chat: Chat) -> str:
    home = chat.preferences.home
    return home.country_code if home else USUAL_COUNTRIES.get(chat.language, "")


def _currency_of(context: ToolContext, countries: list[str], other_than: str) -> str:
    """Return the first currency of `countries` that is not `other_than`."""
    for country in countries:
        for code in get_territory_currencies(country, context.now().date()):
            if code != other_than:
                return code
    words = context.words
    raise BadArguments(
        "Give both source and target; ask the user if one is not clear.",
        for_user=words("Please name both currencies, such as “1000 JPY to USD”."),
    )
