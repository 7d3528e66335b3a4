"""Switching lights."""

from typing import Annotated

from pydantic import Field

from config.settings import Settings
from domain.results import NotAllowed
from language.folding import fold
from tools.context import ToolContext
from tools.lights.results import Light, LightStates, Switch, WhichLight
from tools.lights.service import HomeAssistant
from tools.tool import Arguments, tool
from views.wording import translatable


def _is_configured(settings: Settings) -> bool:
    return bool(
        settings.home_assistant_url
        and settings.home_assistant_token
        and settings.home_assistant_lights
        and settings.home_assistant_user_ids
    )


def _switches(arguments: Arguments) -> bool:
    return arguments["state"] is not None or arguments["brightness_percent"] is not None


def _describe(context: ToolContext, arguments: Arguments) -> list[str]:
    chosen, wanted, percent = _choose(_lights(context), **arguments)
    words = context.words
    if wanted == "off":
        return [words("Turn off: {light}", light=light.name) for light in chosen]
    level = f" ({percent}%)" if percent else ""
    return [words("Turn on: {light}", light=light.name) + level for light in chosen]


@tool(
    is_configured=_is_configured,
    changes=_switches,
    needs_chat=True,
    confirm_title=translatable("Switch a light"),
    describe=_describe,
)
def set_light(
    context: ToolContext,
    light: Annotated[str, Field(max_length=255)] = "",
    state: Switch | None = None,
    brightness_percent: Annotated[int, Field(ge=0, le=100)] | None = None,
) -> LightStates:
    """Switch a light by name, or "all". With all null, list the lights and their states."""
    lights = _lights(context)
    if state is None and brightness_percent is None:
        return LightStates(_named(light, lights) or lights)
    chosen, wanted, percent = _choose(lights, light, state, brightness_percent)
    home = context.providers[HomeAssistant]
    return LightStates(home.switch(chosen, wanted, percent, context.deadline), wanted)


def _lights(context: ToolContext) -> tuple[Light, ...]:
    """Read the lights, for a user who may use them."""
    chat = context.chat
    allowed = {user_id.lower() for user_id in context.settings.home_assistant_user_ids}
    if not chat.is_private or (chat.user_id or "").lower() not in allowed:
        raise NotAllowed("Only users the operator has listed may use lights, in a private chat.")
    return context.providers[HomeAssistant].lights(context.deadline)


def _choose(
    lights: tuple[Light, ...], light: str, state: Switch | None, brightness_percent: int | None
) -> tuple[tuple[Light, ...], Switch, int | None]:
    """Return the lights that a call switches, their new state, and their brightness."""
    wanted: Switch = "off" if state == "off" or brightness_percent == 0 else "on"
    percent = brightness_percent if wanted == "on" else None
    if not (chosen := _named(light, lights)):
        raise WhichLight(lights, wanted, percent)
    return chosen, wanted, percent


def _named(name: str, lights: tuple[Light, ...]) -> tuple[Light, ...]:
    """Return every light for "all", the one light that `name` matches, or else none."""
    name = fold(name)
    if name == "all":
        return lights
    exact = tuple(light for light in lights if name in (fold(light.name), light.entity_id))
    matches = exact or tuple(
        light
        for light in lights
        if name in fold(light.name) or name in light.entity_id.replace("_", " ")
    )
    return matches if len(matches) == 1 else ()
