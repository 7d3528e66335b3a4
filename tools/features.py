"""Loads a feature's folder, so that the catalogue needs only its name."""

import pkgutil
from importlib import import_module
from pathlib import Path

from tools.tool import Tool
from views.wording import add_translations


def feature(name: str) -> list[Tool]:
    """Load the cards and translations of `tools/<name>`, and return the tools in its tool.py."""
    package = import_module(f"tools.{name}")
    add_translations(Path(package.__path__[0], "locales"))
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)
    tools = [
        each
        for each in vars(import_module(f"tools.{name}.tool")).values()
        if isinstance(each, Tool)
    ]
    if not tools:
        raise TypeError(f"tools/{name}/tool.py has no function with @tool().")
    return tools
