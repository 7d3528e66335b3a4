"""The model client, watched as `traffic.py` watches the other adapters."""

from domain.dialogue import ModelError
from tests.contracts.fields import paths_in

# Without the counts of tokens, the spend ceiling works from a guess.
CHAT = ["choices.message", "choices.finish_reason", "usage.prompt_tokens"]
RESPONSES = ["output.type", "status", "usage.input_tokens"]


class WatchedModel:
    """Counts calls and their cost, and checks each reply's fields."""

    def __init__(self, client, service, traffic, live_run):
        self.client = client
        self.bodies = []
        self._service = service
        self._traffic = traffic
        self._live_run = live_run

    def complete(self, prompt, deadline):
        self._traffic.count()
        self.bodies.clear()
        try:
            reply = self.client.complete(prompt, deadline)
        except ModelError as error:
            self.pay(self.client.cost_of_a_timeout(prompt) * (error.fault == "timeout"))
            self._traffic.differs("The model", str(error))
            raise
        else:
            self.pay(reply.usage.cost_usd)
            return reply
        finally:
            # A llama.cpp server is first asked what it supports.
            for body in (each for each in self.bodies if "chat_template_caps" not in each):
                needed = RESPONSES if self.client.dialect.style == "responses" else CHAT
                self._traffic.require("The model", needed, set(paths_in(body)))

    def pay(self, usd):
        if self._live_run:
            self._live_run.metered_usd[self._service] += usd
