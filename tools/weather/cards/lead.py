"""The panels that open a weather card: what was asked first, then the rain if it matters."""

from collections.abc import Sequence

from tools.weather.cards import answers, parts
from tools.weather.cards import wording as say
from tools.weather.cards.phrases import warning_advice
from tools.weather.outlook import Outlook
from tools.weather.results import About
from views import flex
from views.flex import Component
from views.wording import Words

# Rain has none, since the umbrella panel is its answer.
SYMBOLS: dict[About | None, str] = {
    "snow": "❄️",
    "temperature": "🌡️",
    "clothes": "🧥",
    "wind": "💨",
    "sun": "🌅",
    "sunrise": "🌅",
    "sunset": "🌇",
    "air": "😷",
    "fog": "🌫️",
    "thunder": "⚡",
    "humidity": "💧",
    "uv": "🧴",
    "frost": "🧊",
    "other": "❔",
}


def asked_panel(about: About | None, lines: Sequence[str], warning: str) -> Component:
    """Build the panel that answers the question. Any `warning` still comes first in it."""
    if warning:
        return parts.panel("unknown", "\n".join(lines), warning=warning)
    look = (SYMBOLS[about], flex.INK, flex.PANEL)
    return parts.panel_of(look, lines[0], "\n".join(lines[1:]))


def panels(
    days: Sequence[Outlook], about: About | None, said: Sequence[str], words: Words
) -> list[Component]:
    """Build the opening panels from `said`, the sentences that answer what was asked."""
    if len(days) > 1:
        (day, decision), times = answers.days_decision(days, words), []
    else:
        day = days[0]
        decision, times = say.decision(day, words), say.rain_times(day, words)
    warning, said = warning_advice(days, words), [each for each in said if each]

    def rain(warning: str) -> Component:
        return parts.panel(day.verdict, decision, "\n".join(times), day.falls, warning=warning)

    # A question about snow can have the decision itself as its answer.
    if about not in SYMBOLS or not said or said[0] == decision:
        return [rain(warning)]
    lines = [said[0], *(each for each in said[1:] if each not in (decision, *times))]
    if warning:  # A second panel, in its own calm colours, would read as an all-clear.
        return [asked_panel(about, [*lines, words.sentences(decision, *times)], warning)]
    asked = asked_panel(about, lines, "")
    is_worth_telling = day.verdict in ("wet", "maybe") or times
    return [asked, rain("") | {"margin": "md"}] if is_worth_telling else [asked]
