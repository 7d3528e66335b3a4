"""How one event was answered, for logs, statistics and the simulator."""

from dataclasses import dataclass, field
from typing import Literal

from domain.dialogue import ModelFault, Usage
from domain.results import Outcome

Route = Literal["direct", "guessed", "model", "fallback", "fixed"]


@dataclass(frozen=True)
class TurnReport:
    route: Route
    """`direct` and `fixed` use no model; `guessed` gives it the result of a guessed call."""
    outcomes: tuple[Outcome, ...] = ()
    usage: Usage = field(default_factory=Usage)
    fault: ModelFault | None = None
    catches: tuple[str, ...] = ()
    """The kinds of text that the model wrote and code kept from the user."""
    has_crashed: bool = False
    undelivered: str = ""
    """Why LINE did not get the answer, if it did not."""
    seconds: float = 0.0
    """The time from the webhook until LINE accepted the answer."""
