"""The model client, which adapts its requests to the server."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import quote

from agent.models import chat, prompted, responses, transcription, wire
from agent.models.dialect import OPENAI_URL, Dialect, adapt, choose_dialect
from agent.models.errors import GuessRefused, NoUsableReply, RequestFailed, failure
from agent.models.pricing import Pricing
from agent.models.retries import with_retries
from agent.models.wire import Completion, Json, Style
from config.settings import Settings
from domain.clock import Deadline
from domain.dialogue import (
    Media,
    ModelError,
    ModelMessage,
    ModelReply,
    Prompt,
    compact_json,
)
from providers.breaker import Breaker

if TYPE_CHECKING:
    from agent.models.connection import Connection

MAX_DIALECTS = 6
STYLES: dict[str, Style] = {"chat": chat, "responses": responses, "prompted": prompted}

Value = TypeVar("Value")
log = logging.getLogger(__name__)


class ModelClient:
    """Calls one model on one server, for all chats. Every failure is a ModelError."""

    def __init__(self, settings: Settings) -> None:
        self.dialect = choose_dialect(settings)
        self.pricing = Pricing(settings)
        self.accepts_guesses = self.dialect.accepts_guesses
        """False once it is known that running a tool ahead of the model is wasted."""
        self._has_accepted_a_guess = False
        self._has_answered = False
        self._may_drop_tools = bool(settings.openai_base_url) and self.dialect.style != "prompted"
        self._settings = settings
        self._connection: Connection | None = None
        self._lock = threading.Lock()
        self._breaker = Breaker(_is_outage)

    def warm_up(self) -> None:
        """Load the SDK, so that the first message need not. Sends nothing."""
        with suppress(ModelError):  # The first call reports it.
            self._connect()

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def complete(self, prompt: Prompt, deadline: Deadline) -> ModelReply:
        has_guess = any(
            isinstance(message, ModelMessage) and message.calls and message.raw is None
            for message in prompt.messages
        )
        if has_guess and not self.accepts_guesses:
            raise GuessRefused("This server takes no guesses.", self._stop_guessing)
        if self._may_drop_tools:
            # Worth half the time, since a model that cannot see its tools invents weather.
            self._check_tool_support(deadline.within(deadline.remaining / 2))
        try:
            completion = self._negotiate(prompt, deadline)
        except RequestFailed as refusal:
            error = refusal.error()
            if has_guess and error.fault == "refused_request":
                confirm = (lambda: None) if refusal.is_too_long else self._stop_guessing
                raise GuessRefused(error.cure, confirm) from None
            raise error from None
        self._has_answered = True
        self._has_accepted_a_guess |= has_guess
        if completion.is_filtered:
            raise failure("filtered")
        message = completion.message
        usage = self.pricing.usage(prompt, message, completion.tokens)
        if completion.is_cut_off:
            # The arguments of a call may have lost their end and still be valid JSON.
            text = "" if message.calls else message.text.strip()
            message = ModelMessage(text and f"{text}…")
        return ModelReply(message, usage)

    def cost_of_a_timeout(self, prompt: Prompt) -> float:
        """Return what a call that never came back has probably been billed."""
        return self.pricing.unseen(prompt, is_cached=self._has_answered)

    def most_it_can_cost(self, prompt: Prompt) -> float:
        return self.pricing.upper_bound(prompt, self.dialect.output_cap)

    def transcribe(self, audio: Media, language_hint: str, deadline: Deadline) -> tuple[str, float]:
        """Return what was said, which is blank for silence, and its cost in US dollars."""
        upload = transcription.request(self._settings, audio, language_hint)
        text, seconds = self._ask(
            transcription.PATH,
            partial(transcription.read, audio=audio),
            deadline,
            "OPENAI_TRANSCRIPTION_MODEL",
            **upload,
        )
        return text, self.transcription_cost(seconds)

    def transcription_cost(self, seconds: float) -> float:
        return self.pricing.of_audio(seconds)

    def shutdown_date(self, deadline: Deadline) -> date | None:
        """Return the day on which the model retires, if that is announced."""

        def read(reply: Json) -> date | None:
            return date.fromisoformat(day[:10]) if (day := reply.get("shutdown_date")) else None

        path = f"/models/{quote(self.dialect.model, safe='')}"
        try:
            return self._ask(path, read, deadline, "OPENAI_MODEL")
        except ModelError as error:
            # Many compatible servers have no such page, even for a model that they serve.
            if self._settings.openai_base_url and error.fault == "unknown_model":
                return None
            raise

    def _stop_guessing(self) -> None:
        if self.accepts_guesses and not self._has_accepted_a_guess:
            log.warning("the model server refuses calls that it did not make; guessing is off")
            self.accepts_guesses = False

    def _check_tool_support(self, deadline: Deadline) -> None:
        """Switch to prompted tools if llama.cpp's /props says that it would silently drop them."""
        page = f"{str(self._settings.openai_base_url).removesuffix('/v1')}/props"
        try:
            with _reading():
                props = wire.parse(self._connect().exchange(page, deadline))
                can = props.get("chat_template_caps", {})
                is_blind = False in (can.get("supports_tools"), can.get("supports_tool_calls"))
                self.dialect = replace(self.dialect, can_name=not can)
                if is_blind and self._settings.openai_api_style == "auto":
                    self.dialect = replace(self.dialect, style="prompted")
                    log.info("the model has no tool support, so tools go in the prompt")
        except (RequestFailed, ModelError) as error:
            is_temporary = not isinstance(error, RequestFailed) or error.is_temporary
            if is_temporary and not self._has_answered:
                return  # It may still be loading its model.
        self._may_drop_tools = False

    def _negotiate(self, prompt: Prompt, deadline: Deadline) -> Completion:
        """Call the model, adapting the dialect after each refusal. Keep the one that works."""
        tried = [self.dialect]
        while True:
            try:
                completion = self._call(tried[-1], prompt, deadline)
                break
            except RequestFailed as refusal:
                if refusal.fault != "refused_request" or refusal.is_too_long:
                    raise
                dialect = adapt(tried[-1], refusal, self._settings.openai_api_style == "auto")
                if dialect in tried or len(tried) == MAX_DIALECTS:
                    raise
                tried.append(dialect)
        if len(tried) > 1:
            self.dialect = tried[-1]
            log.info("adapted to the model server", extra={"dialect": repr(self.dialect)})
        return completion

    def _call(self, dialect: Dialect, prompt: Prompt, deadline: Deadline) -> Completion:
        style = STYLES[dialect.style]
        body = compact_json(style.request(prompt, dialect)).encode(errors="replace")
        return self._request(style.PATH, style.read, deadline, content=body)

    def _request(
        self, path: str, read: Callable[[Json], Value], deadline: Deadline, **request: Any
    ) -> Value:
        def attempt() -> Value:
            content = self._connect().exchange(path, deadline, **request)
            with _reading():
                return read(wire.parse(content))

        if not self._breaker.admits():
            raise failure("server_error", "It has failed repeatedly, and is being left alone.")
        with self._breaker.watching(deadline):
            return with_retries(attempt, deadline)

    def _ask(
        self,
        path: str,
        read: Callable[[Json], Value],
        deadline: Deadline,
        setting: str,
        **request: Any,
    ) -> Value:
        try:
            return self._request(path, read, deadline, **request)
        except RequestFailed as refusal:
            raise refusal.error(setting) from None

    def _connect(self) -> "Connection":
        settings = self._settings
        if not settings.has_model:
            raise failure("not_configured")
        with self._lock:
            if not self._connection:
                from agent.models.connection import Connection

                # Local servers want no key, but the SDK does.
                key = settings.openai_api_key and settings.openai_api_key.get_secret_value()
                if key and not (key.isascii() and key.isprintable()):
                    raise failure("bad_key", "The key holds characters that no key has.")
                self._connection = Connection(settings.openai_base_url or OPENAI_URL, key or "none")
            return self._connection


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError):
        raise NoUsableReply("The reply was not in OpenAI's format.") from None


def _is_outage(error: BaseException) -> bool:
    is_known = isinstance(error, RequestFailed | ModelError)
    return is_known and getattr(error, "fault", "") in ("timeout", "server_error")
