"""One run of the checks against the real services: its cost, its pace and its secrets."""

import time
from collections import Counter, defaultdict
from functools import cached_property
from urllib.parse import quote, quote_plus, urlsplit

from pydantic import SecretStr

from agent.instructions import instructions
from agent.models import ModelClient
from agent.models.dialect import is_loopback
from agent.models.transcription import LEAST_BYTES_PER_SECOND
from config.settings import Settings
from domain.dialogue import Prompt, UserMessage
from tests.contracts import samples
from tests.contracts.services import MODEL, PHOTOS, TRANSCRIPTION
from tools.catalogue import configured_tools
from tools.toolbox import Toolbox

# More than any check's question, calls and tool results.
_MOST_DIALOGUE_BYTES = 10_000
_SHORTEST_SECRET = 4
# Brave allows one request a second, and nobody needs more.
_SECONDS_BETWEEN_CHECKS = 1.1


class LiveRun:
    def __init__(self, settings, now=time.monotonic, sleep=time.sleep):
        self.settings = settings
        self.metered_usd = Counter()
        """What was spent on each service that bills by use, not by the request."""
        self.notes = []
        self._requests = Counter()
        self._times = defaultdict(list)
        self._now, self._sleep = now, sleep

    def hide(self, text):
        """Return the text without any key, token or password, plain or as written in a URL."""
        for secret in self._secrets:
            text = text.replace(secret, "[hidden]")
        return text

    @cached_property
    def _secrets(self):
        found = set()
        for name, value in self.settings:
            if isinstance(value, SecretStr):
                found.add(value.get_secret_value())
            elif name.endswith("_url") and value:
                found.add(urlsplit(value).password or "")
        forms = {form(each) for each in found for form in (str, quote, quote_plus)}
        return sorted((f for f in forms if len(f) >= _SHORTEST_SECRET), key=len, reverse=True)

    def wait_for_room(self, service, requests):
        """Wait until the service's limit has room for a check's requests."""
        times = self._times[service.limit_name]
        if not times or is_loopback(service.url(self.settings)):
            return
        start = times[-1] + _SECONDS_BETWEEN_CHECKS
        if (over := len(times) + requests - service.per_minute(self.settings)) > 0:
            start = max(start, times[min(over, len(times)) - 1] + 60)
        self._sleep(max(0, start - self._now()))

    def count(self, service, requests):
        self._requests[service] += requests
        self._times[service.limit_name] += [self._now()] * requests

    def before(self, planned):
        """Return the lines that state the cost of the `planned` requests for each service."""
        costs = {
            service: count * self._most_metered.get(service, service.usd)
            for service, count in planned.items()
        }
        return [
            f"Live checks of {len(planned)} services. No LINE message is sent.",
            *_bill("Cost: at most", costs, planned),
            *self._replaced(planned),
        ]

    def after(self):
        used = +self._requests
        costs = {s: self.metered_usd[s] + count * s.usd for s, count in used.items()}
        return [*_bill("Spent:", costs, used), *dict.fromkeys(self.notes), *self._replaced(used)]

    @cached_property
    def _most_metered(self):
        """The most that one request can cost, for each service that bills by use."""
        tools = Toolbox(configured_tools(self.settings)).specs
        client = ModelClient(self.settings)

        def most(photo):
            dialogue = [UserMessage("x" * _MOST_DIALOGUE_BYTES, photo)]
            return client.most_it_can_cost(Prompt(instructions(self.settings, ""), tools, dialogue))

        seconds = len(samples.tone().content) / LEAST_BYTES_PER_SECOND
        return {
            MODEL: most(None),
            PHOTOS: most(samples.green_square()),
            TRANSCRIPTION: client.transcription_cost(seconds),
        }

    def _replaced(self, services):
        names = dict.fromkeys(
            service.address.upper()
            for service in services
            if getattr(self.settings, service.address)
            != Settings.model_fields[service.address].default
        )
        if names:
            yield (
                f"Addresses that you set: {', '.join(names)}. The result holds for those servers "
                "only, and a stand-in proves nothing about a real service."
            )


def _bill(heading, costs, requests):
    yield f"{heading} ${sum(costs.values()):.3f} at list prices, before any free allowance."
    for service, usd in costs.items():
        if usd:
            yield f"  {service.name}: ${usd:.3f} (requests: {requests[service]})"
