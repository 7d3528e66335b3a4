"""What a contract check uses. It is the same code for a stand-in and for the real service."""

from dataclasses import replace

import pytest

from agent.instructions import instructions
from agent.models import ModelClient, wire
from agent.situation import conversation
from config.settings import Settings
from domain.clock import Deadline, utc_now
from domain.dialogue import Prompt
from providers.base import Providers
from simulator.standins.server import StandIns
from tests.contracts.plugin import TRAFFIC, contract_of, live_run_of
from tests.contracts.rehearsal import rehearse, settings_for
from tests.contracts.traffic import Traffic
from tests.contracts.watched_model import WatchedModel
from tools.catalogue import configured_tools
from tools.runner import ToolRunner
from tools.toolbox import Toolbox


@pytest.fixture
def live_run(request):
    return live_run_of(request.node)


@pytest.fixture
def traffic(request, live_run):
    service, requests = contract_of(request.node)
    traffic = Traffic(requests, live_run.hide if live_run else str)
    request.node.stash[TRAFFIC] = traffic
    if live_run:
        live_run.wait_for_room(service, requests)
    yield traffic
    if live_run:
        live_run.count(service, traffic.requests)


@pytest.fixture
def settings(live_run, clock):
    """The settings of the services under check."""
    if live_run:
        yield live_run.settings
        return
    with StandIns(clock) as standins:
        rehearse(standins)
        yield Settings(**settings_for(standins))


@pytest.fixture
def providers(settings, traffic, live_run, clock):
    """The adapters, with no database: nothing is read from a cache, or written to the bot's."""
    providers = Providers(settings, utc_now if live_run else clock)
    traffic.watch(providers.http)
    yield providers
    providers.close()


@pytest.fixture
def now(providers):
    return providers.clock()


@pytest.fixture
def deadline(traffic):
    """Starts after `traffic` has waited for the rate limit."""
    return Deadline.after(60)


@pytest.fixture
def unproven(live_run):
    """Says what a quiet day left unchecked. The stand-ins are never quiet."""
    if not live_run:
        return pytest.fail
    return lambda what: live_run.notes.append(f"Not checked: {what}.")


@pytest.fixture
def watched(request, settings, traffic, live_run, monkeypatch):
    service, _ = contract_of(request.node)
    watched, parse = WatchedModel(ModelClient(settings), service, traffic, live_run), wire.parse

    def keep(data):
        watched.bodies.append(parse(data))
        return watched.bodies[-1]

    monkeypatch.setattr(wire, "parse", keep)
    first = vars(watched.client.dialect)
    yield watched
    watched.client.close()
    changes = {k: v for k, v in vars(watched.client.dialect).items() if v != first[k]}
    if live_run and changes:
        live_run.notes.append(f"The bot had to adapt its requests to the model server: {changes}.")


@pytest.fixture
def runner(kit, settings):
    context = kit.context
    return ToolRunner(Toolbox(configured_tools(context.settings), settings.direct_answers), context)


@pytest.fixture
def prompt_for(kit, settings, runner, clock):
    def prompt_for(question, language="en", tool_choice="auto", photo=None):
        specs, chat = runner.toolbox.specs, replace(kit.chat, language=language)
        messages = conversation(chat, clock(), question, photo, [], {each.name for each in specs})
        return Prompt(instructions(settings, ""), specs, messages, tool_choice, "contract-check")

    return prompt_for
