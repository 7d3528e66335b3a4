"""How one tool result is shown. Each feature registers its own views with `present`."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import singledispatch

from views.actions import Action
from views.flex import Component
from views.wording import Words


@dataclass(frozen=True)
class View:
    summary: str = ""
    """A line or two that leads with the decision and names the place and date.

    It is the answer when no model words one, and always the card's `altText`.
    """
    card: Component | None = None
    buttons: Sequence[Action | None] = ()
    """Quick replies: the natural next steps."""
    notice: str = ""
    """Said after the answer whatever the model wrote, such as that live data is missing."""
    is_urgent: bool = False
    """Whether the summary and card go before anything that the model wrote."""
    subject: Hashable = None
    """What the card shows. Of several views of one subject, only the first sends its card."""


@singledispatch
def present(result: object, words: Words) -> View:
    """Build a result's view. The default is empty, which leaves the answer to the model."""
    return View()


@singledispatch
def present_pair(first: object, second: object, words: Words) -> View | None:
    """Build one view for two results that belong side by side. None shows them one by one."""
    return None
