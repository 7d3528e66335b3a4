"""Chat Completions, Responses and prompted tool use, behind one interface."""

from agent.models.client import ModelClient
from agent.models.errors import GuessRefused
from config.settings import Settings

__all__ = ["GuessRefused", "ModelClient", "open_model"]


def open_model(settings: Settings) -> ModelClient:
    """Create the client, without connecting. With no key or URL, calls fail as `not_configured`."""
    return ModelClient(settings)
