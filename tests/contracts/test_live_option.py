"""`scripts/test --live` itself, with a .env whose every address is a stand-in on loopback."""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from urllib.parse import quote_plus

import pytest

from config.settings import ServiceAddresses, Settings
from scripts.support.server import ROOT
from simulator.standins.base import Response
from simulator.standins.line import LineStandIn
from simulator.standins.server import StandIns
from tests.contracts import services
from tests.contracts.live_run import LiveRun
from tests.contracts.rehearsal import rehearse, settings_for

# The other languages' cards take time, and show nothing more about `--live`.
QUICK = ("-k", "not every_card or th]")
MEDIA = "test_media or test_caching"


@pytest.fixture
def world():
    with StandIns() as standins:
        yield standins


@pytest.fixture
def live(world, tmp_path):
    """Runs a copy of scripts/test, so that it installs nothing and reads this test's .env."""
    python = f'exec "{sys.executable}" "$@" -c "{ROOT}/pyproject.toml" "{ROOT}/tests"'
    for name, text in ("scripts/setup", ""), (".venv/bin/python", python):
        (path := tmp_path / name).parent.mkdir(parents=True)
        path.write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o755)
    script = shutil.copy(ROOT / "scripts/test", tmp_path / "scripts")

    def live(*arguments, **changes):
        settings = settings_for(world) | changes
        for name in ServiceAddresses.model_fields:
            assert settings[name].startswith("http://127.0.0.1:"), f"{name} has no stand-in"
        assert settings["openai_base_url"] or not settings["openai_api_key"]
        lines = (f"{name.upper()}={value}\n" for name, value in settings.items())
        (tmp_path / ".env").write_text("".join(lines))
        done = subprocess.run(
            [script, "--live", "-q", "-p", "no:cacheprovider", *arguments],
            env=os.environ | {"COLUMNS": "300", "PYTEST_ADDOPTS": ""},
            capture_output=True,
            text=True,
            timeout=300,
        )
        return done.returncode, done.stdout + done.stderr

    return live


def renames(standin, old, new):
    usual = standin.answer

    def answer(request):
        response = usual(request)
        if isinstance(response.body, str) and not response.body.startswith("{"):
            return replace(response, body=response.body.replace(f"{old}>", f"{new}>"))
        is_text = isinstance(response.body, str)
        text = response.body if is_text else json.dumps(response.body, default=str)
        return replace(response, body=text.replace(f'"{old}":', f'"{new}":'))

    standin.answer = answer


def test_it_checks_every_service_sends_no_message_and_keeps_to_its_cost(live, world, tmp_path):
    rehearse(world)
    status, output = live(*QUICK)
    assert status == 0, output
    assert "skipped" not in output
    stated, spent = map(float, re.findall(r"(?:Cost: at most|Spent:) \$([\d.]+)", output))
    assert 0.088 < spent < stated < 0.25
    assert output.index("Cost: at most") < output.index("%]") < output.index("Spent:")
    assert "a stand-in proves nothing about a real service" in output
    unused = {name for name, standin in world.by_name.items() if not standin.requests}
    assert unused == {"ngrok_api"}, "these have no check"
    assert {request.method for request in world.by_name["home_assistant"].requests} == {"GET"}
    assert {request.path for request in world[LineStandIn].requests} == {
        "/v2/bot/message/validate/reply",
        "/v2/bot/richmenu/validate",
    }
    assert not (tmp_path / "tabibot.db").exists()


