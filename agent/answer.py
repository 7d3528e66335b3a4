"""The assistant's answer to one question."""

from dataclasses import dataclass, field

from domain.dialogue import ModelError, Usage
from domain.report import Route, TurnReport
from domain.results import Outcome


@dataclass(frozen=True)
class Answer:
    route: Route
    outcomes: tuple[Outcome, ...] = ()
    """The results that the answer rests on. After a failure, those fetched by then."""
    text: str = ""
    """The model's words. When there are none, the cards' own summaries are the answer."""
    usage: Usage = field(default_factory=Usage)
    error: ModelError | None = None
    has_outside_text: bool = False
    catches: tuple[str, ...] = ()
    """The kinds of text that the model wrote and code kept from the user."""

    @property
    def report(self) -> TurnReport:
        fault = self.error.fault if self.error else None
        return TurnReport(self.route, self.outcomes, self.usage, fault, catches=self.catches)
