"""Loads a feature's folder, so that the catalogue needs only its name."""

import pkgutil
from importlib import import_module

from tools.tool import Tool


def feature(name: str) -> list[Tool]:
    """Import all of `tools/<name>`, which registers its cards, and return the tools in tool.py."""
    package = import_module(f"tools.{name}")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)
    return [
        each
        for each in vars(import_module(f"tools.{name}.tool")).values()
        if isinstance(each, Tool)
    ]
