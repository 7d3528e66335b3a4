"""Reviews a model's final text, and says what is wrong with it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from agent.grounding.cleaning import mentions_a_call, without_echoes
from agent.grounding.evidence import KnownFigures, only_asks
from agent.grounding.promises import unfounded_prices, unfounded_times
from agent.instructions import PLACE_EXAMPLE, RULES
from domain.dialogue import ModelMessage, Prompt, UserMessage

Catch = Literal["reasoning", "echo", "written_call", "no_lookup", "figure", "false_claim"]
"""A kind of model text that code kept from the user."""

_CHAT_BLOCK = re.compile(r"\A<chat>\n(.*?)\n</chat>\n", re.DOTALL)
_OBJECTION = (
    "<check>The user has not seen your answer, since these are not in the facts or results: {}. "
    "Answer the user again, in their language, with only the prices and times given. Write out any "
    "sum in full, or leave the total out.</check>"
)


@dataclass(frozen=True)
class Reviewer:
    prompt: Prompt
    needs_lookup: bool
    """The question cannot be answered without live data."""
    is_a_business: bool
    """Guests take the bot's prices and hours as promises, so general knowledge will not do."""

    def without_echoes(self, text: str) -> str:
        cleaned = without_echoes(text, RULES, self._chat_facts.split("\n"))
        return "\n".join(line for line in cleaned.split("\n") if PLACE_EXAMPLE not in line)

    def fault_in(self, text: str, results: Sequence[str], has_looked_up: bool) -> Catch | None:
        """Return why the text must not be sent, or None. `results` are this turn's tool results."""
        if mentions_a_call(text, [tool.name for tool in self.prompt.tools]):
            return "written_call"
        evidence = self._evidence(results)
        if has_looked_up:
            return None if evidence.supports(text) else "figure"
        if self.needs_lookup and not results and not (only_asks(text) and evidence.supports(text)):
            return "no_lookup"
        return "no_lookup" if not self._has_photo and evidence.invents_live_data(text) else None

    def objection_to(self, text: str, results: Sequence[str], has_looked_up: bool) -> str:
        """Return what to tell a business's model about prices or times that it was not given."""
        if not self.is_a_business or self._has_photo:
            return ""
        evidence = self._evidence(results)
        times = [] if has_looked_up else unfounded_times(text, evidence)
        unfounded = [*times, *unfounded_prices(text, evidence)]
        return _OBJECTION.format(", ".join(unfounded)) if unfounded else ""

    @property
    def _has_photo(self) -> bool:
        """A photo may show a forecast or a price, which the model is right to read out."""
        return any(isinstance(each, UserMessage) and each.image for each in self.prompt.messages)

    @property
    def _chat_facts(self) -> str:
        asked = [each for each in self.prompt.messages if isinstance(each, UserMessage)]
        return found[1] if asked and (found := _CHAT_BLOCK.match(asked[-1].text)) else ""

    def _evidence(self, results: Sequence[str]) -> KnownFigures:
        messages = self.prompt.messages
        questions = [_CHAT_BLOCK.sub("", m.text) for m in messages if isinstance(m, UserMessage)]
        answers = [each.text for each in messages if isinstance(each, ModelMessage)]
        operator_facts = self.prompt.instructions.replace(RULES, "")
        return KnownFigures(results, questions, [*answers, self._chat_facts, operator_facts])
