"""The list of tools, in the order that the model sees them."""

from dataclasses import replace

from config.settings import Settings
from tools.features import feature
from tools.tool import Tool

TOOLS = (
    *feature("weather"),
    *feature("local_time"),
    *feature("spots"),
    *feature("day_plan"),
    *feature("directions"),
    *feature("guide"),
    *feature("alerts"),
    *feature("emergency"),
    *feature("web_search"),
    *feature("facts"),
    *feature("currency"),
    *feature("ip_lookup"),
    *feature("lights"),
    *feature("trip"),
    *feature("notebook"),
    *feature("schedules"),
    *feature("lists"),
    *feature("chat_settings"),
    *feature("handoff"),
    *feature("small_talk"),
    *feature("staff"),
)


def configured_tools(settings: Settings) -> list[Tool]:
    """Return the tools that have the settings they need."""
    names = [tool.spec.name for tool in TOOLS]
    if repeated := {name for name in names if names.count(name) > 1}:
        raise TypeError(f"Two tools have the name {repeated.pop()}.")
    return [_with_limits(tool, settings) for tool in TOOLS if tool.is_configured(settings)]


def _with_limits(tool: Tool, settings: Settings) -> Tool:
    if not (limits := tool.limits(settings)):
        return tool
    return replace(tool, spec=replace(tool.spec, description=f"{tool.spec.description} {limits}"))
