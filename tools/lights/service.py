"""Reads and switches the listed lights through Home Assistant's REST API."""

import logging
import time
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any
from urllib.parse import quote

from pydantic import BaseModel

from domain.clock import Deadline
from domain.results import Unavailable
from providers.base import Provider
from providers.http import HttpError, Reply
from providers.probe import Probe
from tools.lights.results import Light, LightState, Switch

SERVICE = "Home Assistant"
# Radio lamps report their new state a moment after the command has been accepted.
SETTLE_SECONDS = 2.0
_POLL_SECONDS = 0.25
_STATES: dict[str, LightState] = {"on": "on", "off": "off"}

log = logging.getLogger(__name__)


class _Attributes(BaseModel):
    friendly_name: str | None = None
    brightness: float | None = None


class _Entity(BaseModel):
    state: str
    attributes: _Attributes = _Attributes()


class HomeAssistant(Provider):
    def probes(self) -> Iterator[Probe]:
        def ask(deadline: Deadline) -> None:
            for light in self.lights(deadline):
                if light.state == "unavailable":
                    raise Unavailable(SERVICE, f"{light.entity_id} is unknown or offline")

        if self.settings.home_assistant_url and self.settings.home_assistant_lights:
            yield Probe(SERVICE, ask, "the lights", "the HOME_ASSISTANT_ settings")

    def lights(self, deadline: Deadline) -> tuple[Light, ...]:
        listed = dict.fromkeys(entity.lower() for entity in self.settings.home_assistant_lights)
        return self._read_all(list(listed), deadline)

    def switch(
        self,
        lights: Sequence[Light],
        wanted: Switch,
        brightness_percent: int | None,
        deadline: Deadline,
    ) -> tuple[Light, ...]:
        """Switch the lights and read their states back, since a 200 does not mean they obeyed."""
        # Only entities that were just read are named, so a listed "all" reaches no other light.
        reachable = [light.entity_id for light in lights if light.state != "unavailable"]
        if not reachable:
            return tuple(lights)
        dimming = {"brightness_pct": brightness_percent} if brightness_percent else {}
        try:
            command = {"entity_id": reachable, **dimming}
            self._request(f"services/light/turn_{wanted}", deadline, command)
        except Unavailable as error:
            # Some lamps may have obeyed all the same, and reading back tells which.
            log.warning("light command failed", extra={"cause": error.reason})
        settled = deadline.within(SETTLE_SECONDS)
        while True:
            now = self._read_all([light.entity_id for light in lights], deadline)
            has_settled = all(_has_obeyed(light, wanted, brightness_percent) for light in now)
            if has_settled or settled.remaining < 2 * _POLL_SECONDS:
                return now
            time.sleep(_POLL_SECONDS)

    def _read_all(self, entity_ids: Sequence[str], deadline: Deadline) -> tuple[Light, ...]:
        reads = (partial(self._read, entity_id, deadline) for entity_id in entity_ids)
        lights = []
        for result in self.providers.gather(reads, deadline):
            if isinstance(result, Unavailable):
                raise result
            lights.append(result)
        return tuple(lights)

    def _read(self, entity_id: str, deadline: Deadline) -> Light:
        try:
            entity = self._request(f"states/{quote(entity_id, safe='')}", deadline).parse(_Entity)
        except HttpError as error:
            if error.reply.status != 404:
                raise
            log.warning("HOME_ASSISTANT_LIGHTS names no such entity", extra={"entity": entity_id})
            return Light(entity_id, entity_id, "unavailable")
        state, level = _STATES.get(entity.state, "unavailable"), entity.attributes.brightness
        percent = max(1, round(level / 2.55)) if level and state == "on" else None
        return Light(entity_id, entity.attributes.friendly_name or entity_id, state, percent)

    def _request(self, path: str, deadline: Deadline, body: Any = None) -> Reply:
        token = self.settings.home_assistant_token
        headers = {"Authorization": f"Bearer {token.get_secret_value()}"} if token else {}
        url = f"{self.settings.home_assistant_url}/api/{path}"
        return self.http.request(SERVICE, url, deadline, headers=headers, body=body)


def _has_obeyed(light: Light, wanted: Switch, percent: int | None) -> bool:
    can_dim = percent and light.brightness_percent
    is_as_wanted = light.state == wanted and (not can_dim or light.brightness_percent == percent)
    return is_as_wanted or light.state == "unavailable"