def test_it_names_what_differs_and_shows_no_secret(live, world):
    rehearse(world)
    by_name, settings = world.by_name, settings_for(world)
    renames(by_name["open_meteo"], "uv_index", "uv_index_max")
    renames(by_name["met_norway"], "timeseries", "time_series")
    renames(by_name["jma"], "class15s", "class15")  # The adapter falls back without a word.
    renames(by_name["tmd"], "severity", "level")
    renames(by_name["openai_base"], "prompt_tokens", "tokens_in")
    key = settings["tavily_api_key"]
    by_name["tavily"].replies({"detail": f"Unknown key {key} or {quote_plus(key)}"}, 401)
    by_name["open_meteo_air"].replies("<html>Blocked</html>")
    refusal = {"message": "Invalid", "details": [{"property": "/body/contents/0/wrap"}]}
    world[LineStandIn].replies(refusal, 400)
    status, output = live(*QUICK, "--showlocals", "--tb=long")
    assert status == 1
    for line in (
        "Open-Meteo: `hourly.uv_index` is missing or null; the reply has `uv_index_max`",
        "MET Norway: `properties.timeseries`: Field required; the reply has `time_series`",
        "JMA: `class15s`: Field required",
        "TMD: `info.severity` is missing",
        "The model: `usage.prompt_tokens` is missing",
        "Unknown key [hidden] or [hidden]",
        "got <html>Blocked</html>",
        "LINE: show_emergency{}: bad_request (HTTP 400) /body/contents/0/wrap",
    ):
        assert line in output
    assert "secret/" not in output
    assert "secret%" not in output
    assert settings["line_channel_access_token"] not in output


def alters(standin, change):
    """Have `change(request, body)` edit each successful reply, or return another."""
    usual = standin.answer

    def answer(request):
        response = usual(request)
        return (response.status == 200 and change(request, response.body)) or response

    standin.answer = answer


def test_it_names_what_differs_in_media_lights_and_links(live, world):
    rehearse(world)
    model, home, links = map(world.by_name.get, ("openai_base", "home_assistant", "short_links"))
    model.plays(lambda prompt: "I see no photo.")
    renames(model, "seconds", "second")
    renames(model, "cached_tokens", "cache_tokens")
    home.lamps["light.porch"].state = "unavailable"
    home.lamps["light.bedroom"].state = "lit"
    renames(home, "brightness", "brightness_pct")
    links.targets["naver.me/tabibotNoSuch"] = "https://kko.to/elsewhere"
    lights = ",".join([*home.lamps, "light.attic"])
    status, output = live(
        "-k", f"{MEDIA} or test_lights or test_short", home_assistant_lights=lights
    )
    assert status == 1
    for line in (
        "Transcription: `usage.seconds` is missing; the reply has `second`",
        "The model did not see a green `image_url`",
        "`usage.prompt_tokens_details.cached_tokens` is missing; the reply has `cache_tokens`",
        "Home Assistant: no `light.attic`",
        "Home Assistant: `state` of light.bedroom is 'lit'",
        "Home Assistant: `brightness` is missing; the reply has `brightness_pct`",
        "Not checked: light.porch, which is offline",
        "naver.me: `status` is 307, not 404, and `Location` is 'https://kko.to/elsewhere'",
        "5 failed, 4 passed",
    ):
        assert line in output
    assert len(links.requests) == 5, "a redirect was followed"


@pytest.mark.parametrize("is_openai", [False, True])
def test_only_a_compatible_server_may_lack_transcription_and_breakpoints(live, world, is_openai):
    rehearse(world)
    model = world.by_name["openai_base"]
    model.models["gpt-6-luna"] = replace(model.models["gpt-6-luna"], has_breakpoints=False)
    alters(model, lambda request, _: "audio" in request.path and Response("Not Found", 404))
    status, output = live("-k", MEDIA, *["-p", "tests.contracts.as_openai"] * is_openai)
    assert status == is_openai
    for failure, note in (
        ("Transcription: unknown_model: HTTP 404", "Not checked: voice notes"),
        ("it refused `prompt_cache_breakpoint`", "Not checked: prompt caching"),
    ):
        assert (failure in output, note in output) == (is_openai, not is_openai)


def test_a_refused_transcription_parameter_is_named(live, world):
    world.by_name["openai_base"].replies({"error": {"message": "Unknown field languages"}}, 400)
    status, output = live("-k", "voice_note")
    assert status == 1
    assert "Transcription: it refused `languages`" in output


