"""The lights that the operator lets the bot switch."""

from dataclasses import dataclass
from typing import Literal

from domain.results import Facts, ToolError, ToolResult

Switch = Literal["on", "off"]
LightState = Literal["on", "off", "unavailable"]


@dataclass(frozen=True)
class Light:
    entity_id: str
    name: str
    state: LightState
    brightness_percent: int | None = None

    def facts(self) -> Facts:
        dimmed = {"brightness_percent": self.brightness_percent} if self.brightness_percent else {}
        return {"name": self.name, "state": self.state, **dimmed}


@dataclass(frozen=True)
class LightStates(ToolResult):
    """The lights' states as Home Assistant reports them, which may differ from `wanted`."""

    lights: tuple[Light, ...]
    wanted: Switch | None = None

    @property
    def not_switched(self) -> list[str]:
        return [light.name for light in self.lights if self.wanted and light.state != self.wanted]

    def facts(self) -> Facts:
        failed = {"failed_to_switch": self.not_switched} if self.not_switched else {}
        return {"lights": [light.facts() for light in self.lights], **failed}


class WhichLight(ToolError):
    status = "which_light"

    def __init__(
        self, lights: tuple[Light, ...], wanted: Switch, brightness_percent: int | None
    ) -> None:
        names = "; ".join(light.name for light in lights)
        super().__init__(f"Nothing changed. Retry if it is clear which is meant, else ask: {names}")
        self.lights = lights
        self.wanted = wanted
        self.brightness_percent = brightness_percent
