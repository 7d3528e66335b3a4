"""A server's failures, sorted by what the operator can do about them."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from domain.dialogue import ModelError, ModelFault

_BILLING = {
    "insufficient_quota",
    "billing_hard_limit_reached",
    "credit_balance_exhausted",
    "organization_spend_limit_exceeded",
    "project_spend_limit_exceeded",
    "organization_usage_limit_exceeded",
}
_FILTERS = {"content_filter", "content_policy_violation", "invalid_prompt"}
_TOO_LONG = {"context_length_exceeded", "exceed_context_size_error"}
_IDENTIFIER = re.compile(r"[a-z][a-z_.\[\]]*(\d{1,3}\][a-z_.\[\]]*)*")

CURES: dict[ModelFault, str] = {
    "not_configured": "Set OPENAI_API_KEY, or OPENAI_BASE_URL for a server of your own.",
    "bad_key": "Set OPENAI_API_KEY to a key that may use this model, from this region.",
    "no_credit": "Add credit, or raise the spend limit, in the model provider's billing page.",
    "unknown_model": "Set {setting} to a current model, and check OPENAI_BASE_URL.",
    "refused_request": "Check {setting}, OPENAI_API_STYLE and OPENAI_REASONING_EFFORT.",
    "rate_limited": "Ask the model provider for a higher rate limit.",
    "server_error": "If this lasts, check OPENAI_BASE_URL and the provider's status page.",
    "timeout": "Check the provider's status page, or choose a faster model or server.",
    "filtered": "The provider's content filter stopped this message; review its settings.",
}


def failure(fault: ModelFault, cause: str = "", setting: str = "OPENAI_MODEL") -> ModelError:
    return ModelError(fault, f"{cause} {CURES[fault].format(setting=setting)}".strip())


class GuessRefused(ModelError):
    """The server may have refused a call that it did not make. Ask again without it."""

    def __init__(self, cure: str, confirm: Callable[[], None]) -> None:
        super().__init__("refused_request", cure)
        self.confirm = confirm
        """Call this if the retry works, which shows that the guess was the cause."""


class RequestFailed(Exception):
    """One failed request. Its message can quote the key or the user, so it is never passed on."""

    def __init__(self, status: int, body: Any = None, retry_after: float = 0.0) -> None:
        body = body[0] if isinstance(body, list) and body else body  # As Gemini sends it.
        error = body.get("error", body) if isinstance(body, Mapping) else body
        error = error if isinstance(error, Mapping) else {"message": error}
        code = error.get("code")
        # OpenRouter and streams report a failure inside a 200.
        self.status = status if status != 200 else code if isinstance(code, int) else 500
        self.codes = {str(code), str(error.get("type"))}
        self.param = str(error.get("param") or "")
        # OpenRouter keeps the real cause apart from its own "Provider returned error".
        metadata = error.get("metadata")
        cause = metadata.get("raw") if isinstance(metadata, Mapping) else ""
        # Only the start, since some servers go on to echo the whole request.
        self.message = str(cause or error.get("message") or error.get("detail") or "")[:300].lower()
        self.retry_after = retry_after
        self._code = str(code or "")

    def names(self, parameter: str) -> bool:
        return bool(re.search(rf"\b{re.escape(parameter)}\b", self.param or self.message))

    @property
    def fault(self) -> ModelFault:
        if self.status == 402 or self.codes & _BILLING:
            return "no_credit"
        if self.codes & _FILTERS:
            return "filtered"
        if self.status == 404 or "model_not_found" in self.codes:
            return "unknown_model"
        # Gemini answers a bad key with 400.
        if self.status in (401, 403) or (self.status == 400 and "api key" in self.message):
            return "bad_key"
        if self.status == 429 or "rate_limit_exceeded" in self.codes:
            return "rate_limited"
        # Groq reports the model's own malformed call as a 400; another try usually works.
        if self.status >= 500 or self.status in (408, 409) or "tool_use_failed" in self.codes:
            return "server_error"
        return "refused_request"

    @property
    def is_temporary(self) -> bool:
        return self.fault in ("rate_limited", "server_error")

    @property
    def is_too_long(self) -> bool:
        return bool(self.codes & _TOO_LONG) or "context length" in self.message

    def error(self, setting: str = "OPENAI_MODEL") -> ModelError:
        if self.is_too_long:
            cure = "Give the model a context of 8,192 tokens or more."
            return ModelError("refused_request", cure)
        named = filter(_IDENTIFIER.fullmatch, (self._code[:60], self.param[:60]))
        return failure(self.fault, ", ".join([f"HTTP {self.status}", *named]) + ".", setting)


class NoUsableReply(RequestFailed):
    """No reply came, or none that can be read."""

    def __init__(self, cause: str) -> None:
        super().__init__(502)
        self._cause = cause

    def error(self, setting: str = "OPENAI_MODEL") -> ModelError:
        return failure("server_error", self._cause)
