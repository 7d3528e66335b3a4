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


@tool(
    is_configured=_is_configured,
    changes=_switches,
    needs_chat=True,
    confirm_title=translatable("Switch a light"),
)
def set_light(
    context: ToolContext,
    light: Annotated[str, Field(max_length=255)] = "",
    state: Switch | None = None,
    brightness_percent: Annotated[int, Field(ge=0, le=100)] | None = None,
) -> LightStates:
    """Switch a light by name, or "all". With all null, list the lights and their states."""
    chat = context.chat
    allowed = {user_id.lower() for user_id in context.settings.home_assistant_user_ids}
    if not chat.is_private or (chat.user_id or "").lower() not in allowed:
        raise NotAllowed("Only users the operator has listed may use lights, in a private chat.")
    home = context.providers[HomeAssistant]
    lights = home.lights(context.deadline)
    chosen = _named(light, lights)
    if state is None and brightness_percent is None:
        return LightStates(chosen or lights)
    wanted: Switch = "off" if state == "off" or brightness_percent == 0 else "on"
    percent = brightness_percent if wanted == "on" else None
    if not chosen:
        raise WhichLight(lights, wanted, percent)
    return LightStates(home.switch(chosen, wanted, percent, context.deadline), wanted)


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
