"""OpenAI's models as of 2027-01-02: what each accepts, and what it costs."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Tokens:
    input: int
    """All input tokens, including those read from or written to the cache."""
    output: int
    cached: int = 0
    written: int = 0


@dataclass(frozen=True)
class Price:
    """US dollars per million tokens."""

    input: float
    cached: float
    output: float
    write_factor: float = 1.25
    """What writing to the cache costs, as a multiple of plain input."""

    def of(self, tokens: Tokens) -> float:
        plain = max(0, tokens.input - tokens.cached - tokens.written)
        uncached = (plain + tokens.written * self.write_factor) * self.input
        return (uncached + tokens.cached * self.cached + tokens.output * self.output) / 1e6


@dataclass(frozen=True)
class Family:
    price: Price
    least_effort: str | None = "none"
    """The lowest reasoning effort, or None if it has none. Above `none`, tools need Responses."""

    @property
    def has_breakpoints(self) -> bool:
        """Whether it accepts cache breakpoints, as the models that charge for cache writes do."""
        return self.price.write_factor > 1


FAMILIES = {
    "gpt-6-luna": Family(Price(0.10, 0.01, 0.50)),
    "gpt-5.6-luna": Family(Price(0.20, 0.02, 1.20)),
    "gpt-6.1-terra": Family(Price(1, 0.05, 5)),
    "gpt-6-sol": Family(Price(2, 0.20, 10)),
    "gpt-6.1-sol": Family(Price(2, 0.10, 10), "low"),
    "gpt-6.2-sol": Family(Price(2, 0.10, 10), "low"),
    "gpt-6.2-astra": Family(Price(8, 0.40, 40), "low"),
    "gpt-6.3-astra": Family(Price(8, 0.40, 40), "low"),
    "gpt-5.4-mini": Family(Price(0.75, 0.075, 4.50, 1)),
    "gpt-5.4-nano": Family(Price(0.20, 0.02, 1.25, 1)),
    "gpt-5.1": Family(Price(1.25, 0.125, 10, 1)),
    "gpt-4o-mini": Family(Price(0.15, 0.075, 0.60, 1), None),
    "gpt-4.1-mini": Family(Price(0.40, 0.10, 1.60, 1), None),
}
FREE = Price(0, 0, 0)
# Above every model listed, so that an unknown one cannot slip past the spend ceiling.
CAUTIOUS = Price(10, 1, 50)

TRANSCRIPTION_USD_PER_MINUTE = {"gpt-transcribe": 0.0045}
CAUTIOUS_USD_PER_MINUTE = 0.01

_SNAPSHOT = re.compile(r"-\d{4}-\d\d-\d\d$")


def family_of(model: str) -> Family | None:
    return FAMILIES.get(_SNAPSHOT.sub("", model.lower()))
