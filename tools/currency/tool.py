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

MAX_AMOUNT = 10**13

Currency = Annotated[str, Field(max_length=40)]

_NICKNAMES = {"NTD": "TWD", "NT": "TWD", "NT$": "TWD", "RMB": "CNY", "YEN": "JPY", "BAHT": "THB"}
_known_codes = cache(list_currencies)


@tool()
def convert_currency(
    context: ToolContext, amount: float = 1, source: Currency = "", target: Currency = ""
) -> Conversion:
    """Convert money between ISO 4217 codes. Null target: the user's own."""
    if not 0 <= amount <= MAX_AMOUNT:
        raise BadArguments(f"amount: must be from 0 to {MAX_AMOUNT:,}.")
    chat = context.chat
    nearby = [place for place in (*chat.recent_places, chat.preferences.pin) if place]
    target = _code(target) or _currency_of(context, [_home_country(chat)], _code(source))
    source = _code(source) or _currency_of(context, [p.country_code for p in nearby], target)
    rate = context.providers[ExchangeRates].rate(source, target, context.deadline)
    return Conversion(Decimal(str(abs(amount))).normalize(), rate)


def _code(text: str) -> str:
    code = unicodedata.normalize("NFKC", text).upper()
    code = _NICKNAMES.get(code, code)
    if code and code not in _known_codes():
        raise BadArguments(f"{text!r} is not an ISO 4217 code such as TWD, JPY or THB.")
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
    raise BadArguments("Give both source and target; ask the user if one is not clear.")
