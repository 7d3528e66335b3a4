"""How well your own model routes requests: right tool, right place, latency and cost.

    python -m benchmarks.routing [--language en] [--with-matcher]

The model is the one in your settings, and its provider bills you for the run. Every other service
is a stand-in with sample data, so the latency is the model's. The cases are model-labelled.
"""

import argparse
import logging
import sys
import time
import uuid
from collections.abc import Iterator, Sequence
from typing import Any, get_args

from agent.assistant import Question
from benchmarks.routing_scores import Case, Trial, load_cases, report
from config.settings import ModelSettings, Settings, SettingsError, load_settings
from domain.chat import Chat
from domain.clock import Deadline
from domain.dialogue import ModelError, Prompt, UserMessage
from domain.language import Language
from runtime.local_session import open_local_session
from simulator.standins.server import StandIns
from tools.context import ToolContext

# A model on a CPU can take minutes to read the instructions for the first time.
WARM_UP_SECONDS = 300
# Keys, plugins and lights are left behind, so that a wrong call can touch nothing real.
_KEPT = {*ModelSettings.model_fields, "bot_name", "bot_persona", "facts_file"}
_KEPT |= {"turn_seconds", "monthly_spend_usd"}


def evaluate(settings: Settings, cases: Sequence[Case], with_matcher: bool) -> Iterator[Trial]:
    """Run each case in a new chat, once the model has the fixed prefix in its cache."""
    kept: dict[str, Any] = {name: getattr(settings, name) for name in _KEPT}
    kept_only = Settings.model_construct(**kept)
    with (
        StandIns() as standins,
        open_local_session(kept_only.model_copy(update=standins.addresses)) as session,
    ):
        components = session.components
        greeting = Prompt(
            components.assistant.instructions, components.toolbox.specs, [UserMessage("Hello")]
        )
        components.model.complete(greeting, Deadline.after(WARM_UP_SECONDS))
        components.assistant.recognise("Tokyo weather", Chat("", "en"))  # Loads the gazetteer.
        ask = components.assistant.ask if with_matcher else components.assistant.ask_model
        for case in cases:
            chat = Chat(uuid.uuid4().hex, case.language)
            deadline = Deadline.after(settings.turn_seconds)
            context = ToolContext(components.providers, components.store, chat, deadline, chat.id)
            started = time.monotonic()
            answer = ask(Question(case.text), context)
            yield Trial(case, answer.report, answer.text, time.monotonic() - started)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--language", action="append", choices=get_args(Language), help="by default, all"
    )
    parser.add_argument(
        "--with-matcher",
        action="store_true",
        help="measure the bot as users meet it, with direct answers and guesses",
    )
    options = parser.parse_args(arguments)
    cases = [c for c in load_cases() if not options.language or c.language in options.language]
    trials = []
    try:
        for trial in evaluate(load_settings(), cases, options.with_matcher):
            trials.append(trial)
            print(f"{len(trials)}/{len(cases)} {trial}", file=sys.stderr)
    except (SettingsError, ModelError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print(f"Stopped after {len(trials)} of {len(cases)} cases.")
    if trials:
        print(report(trials))


if __name__ == "__main__":
    logging.disable(logging.ERROR)  # Each fault is reported beside its case.
    main()
