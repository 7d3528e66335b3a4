"""Composes one reply from the model's text and the tools' results."""

import re
from collections.abc import Sequence
from dataclasses import replace

from domain.dialogue import ModelFault
from domain.events import LineMessage
from domain.results import AmbiguousPlace, NeedsTap, Outcome
from views import flex
from views.confirmation import confirmation
from views.failures import model_trouble, which_place
from views.markdown import flatten_markdown
from views.messages import pack
from views.view import View, present, present_pair
from views.wording import Words

MAX_ANSWER_LENGTH = 25_000

_MESSAGE_BREAK = re.compile(r"^[ \t]*-{3,}[ \t\r]*$", re.MULTILINE)


def present_all(outcomes: Sequence[Outcome], key: str, words: Words) -> list[View]:
    """Build the views for a turn's outcomes. `key` is what a Confirm button carries back."""
    results = [outcome.result for outcome in outcomes]
    if len(results) == 2 and (side_by_side := present_pair(results[0], results[1], words)):
        return [side_by_side]
    pending = [(each.call, each.result) for each in outcomes if isinstance(each.result, NeedsTap)]
    views = [
        which_place(outcome.result, outcome.call, words)
        if isinstance(outcome.result, AmbiguousPlace)
        else present(outcome.result, words)
        for outcome in outcomes
    ]
    # Two cards of one kind and title show one thing, such as a list, before and after a change.
    titles = [
        (type(result), flex.title_of(view.card))
        for result, view in zip(results, views, strict=True)
    ]
    for at, view in enumerate(views):
        is_outdated = outcomes[at].is_stateful and titles[at] in titles[at + 1 :]
        is_shown = view.subject and view.subject in [each.subject for each in views[:at]]
        if view.card and (is_outdated or is_shown):
            views[at] = replace(view, card=None, buttons=())
    return [confirmation(pending, key, words), *views] if pending else views


def compose(
    model_text: str,
    views: Sequence[View],
    fault: ModelFault | None,
    words: Words,
    heading: str = "",
) -> list[LineMessage]:
    """Build a reply, which is never empty. With no model text, the views' summaries are used."""
    clean = model_text[:MAX_ANSWER_LENGTH].encode(errors="replace").decode().replace("\0", "")
    texts = list(filter(None, map(flatten_markdown, _MESSAGE_BREAK.split(clean))))
    if not texts:
        summaries = dict.fromkeys(view.summary for view in views if not view.is_urgent)
        texts = ["\n\n".join(filter(None, summaries))]
        has_results = any(view.summary or view.notice for view in views)
        if fault or model_text:  # Text that flattens to nothing, such as an empty code fence.
            has_card = any(view.card for view in views)
            views = [*views, model_trouble(fault or "empty", has_results, has_card, words)]
        elif not has_results:
            texts = [words("Done.")]
    texts[0] = f"{heading}\n\n{texts[0]}"
    return pack(texts, views)
