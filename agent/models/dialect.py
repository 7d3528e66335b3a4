"""How to speak to one server and model: chosen from their names, corrected by their refusals."""

import ipaddress
from dataclasses import dataclass, replace
from typing import Any, Literal
from urllib.parse import urlsplit

from agent.models.catalogue import family_of
from agent.models.errors import RequestFailed
from config.settings import Settings

OPENAI_URL = "https://api.openai.com/v1"
OUTPUT_TOKENS = 2000
# The cap includes hidden reasoning, so a small one can leave no text.
REASONING_OUTPUT_TOKENS = 8000

OPENAI_ONLY = frozenset({"store", "safety_identifier", "prompt_cache_key"})
_OPTIONAL = OPENAI_ONLY | {
    "prompt_cache_breakpoint",
    "prompt_cache_options",
    "strict",
    "temperature",
    "response_format",
}
# From Ollama, vLLM and llama.cpp in turn.
_NO_TOOL_SUPPORT = ("does not support tools", "--enable-auto-tool-choice", "--jinja")


@dataclass(frozen=True)
class Dialect:
    model: str
    style: Literal["chat", "responses", "prompted"] = "chat"
    effort: str | None = None
    cap_name: str = "max_tokens"
    """The name of the output limit. Every server knows this one; Ollama ignores the newer."""
    unsent: frozenset[str] = OPENAI_ONLY
    """Parameters that this server refuses or ignores."""
    can_force: bool = True
    """Whether it can be made to call a tool."""
    can_name: bool = True
    """Whether it can be told which one. llama.cpp takes only `required`."""
    accepts_guesses: bool = True
    thinks: bool = False
    """Whether the model reasons without being asked to."""
    wants_reasoning: bool = False
    """Whether every model message needs a `reasoning_content`, even one from stored history."""

    @property
    def has_breakpoints(self) -> bool:
        return "prompt_cache_breakpoint" not in self.unsent

    @property
    def output_cap(self) -> int:
        reasons = self.thinks if self.effort is None else self.effort != "none"
        return REASONING_OUTPUT_TOKENS if reasons else OUTPUT_TOKENS

    def sendable(self, **parameters: Any) -> dict[str, Any]:
        """Return the parameters that are set and that this server accepts. It refuses nulls."""
        given = parameters.items()
        return {key: value for key, value in given if value is not None and key not in self.unsent}


# By the end of the server's host name, or by its port.
QUIRKS: dict[str, dict[str, Any]] = {
    # Some of OpenAI's parameters are refused elsewhere, and no other server needs the user's hash.
    ".api.openai.com": {"unsent": frozenset(), "cap_name": "max_completion_tokens"},
    # The model's name is a deployment's, but it is nearly always one that refuses `max_tokens`.
    ".azure.com": {"cap_name": "max_completion_tokens"},
    # Gemini wants each call back with the signature it gave it, which a guess does not have.
    ".googleapis.com": {"accepts_guesses": False, "thinks": True},
    # DeepSeek wants its reasoning back every time, and refuses a forced tool while thinking.
    ".deepseek.com": {
        "accepts_guesses": False,
        "thinks": True,
        "wants_reasoning": True,
        "can_force": False,
    },
    # Ollama has no tool choice.
    ":11434": {"unsent": OPENAI_ONLY | {"tool_choice"}, "can_force": False},
}


def choose_dialect(settings: Settings) -> Dialect:
    address = urlsplit(settings.openai_base_url or OPENAI_URL)
    names = (f".{address.hostname}", f":{address.port}")
    quirks = next((q for end, q in QUIRKS.items() if any(n.endswith(end) for n in names)), {})
    effort = (settings.openai_reasoning_effort or "").lower() or None
    dialect = replace(Dialect(settings.openai_model, effort=effort), **quirks)
    # The family's needs hold behind a proxy too. Without the breakpoint, every chat would pay to
    # write the shared prefix to the cache.
    if family := family_of(dialect.model):
        effort = family.least_effort and (effort or family.least_effort)
        style: Any = "chat" if effort in (None, "none") else "responses"
        dialect = replace(dialect, style=style, effort=effort, cap_name="max_completion_tokens")
    if not (family and family.has_breakpoints):
        dialect = _without(dialect, "prompt_cache_breakpoint")
    if settings.openai_api_style != "auto":
        dialect = replace(dialect, style=settings.openai_api_style)
    return dialect


def adapt(dialect: Dialect, refusal: RequestFailed, may_change_style: bool) -> Dialect:
    """Return the dialect to try after a refusal, unchanged if it names nothing we can fix."""
    said = refusal.message
    if refusal.names("reasoning_effort") or refusal.names("reasoning.effort"):
        if dialect.effort is None:
            return replace(dialect, effort="none")
        if "'none'" in said or "responses" in said:
            style = "responses" if may_change_style else dialect.style
            effort = "low" if dialect.effort == "none" else dialect.effort
            return replace(dialect, style=style, effort=effort)
        return replace(dialect, effort=None)
    if refusal.names("reasoning_content"):
        return replace(dialect, wants_reasoning=True)
    if refusal.names(dialect.cap_name):
        other = "max_completion_tokens" if dialect.cap_name == "max_tokens" else "max_tokens"
        return replace(dialect, cap_name=other)
    if may_change_style and any(sign in said for sign in _NO_TOOL_SUPPORT):
        return replace(dialect, style="prompted")
    if refusal.names("tool_choice"):
        if dialect.can_force:
            return replace(dialect, can_force=False)
        return _without(dialect, "tool_choice")
    return _without(dialect, *filter(refusal.names, _OPTIONAL))


def is_loopback(url: str) -> bool:
    """Return whether the server is on this machine. One on a private network may be a gateway."""
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _without(dialect: Dialect, *names: str) -> Dialect:
    return replace(dialect, unsent=dialect.unsent.union(names))
