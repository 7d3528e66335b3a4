"""The stand-ins with their simulated delays, and the bots that run against them."""

import importlib.util
import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from agent.instructions import instructions
from agent.models.catalogue import Tokens, family_of
from benchmarks.speed.model import SensibleModel
from benchmarks.speed.towns import town_called
from config.settings import Settings
from domain.dialogue import compact_json
from scripts.support.server import ROOT, Server
from simulator.standins.base import Request, Response
from simulator.standins.line import LineStandIn
from simulator.standins.open_meteo_geocoding import GeocodingStandIn
from simulator.standins.openai import OpenAIStandIn
from simulator.standins.sample_weather import zone_at
from simulator.standins.server import StandIns
from tools.catalogue import configured_tools
from tools.toolbox import Toolbox

FIRST_TOKEN_SECONDS = 0.5
TOKENS_PER_SECOND = 150
PROVIDER_SECONDS = 0.25
LINE_SECONDS = 0.05

TABIBOT = "Tabibot"
PLAIN = "Plain baseline"
AGENTS = "Agents SDK baseline"
BASELINES = {PLAIN: "plain", AGENTS: "agents_sdk"}
BOTS = (TABIBOT, *BASELINES)


def default_settings() -> Settings:
    """Return the default settings, ignoring the environment."""
    return Settings.model_construct()


class Bot(Server):
    def reports(self) -> dict[str, dict[str, Any]]:
        """Return the log entry of each answer, by event ID. A baseline logs none."""
        found = {}
        for line in self.log.splitlines():
            with suppress(ValueError, KeyError, TypeError):
                if (entry := json.loads(line))["message"] == "answered":
                    found[entry["event_id"]] = entry
        return found


class Baseline(Bot):
    def __init__(self, settings: dict[str, Any], folder: Path, module: str) -> None:
        super().__init__(settings, folder)
        self._module = module

    def command(self) -> list[str]:
        python = _python_with_agents() if self._module == "agents_sdk" else sys.executable
        return [str(python), "-m", f"benchmarks.baselines.{self._module}"]


class Stage:
    def __init__(self, standins: StandIns, folder: Path, stack: ExitStack) -> None:
        self.folder = folder
        self.line = standins[LineStandIn]
        self.model = standins[OpenAIStandIn]
        self.settings = standins.addresses | {
            "line_channel_secret": self.line.channel_secret,
            "line_channel_access_token": self.line.access_token,
            "openai_base_url": self.model.url,
            "openai_api_key": "sk-benchmark",
            "contact": "benchmark@example.com",  # Without one, the bot asks Wikimedia very seldom.
        }
        self.player = SensibleModel()
        self.model.plays(self.player)
        self._standins = standins
        self._stack = stack

    def set_delays(self, are_on: bool) -> None:
        for standin in self._standins.by_name.values():
            standin.delay = PROVIDER_SECONDS * are_on
        self.line.delay, self.model.delay = LINE_SECONDS * are_on, 0
        self.model.first_token_seconds = FIRST_TOKEN_SECONDS * are_on
        self.model.tokens_per_second = TOKENS_PER_SECOND if are_on else float("inf")

    def launch(self, name: str = TABIBOT, **settings: str) -> Bot:
        """Launch a bot without waiting for it to be ready. It is killed when the stage closes."""
        folder = Path(self._stack.enter_context(TemporaryDirectory(dir=self.folder)))
        if name == TABIBOT:
            bot = Bot(self.settings | settings, folder)
        else:
            prompt = fixed_prompt(lets_calls_end_turns=False)
            (folder / "prompt.json").write_text(compact_json(prompt), "utf-8")
            bot = Baseline(self.settings | {"prompt_file": "prompt.json"}, folder, BASELINES[name])
        self._stack.callback(bot.launch().kill)
        return bot

    @property
    def spent_usd(self) -> float:
        family = family_of(default_settings().openai_model)
        assert family
        return family.price.of(Tokens(**vars(self.model.billed)))


@contextmanager
def open_stage(*, has_delays: bool = True) -> Iterator[Stage]:
    """Start fresh stand-ins, so that no bot gains from another's prefix cache."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="tabibot-speed-")))
        standins = stack.enter_context(StandIns())
        stage = Stage(standins, folder, stack)
        geocoder = standins[GeocodingStandIn]
        geocoder.answer = _with_benchmark_towns(geocoder.answer)
        stage.set_delays(has_delays)
        yield stage


def _with_benchmark_towns(answer: Callable[[Request], Response]) -> Callable[[Request], Response]:
    def search(request: Request) -> Response:
        if not (town := town_called(name := request.query.get("name", ""))):
            return answer(request)
        found = {
            "name": town.english if request.query.get("language", "en") == "en" else name,
            "latitude": town.latitude,
            "longitude": town.longitude,
            "country_code": town.country_code,
            "timezone": str(zone_at(town)),
            "feature_code": "PPL",
        }
        return Response({"results": [found]})

    return search


def fixed_prompt(*, lets_calls_end_turns: bool) -> dict[str, Any]:
    """Return the default instructions and schemas. The baselines' have no `card_is_enough`."""
    settings = Settings.model_construct(direct_answers=lets_calls_end_turns)
    specs = Toolbox(configured_tools(settings), lets_calls_end_turns).specs
    tools = [
        {"name": each.name, "description": each.description, "parameters": each.parameters}
        for each in specs
    ]
    return {
        "model": settings.openai_model,
        "instructions": instructions(settings, ""),
        "tools": tools,
    }


@cache
def _python_with_agents() -> str:
    if importlib.util.find_spec("agents"):
        return sys.executable
    folder = Path.home() / ".cache" / "tabibot" / "baselines"
    python, wanted = str(folder / "bin" / "python"), ROOT / "benchmarks" / "requirements.txt"
    installed = folder / wanted.name
    if not installed.exists() or installed.read_bytes() != wanted.read_bytes():
        print(f"Installing the Agents SDK in {folder}, once.", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", folder], check=True, timeout=120)
        install = [python, "-m", "pip", "install", "--quiet", "--requirement", wanted]
        subprocess.run(install, check=True, timeout=600, stdout=sys.stderr)
        installed.write_bytes(wanted.read_bytes())
    return python
