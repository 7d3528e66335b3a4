"""`tabibot simulate --offline` as a person uses it, in a real browser."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from config.settings import Settings, SettingsError
from domain.dialogue import ToolCall
from runtime.local_session import open_local_session
from simulator.gestures import CHATS
from simulator.run import simulated_settings, simulator
from simulator.standins.openai import OpenAIStandIn

expect.set_options(timeout=20_000)


@pytest.fixture
def open_simulator(page, tmp_path):
    started = []
    (temporary := tmp_path / "temporary").mkdir()

    def start(**environment):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        command = ["-m", "tabibot", "simulate", "--offline", "--no-browser", f"--port={port}"]
        paths = {"PYTHONPATH": str(Path(__file__).parents[2]), "TMPDIR": str(temporary)}
        process = subprocess.Popen(
            [sys.executable, *command], env=os.environ | paths | environment, stdout=subprocess.PIPE
        )
        started.append(process)
        page.goto(re.search(r"http://\S+", process.stdout.readline().decode())[0])
        expect(traces(page)).to_have_count(1)  # The welcome.

    yield start
    for process in started:
        process.terminate()
        process.communicate(timeout=30)
        assert process.returncode == 0
    assert list(temporary.iterdir()) == []


def traces(page):
    return page.locator(".trace:visible")


def type_in(page, words):
    page.get_by_label("Message", exact=True).fill(words)
    page.keyboard.press("Enter")


def answer_to(page, do):
    """The row that holds the next answer and its trace."""
    count = traces(page).count()
    do()
    expect(traces(page)).to_have_count(count + 1)
    return page.locator(".turn:visible:has(.trace)").nth(count)


def test_a_private_chat_with_no_model(page, open_simulator, tmp_path):
    open_simulator(DATABASE_URL=f"sqlite:///{tmp_path}/real.db")
    expect(page.get_by_text("Sample data.")).to_be_visible()
    expect(page.get_by_text("No model is set")).to_be_visible()

    for example in page.locator("#examples button").all():
        answer = answer_to(page, example.click)
        expect(answer.locator(".badge")).to_have_text(["direct", "ok"])

    weather = answer_to(page, lambda: type_in(page, "台北天氣"))
    expect(weather.locator(".flex-bubble")).to_contain_text(re.compile("[台臺]北"))
    expect(weather.locator(".trace")).to_contain_text("get_current_weather")
    tapped = answer_to(page, page.locator(".quick-reply").first.click)
    expect(tapped.locator(".badge-ok")).to_be_visible()

    page.get_by_title("Share a location").click()
    page.get_by_label("Latitude, longitude").fill(" ３４．６６，１３５．５ ")
    answer_to(page, page.get_by_text("Send pin").click)
    expect(page.locator(".is-mine").last).to_contain_text("34.66, 135.5")

    count = traces(page).count()
    page.reload()
    expect(traces(page)).to_have_count(count)

    page.get_by_role("button", name="Block").click()
    expect(page.get_by_label("Message", exact=True)).to_be_disabled()
    answer_to(page, page.get_by_text("Add friend").click)
    assert not (tmp_path / "real.db").exists()


def test_a_group_is_answered_only_on_a_mention_or_a_quote(page, open_simulator):
    open_simulator()
    page.get_by_role("button", name="Group").click()
    expect(page.get_by_text("Tabibot joined the group.")).to_be_visible()
    expect(traces(page)).to_have_count(1)
    page.get_by_role("button", name="Mei").click()

    type_in(page, "大阪天氣")
    aside = page.locator(".turn:visible", has=page.get_by_text("大阪天氣", exact=True)).last
    expect(aside.locator(".speaker")).to_have_text("Mei")
    answer = answer_to(page, lambda: type_in(page, "@Tabibot 京都天氣"))
    expect(answer.locator(".flex-bubble")).to_contain_text("京都")

    answer.get_by_role("button", name="Quote").first.click()
    expect(answer_to(page, lambda: type_in(page, "奈良天氣"))).to_contain_text("奈良")
    expect(traces(page)).to_have_count(3)

    aside.get_by_text("Unsend").click()
    expect(page.get_by_text("Mei unsent a message.")).to_be_visible()


def test_a_models_turn_shows_loading_then_its_calls_and_tokens(page, open_simulator, standins):
    model = standins[OpenAIStandIn]
    open_simulator(OPENAI_BASE_URL=model.url, OPENAI_API_KEY="test-key")
    expect(page.get_by_text("No model is set")).to_be_hidden()
    model.delay = 0.5
    model.calls("get_current_time", location="Boston").then_says("Let her sleep.")
    type_in(page, "Is it too early to ring my aunt?")
    expect(page.locator(".dots")).to_be_visible()
    expect(traces(page)).to_have_count(2)
    expect(page.locator(".speech").last).to_have_text("Let her sleep.")
    expect(traces(page).last).to_contain_text('location: "Boston"')
    expect(traces(page).last).to_contain_text(re.compile(r"2 model calls · [\d,]+ tokens in"))
    expect(page.locator(".dots")).to_have_count(0)

    model.delay = 0
    photo = {"name": "menu.png", "mimeType": "image/png", "buffer": page.screenshot()}
    answer_to(page, lambda: page.set_input_files("#file", photo))
    assert b"data:image/jpeg;base64,/9j/" in model.requests[-1].body
    voice = {"name": "note.m4a", "mimeType": "audio/x-m4a", "buffer": b"\0\0\0\x1cftypM4A ???>>>"}
    answer_to(page, lambda: page.set_input_files("#file", voice))
    assert any(voice["buffer"] in request.body for request in model.requests)


@pytest.mark.parametrize("offline", [True, False])
def test_the_operators_channel_and_database_are_never_used(standins, tmp_path, offline):
    real = Settings(
        line_channel_secret="real",
        line_channel_access_token="real",
        database_url="postgres://db.invalid/real",
        openai_api_key="key",
        home_assistant_url="https://home.invalid",
    )
    used = simulated_settings(real, standins, tmp_path, offline=offline)
    assert used.line_api_url.startswith("http://127.0.0.1:")
    assert used.database_url == f"sqlite:///{tmp_path / 'simulator.db'}"
    assert used.line_channel_secret != real.line_channel_secret
    assert used.line_channel_access_token != real.line_channel_access_token
    assert used.openai_api_key == real.openai_api_key
    assert (used.home_assistant_url is None) == offline
    assert used.open_meteo_url.startswith("http://127.0.0.1:") == offline


def test_the_page_switches_between_a_guest_and_staff(page, open_simulator):
    page.set_viewport_size({"width": 390, "height": 800})
    open_simulator(BOT_LOCATION="34.9905, 135.7645")
    week, staff = page.get_by_text("The week", exact=True), page.locator("#chats button").nth(1)
    answer_to(page, lambda: type_in(page, "help"))
    expect(week.filter(visible=True)).to_have_count(0)
    answer_to(page, lambda: type_in(page, "Can I bring my dog?"))
    answer_to(page, page.locator(".quick-reply", has_text="Talk to staff").click)
    expect(staff).to_have_class("has-news")

    staff.click()
    expect(staff).not_to_have_class("has-news")
    expect(page.locator(".turn:visible").last).to_contain_text("Can I bring my dog?")
    answer_to(page, lambda: type_in(page, "help"))
    expect(answer_to(page, week.filter(visible=True).last.click)).to_contain_text(
        "Messages answered"
    )


def test_a_bot_that_is_no_business_says_how_to_get_staff(page, open_simulator):
    open_simulator()
    page.get_by_role("button", name="Staff").click()
    expect(page.get_by_text("Only a business has staff.")).to_be_visible()
    expect(page.get_by_label("Message", exact=True)).to_be_disabled()


@pytest.mark.parametrize("offline", [True, False])
def test_the_pages_staff_exist_only_in_the_simulator(standins, tmp_path, offline):
    real = Settings(staff_user_ids=CHATS["private"])
    used = simulated_settings(real, standins, tmp_path, offline=offline)
    assert used.staff_user_ids == (CHATS["staff"],)
    assert real.staff_user_ids == (CHATS["private"],)
    assert simulated_settings(Settings(), standins, tmp_path, offline=offline).staff_user_ids == ()


@pytest.mark.parametrize(
    ("given", "has_open_meteo", "has_ip_lookup"),
    [
        ({}, True, True),
        ({"commercial_use": True}, False, False),
        ({"commercial_use": True, "open_meteo_api_key": "paid"}, True, False),
    ],
)
def test_offline_uses_the_services_that_the_live_bot_would(
    standins, tmp_path, clock, given, has_open_meteo, has_ip_lookup
):
    used = simulated_settings(Settings(**given), standins, tmp_path, offline=True)
    with open_local_session(used, clock) as session:
        assert session.run(ToolCall.of("get_current_weather", location="Kyoto")).status == "ok"
        tools = [spec.name for spec in session.components.toolbox.specs]
    assert bool(standins.by_name["open_meteo"].requests) == has_open_meteo
    assert bool(standins.by_name["met_norway"].requests) != has_open_meteo
    assert ("lookup_ip" in tools) == has_ip_lookup


def test_offline_has_the_operators_optional_services_without_their_keys(standins, tmp_path):
    real = Settings(google_places_api_key="real", searxng_url="https://search.invalid")
    used = simulated_settings(real, standins, tmp_path, offline=True)
    assert used.google_places_api_key.get_secret_value() == "sample"
    assert used.searxng_url == standins.by_name["searxng"].url
    assert used.tavily_api_key is None


@pytest.mark.parametrize(
    ("url", "is_commercial", "has_trains"),
    [
        (None, False, False),
        ("https://api.transitous.org", False, True),
        ("https://api.transitous.org", True, False),
        ("https://motis.invalid", True, True),
    ],
)
def test_offline_has_train_times_only_if_the_live_bot_would(
    standins, tmp_path, url, is_commercial, has_trains
):
    real = Settings(transit_url=url, commercial_use=is_commercial, contact="me@example.com")
    used = simulated_settings(real, standins, tmp_path, offline=True)
    assert used.transit_url == (standins.by_name["transit"].url if has_trains else None)


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with (
            pytest.raises(SettingsError, match=f"cannot use port {port}"),
            simulator(Settings(), port=port, offline=True),
        ):
            pass
