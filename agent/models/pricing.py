"""Works out what a model call cost, and the most that one can cost."""

import logging
import math
from dataclasses import replace

from agent.models import catalogue
from agent.models.catalogue import Price, Tokens
from agent.models.dialect import OPENAI_URL, is_loopback
from config.settings import Settings
from domain.dialogue import ModelMessage, Prompt, ToolMessage, Usage, UserMessage, compact_json

# The most for one image on any listed model: gpt-4o-mini counts up to 48,169.
MOST_IMAGE_TOKENS = 50_000
USUAL_IMAGE_TOKENS = 1500
# Low for English and about right for Chinese, Japanese and Thai, so estimates err upwards.
BYTES_PER_TOKEN = 3
USUAL_OUTPUT_TOKENS = 100
FRAMING_BYTES = 100

log = logging.getLogger(__name__)


class Pricing:
    def __init__(self, settings: Settings) -> None:
        is_local = is_loopback(settings.openai_base_url or OPENAI_URL)
        self.price = _price(settings, catalogue.FREE if is_local else catalogue.CAUTIOUS)
        self._usd_per_minute = catalogue.TRANSCRIPTION_USD_PER_MINUTE.get(
            settings.openai_transcription_model,
            0.0 if is_local else catalogue.CAUTIOUS_USD_PER_MINUTE,
        )
        if self.price is catalogue.CAUTIOUS and settings.has_model:
            cure = "Set OPENAI_INPUT_PRICE and OPENAI_OUTPUT_PRICE."
            log.warning("the model's price is unknown, so a high one is used", extra={"cure": cure})

    def usage(self, prompt: Prompt, reply: ModelMessage, reported: Tokens | None) -> Usage:
        tokens = reported or Tokens(
            _prompt_size(prompt) // BYTES_PER_TOKEN + _images(prompt) * USUAL_IMAGE_TOKENS,
            math.ceil(_message_size(reply) / BYTES_PER_TOKEN),
        )
        return Usage(1, tokens.input, tokens.cached, tokens.output, self.price.of(tokens))

    def upper_bound(self, prompt: Prompt, output_cap: int) -> float:
        """Return the worst-case cost: one token per byte, all written to the cache."""
        most = _prompt_size(prompt) + _images(prompt) * MOST_IMAGE_TOKENS
        return self.price.of(Tokens(most, output_cap, written=most))

    def unseen(self, prompt: Prompt, is_cached: bool) -> float:
        """Return the likely cost of a call whose usage was never reported."""
        tokens = _prompt_size(prompt) // BYTES_PER_TOKEN + _images(prompt) * USUAL_IMAGE_TOKENS
        prefix = _prompt_size(replace(prompt, messages=())) // BYTES_PER_TOKEN
        return self.price.of(Tokens(tokens, USUAL_OUTPUT_TOKENS, prefix if is_cached else 0))

    def of_audio(self, seconds: float) -> float:
        return math.ceil(seconds) / 60 * self._usd_per_minute


def _price(settings: Settings, fallback: Price) -> Price:
    # Gateways such as OpenRouter put the vendor first.
    if family := catalogue.family_of(settings.openai_model.removeprefix("openai/")):
        return family.price
    given = settings.openai_input_price, settings.openai_output_price
    if given == (None, None):
        return fallback
    reading = fallback.input if given[0] is None else given[0]
    return Price(reading, reading, fallback.output if given[1] is None else given[1])


def _prompt_size(prompt: Prompt) -> int:
    size = _size(prompt.instructions) + sum(tool.size for tool in prompt.tools)
    for message in prompt.messages:
        if isinstance(message, ModelMessage):
            size += _message_size(message)
        else:
            size += _size(message.content if isinstance(message, ToolMessage) else message.text)
    return size + FRAMING_BYTES * (len(prompt.messages) + 1)


def _message_size(message: ModelMessage) -> int:
    calls = "".join(call.name + call.arguments for call in message.calls)
    return _size(compact_json(message.raw) if message.raw else message.text + calls)


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))


def _images(prompt: Prompt) -> int:
    return sum(isinstance(m, UserMessage) and m.image is not None for m in prompt.messages)
