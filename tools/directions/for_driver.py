"""The destination as a local taxi driver can read it."""

from domain.place import Place
from tools.context import ToolContext


def for_driver(context: ToolContext, end: Place) -> tuple[str, ...]:
    return (end.name,)
