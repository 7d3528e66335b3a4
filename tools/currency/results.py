"""Exchange rates and conversions, in exact decimals."""

from dataclasses import dataclass
from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal

from babel.core import get_global
from babel.numbers import get_currency_precision

from domain.results import Facts, ToolResult

_SHOWN_RATE = Context(prec=5, rounding=ROUND_HALF_UP)
# Below this many of the smallest coin, rounding to one could be over 5% out.
_FEW_COINS = 10


@dataclass(frozen=True)
class Rate:
    """An exchange rate, held as each currency per US dollar so that both directions agree."""

    source: str
    target: str
    source_per_dollar: Decimal
    target_per_dollar: Decimal
    day: date
    service: str

    @property
    def value(self) -> Decimal:
        """The rate, rounded for display. Conversions use the full figures."""
        return _SHOWN_RATE.divide(self.target_per_dollar, self.source_per_dollar)

    def reversed(self) -> "Rate":
        per_dollar = self.target_per_dollar, self.source_per_dollar
        return Rate(self.target, self.source, *per_dollar, self.day, self.service)

    def convert(self, amount: Decimal) -> Decimal:
        exact = self._exactly(amount)
        smallest_unit = Decimal(10) ** -get_currency_precision(self.target)
        # One dong is worth a small part of a cent, which is not the same as nothing.
        if 0 < exact < smallest_unit:
            return _SHOWN_RATE.plus(exact)
        return exact.quantize(smallest_unit, ROUND_HALF_UP)

    def in_cash(self, amount: Decimal) -> Decimal:
        """Convert and round to the smallest coin in use: Taiwan's cents exist only in banks."""
        fractions = get_global("currency_fractions")
        _, _, cash_digits, _ = fractions.get(self.target, fractions["DEFAULT"])
        exact, coin = self._exactly(amount), Decimal(10) ** -cash_digits
        if 0 < exact < _FEW_COINS * coin:
            return self.convert(amount)
        return exact.quantize(coin, ROUND_HALF_UP)

    def _exactly(self, amount: Decimal) -> Decimal:
        return amount * self.target_per_dollar / self.source_per_dollar


@dataclass(frozen=True)
class Conversion(ToolResult):
    amount: Decimal
    rate: Rate

    @property
    def converted(self) -> Decimal:
        return self.rate.convert(self.amount)

    def facts(self) -> Facts:
        rate = self.rate
        return {
            "amount": f"{self.amount:f} {rate.source}",
            "converted": f"{self.converted:f} {rate.target}",
            "rate": f"1 {rate.source} = {rate.value:f} {rate.target}",
            "rate_date": rate.day.isoformat(),
            "note": "Mid-market rate; banks and cards give a little less.",
        }
