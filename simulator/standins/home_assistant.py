"""Home Assistant's REST API, with three sample lights."""

from dataclasses import dataclass

from domain.clock import Clock
from simulator.standins.base import Request, Response, StandIn

TOKEN = "sample-home-assistant-token"
_COMMAND_FIELDS = {"on": {"entity_id", "brightness_pct"}, "off": {"entity_id"}}


@dataclass
class Lamp:
    name: str
    state: str = "on"
    brightness: int = 255
    obeys: bool = True


class HomeAssistantStandIn(StandIn):
    name = "home_assistant"
    is_optional = True

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self.lamps = {
            "light.living_room": Lamp("客廳燈"),
            "light.bedroom": Lamp("Bedroom lamp"),
            "light.porch": Lamp("Porch"),
        }

    def answer(self, request: Request) -> Response:
        if request.headers.get("Authorization") != f"Bearer {TOKEN}":
            return Response("401: Unauthorized", 401)
        if request.method == "GET":
            return self._state(request.path.removeprefix("/api/states/"))
        state, command = request.path.removeprefix("/api/services/light/turn_"), request.json
        if state not in _COMMAND_FIELDS or set(command) - _COMMAND_FIELDS[state]:
            return Response("400: Bad Request", 400)
        for entity_id, lamp in self.lamps.items():
            if entity_id in command["entity_id"] and lamp.obeys and lamp.state != "unavailable":
                lamp.state = state
                if "brightness_pct" in command:
                    lamp.brightness = round(command["brightness_pct"] * 2.55)
        return Response([])

    def _state(self, entity_id: str) -> Response:
        if not (lamp := self.lamps.get(entity_id)):
            return Response({"message": "Entity not found."}, 404)
        brightness = lamp.brightness if lamp.state == "on" else None
        mode = "brightness" if lamp.state == "on" else None
        attributes = {"friendly_name": lamp.name, "brightness": brightness, "color_mode": mode}
        return Response({"entity_id": entity_id, "state": lamp.state, "attributes": attributes})
