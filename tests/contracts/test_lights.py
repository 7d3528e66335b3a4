"""Home Assistant. The lights are read, and never switched."""

import json

import pytest

from tests.contracts.services import HOME_ASSISTANT
from tools.lights.service import SERVICE, HomeAssistant

OFFLINE = ("unavailable", "unknown")
WITHOUT_BRIGHTNESS = (None, "onoff", "unknown")


# One request for each light, however many are listed.
@pytest.mark.contract(HOME_ASSISTANT, requests=0)
@pytest.mark.fields(optional=["brightness"])
def test_every_listed_light_can_be_read(providers, traffic, deadline, unproven):
    traffic.expected_status = 404
    lights = providers[HomeAssistant].lights(deadline)
    bodies = [json.loads(reply.body) for reply in traffic.replies if reply.status == 200]
    entities = {body["entity_id"]: body for body in bodies}
    for light in lights:
        name = light.entity_id
        if not (entity := entities.get(name)):
            traffic.differs(SERVICE, f"no `{name}` (HTTP 404); check the HOME_ASSISTANT_ settings")
        elif entity["state"] in OFFLINE:
            unproven(f"{name}, which is offline")
        elif light.state == "unavailable":
            traffic.differs(SERVICE, f"`state` of {name} is {entity['state']!r}")
        elif entity.get("attributes", {}).get("color_mode") not in WITHOUT_BRIGHTNESS:
            traffic.require(SERVICE, ["brightness"], set(entity["attributes"]))
        if (light.brightness_percent or 0) > 100:
            traffic.differs(SERVICE, f"`attributes.brightness` of {name} is above 255")
    if not any(light.brightness_percent for light in lights):
        unproven("a light's brightness, since no dimmable light is on")
