import pytest

from domain.results import BadArguments, NotAllowed, Unavailable
from simulator.standins.home_assistant import TOKEN, HomeAssistantStandIn
from tools.lights.results import WhichLight
from tools.lights.tool import set_light


@pytest.fixture
def home(standins, configure, kit, monkeypatch):
    monkeypatch.setattr("tools.lights.service.SETTLE_SECONDS", 0)
    home = standins[HomeAssistantStandIn]
    configure.update(
        home_assistant_url=home.url,
        home_assistant_token=TOKEN,
        home_assistant_lights="light.living_room, Light.Bedroom",
        home_assistant_user_ids=kit.chat.user_id,
    )
    return home


def states(home):
    return [lamp.state for lamp in home.lamps.values()]


def test_it_is_not_offered_until_configured(kit):
    assert isinstance(kit.run("set_light", state="off"), BadArguments)


def test_the_model_learns_the_names_then_switches_one(kit, home):
    assert [light.name for light in kit.run("set_light").lights] == ["客廳燈", "Bedroom lamp"]
    facts = kit.run("set_light", light="客厅", state="off").facts()
    assert facts == {"lights": [{"name": "客廳燈", "state": "off"}]}
    assert states(home) == ["off", "on", "on"]
    assert (
        kit.run("set_light", light="bedroom", brightness_percent=30).lights[0].brightness_percent
        == 30
    )


def test_only_listed_lights_are_reached(kit, home):
    for name in ("light.porch", "", "room"):
        assert isinstance(kit.run("set_light", light=name, state="off"), WhichLight)
    kit.run("set_light", light="all", state="off", brightness_percent=50)
    assert states(home) == ["off", "off", "on"]


def test_the_only_light_needs_no_name(kit, home, configure):
    configure["home_assistant_lights"] = "light.porch"
    kit.run("set_light", state="off")
    assert states(home) == ["on", "on", "off"]


@pytest.mark.parametrize("chat", [{"is_private": False}, {"user_id": "U2"}, {"user_id": None}])
def test_strangers_and_groups_are_refused(kit, home, chat):
    kit.change_chat(**chat)
    assert isinstance(kit.run("set_light", light="all", state="off"), NotAllowed)
    assert not home.requests


def test_a_lamp_that_does_not_obey_is_reported(kit, home):
    home.lamps["light.living_room"].obeys = False
    del home.lamps["light.bedroom"]
    facts = kit.run("set_light", light="all", state="off").facts()
    assert facts["failed_to_switch"] == ["客廳燈", "light.bedroom"]


def test_a_wrong_token_is_named_for_the_operator(kit, home, configure):
    configure["home_assistant_token"] = "wrong"
    error = kit.run("set_light", light="all", state="off")
    assert isinstance(error, Unavailable) and "check its key" in error.reason


def test_the_light_goes_off_if_it_is_dark(chat, model, home, configure, clock):
    configure["home_assistant_user_ids"] = chat.id
    clock.set("2027-01-02T21:00+08:00")
    model.calls("check_darkness", location="台北")
    model.then_calls("set_light", light="客厅灯", state="off").then_says("天黑了，已经关灯。")
    assert "已经关灯" in chat.says("如果天黑了，就关上灯").text
    assert states(home) == ["off", "on", "on"]


def test_a_confirm_card_names_the_lights_in_the_users_language(kit, home):
    def lines(**arguments):
        return set_light.describe(kit.context, set_light.validate(arguments))

    assert lines(light="light.bedroom", brightness_percent=30) == ["Turn on: Bedroom lamp (30%)"]
    kit.change_chat(language="ja")
    assert lines(light="all", state="off") == ["消灯：客廳燈", "消灯：Bedroom lamp"]
    assert states(home) == ["on", "on", "on"]
    kit.change_chat(is_private=False)
    with pytest.raises(NotAllowed):
        lines(light="all", state="off")
