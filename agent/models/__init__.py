"""Chat Completions, Responses and prompted tool use, behind one interface."""

from agent.models.client import ModelClient
from agent.models.errors import GuessRefused

__all__ = ["GuessRefused", "ModelClient"]
