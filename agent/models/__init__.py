"""Chat Completions, Responses and prompted tool use, behind one interface."""

from agent.models.client import ModelClient
from agent.models.errors import GuessRefused
from config.settings import Settings

__all__ = ["GuessRefused", "ModelClient", "open_model"]


def open_model(settings: Settings) -> ModelClient:
    """Sends nothing and loads no SDK. With no key or address, calls fail as `not_configured`."""
    return ModelClient(settings)
