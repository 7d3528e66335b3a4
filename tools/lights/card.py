"""The lights' states, as read back from Home Assistant."""

from babel.lists import format_list

from domain.dialogue import ToolCall
from tools.lights.results import Light, LightState, LightStates, Switch, WhichLight
from views import actions, flex
from views.view import View, present
from views.wording import Words, translatable

MAX_ROWS = 20
MAX_BUTTONS = 13

_STATES: dict[LightState, tuple[str, str]] = {
    "on": (translatable("Switched on"), flex.AMBER),
    "off": (translatable("Switched off"), flex.MUTED),
    "unavailable": (translatable("Not responding"), flex.RED),
}


@present.register
def _states(result: LightStates, words: Words) -> View:
    lights = result.lights[:MAX_ROWS]
    card = flex.bubble(
        *(_row(light, words) for light in lights),
        flex.credit(words("Tap a light to switch it.")),
        flex.caption("Home Assistant"),
        header=flex.banner(words("Lights"), color=flex.AMBER),
    )
    notice = ""
    if result.not_switched:
        names = format_list(result.not_switched, locale=words.locale)
        notice = words("Could not switch {names}.", names=names)
    summary = "\n".join(f"{light.name}: {_state(light, words)}" for light in lights)
    return View(summary, card, notice=notice)


@present.register
def _which(error: WhichLight, words: Words) -> View:
    choices = [(words("All lights"), "all"), *((x.name, x.entity_id) for x in error.lights)]
    buttons = [
        actions.tap(label, _call(light, error.wanted, error.brightness_percent))
        for label, light in choices
    ]
    return View(words("Which light?"), buttons=buttons[:MAX_BUTTONS])


def _call(light: str, state: Switch, percent: int | None = None) -> ToolCall:
    return ToolCall.of("set_light", light=light, state=state, brightness_percent=percent)


def _state(light: Light, words: Words) -> str:
    state = words(_STATES[light.state][0])
    return f"{state} {light.brightness_percent}%" if light.brightness_percent else state


def _row(light: Light, words: Words) -> flex.Component:
    tap = actions.tap(light.name, _call(light.entity_id, "off" if light.state == "on" else "on"))
    return flex.row(
        flex.text(light.name),
        flex.text(_state(light, words), color=_STATES[light.state][1], weight="bold", flex=0),
        spacing="md",
        paddingTop="6px",
        paddingBottom="6px",
        **({"action": tap} if tap else {}),
    )