@pytest.mark.parametrize(
    ("cached", "written", "expected_status", "said"),
    [
        (0, 0.8, 0, "Not checked: reading the instructions from the cache"),
        (0, 0, 1, "it ignored `prompt_cache_breakpoint`"),
        (0, 1, 1, "it ignored `prompt_cache_options`"),
        (0.3, 0, 1, "and the instructions are"),
    ],
)
def test_a_cache_miss_is_a_note_and_wrong_caching_fails(
    live, world, cached, written, expected_status, said
):
    def as_shares_of_the_prompt(request, body):
        total, counts = body["usage"]["prompt_tokens"], body["usage"]["prompt_tokens_details"]
        counts.update(cached_tokens=int(total * cached), cache_write_tokens=int(total * written))

    alters(world.by_name["openai_base"], as_shares_of_the_prompt)
    status, output = live("-k", "test_caching")
    assert status == expected_status
    assert said in output


def test_photos_and_caching_pass_through_the_responses_api_too(live, world):
    rehearse(world)
    status, output = live("-k", MEDIA, openai_model="gpt-6.2-sol")
    assert status == 0, output
    assert "3 passed" in output
    assert "Not checked" not in output
    assert {prompt.api for prompt in world.by_name["openai_base"].prompts} == {"responses"}


def test_sample_data_does_not_pass_for_real_and_what_has_no_key_is_skipped(live, world):
    keys = [name for name in settings_for(world) if name.endswith(("_key", "_token"))]
    unset = dict.fromkeys([*keys, "openai_base_url", "transit_url", "searxng_url"], "")
    status, output = live(
        "-p", "tests.contracts.as_free_open_meteo", **unset, commercial_use="true"
    )
    assert status == 1
    assert "Kiyomizu-dera is not among Kyoto's sights: ['Sample" in output
    for check in (
        "wikidata_has",
        "wikipedia_has",
        "photon_finds",
        "kyotos_districts",
        "googles_name",
    ):
        assert re.search(f"FAILED .*::test_{check}", output)
    assert "Not checked: a typhoon's report" in output
    assert "Cost: at most $0.000" in output
    for name in "GOOGLE_PLACES_API_KEY", "OPENAI_API_KEY", "LINE_CHANNEL_ACCESS_TOKEN":
        assert f"{name} is not set" in output
    for service in "photos", "transcription":
        assert f"{service}: OPENAI_API_KEY is not set" in output
    assert "HOME_ASSISTANT_TOKEN is not set" in output
    assert not world.by_name["home_assistant"].requests
    assert "Open-Meteo: its free service forbids commercial use" in output
    for name in "open_meteo", "open_meteo_geocoding", "google_places", "tavily", "line_api":
        assert not world.by_name[name].requests


def test_the_cost_can_be_seen_without_asking_anything(live, world):
    status, output = live("--collect-only")
    assert status == 0
    assert "Google Places: $0.070 (requests: 2)" in output
    assert not any(standin.requests for standin in world.by_name.values())


def test_a_bad_setting_stops_it_with_the_settings_name(live):
    status, output = live(turn_seconds="soon")
    assert status == pytest.ExitCode.USAGE_ERROR
    assert "TURN_SECONDS" in output


@pytest.mark.parametrize(("contact", "minutes"), [("", 2), ("me@example.com", 0)])
def test_wikimedias_sites_share_one_limit(contact, minutes):
    waits, sent = [], []
    run = LiveRun(Settings(contact=contact), lambda: sum(waits), waits.append)
    for service in [services.WIKIDATA, services.WIKIPEDIA, services.WIKIVOYAGE] * 3:
        run.wait_for_room(service, 3)
        run.count(service, 3)
        sent += [sum(waits)] * 3
    assert sum(waits) // 60 == minutes
    busiest = max(sum(start <= each < start + 60 for each in sent) for start in sent)
    assert busiest <= services.WIKIDATA.per_minute(run.settings)
