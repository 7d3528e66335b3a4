"""Small checks of JSON values, from which LINE's rules are put together."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from domain.dialogue import compact_json


class Fault(NamedTuple):
    path: str
    reason: str

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}"


Rule = Callable[[Any], Sequence[Fault]]


def units(text: str) -> int:
    """Count UTF-16 units, without the bot's own counter, so that each checks the other."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def under(step: str, faults: Sequence[Fault]) -> list[Fault]:
    return [Fault(step + path, reason) for path, reason in faults]


def rule(holds: Callable[[Any], object], reason: str) -> Rule:
    return lambda value: () if holds(value) else (Fault("", reason),)


def in_turn(*checks: Rule) -> Rule:
    """Chain rules, stopping at the first that fails, so each may rely on those before it."""

    def check(value: Any) -> Sequence[Fault]:
        for each in checks:
            if faults := each(value):
                return faults
        return ()

    return check


def string(most: int, least: int = 1) -> Rule:
    def check(value: Any) -> Sequence[Fault]:
        if not isinstance(value, str):
            return (Fault("", "must be a string"),)
        if least and not value.strip():
            return (Fault("", "May not be empty"),)
        if units(value) > most:
            return (Fault("", f"Length must be between 0 and {most}"),)
        return ()

    return check


def matching(pattern: str, reason: str) -> Rule:
    fits = re.compile(pattern, re.ASCII).fullmatch
    return rule(lambda value: isinstance(value, str) and fits(value), reason)


def one_of(*choices: str) -> Rule:
    return rule(choices.__contains__, "must be one of " + ", ".join(choices))


def integer(least: int, most: int = 2**31 - 1) -> Rule:
    reason = f"must be an integer between {least} and {most}"
    return rule(lambda value: type(value) is int and least <= value <= most, reason)


def degrees(most: int) -> Rule:
    reason = f"must be a number between -{most} and {most}"
    return rule(lambda value: type(value) in (int, float) and abs(value) <= most, reason)


def json_size(most: int) -> Rule:
    def fits(value: Any) -> bool:
        return len(compact_json(value).encode("utf-8", "surrogatepass")) <= most

    return rule(fits, f"Too large flex message. The maximum size is {most // 1000} KB")


boolean = rule(lambda value: isinstance(value, bool), "must be true or false")


def array(item: Rule, least: int, most: int) -> Rule:
    def check(value: Any) -> Sequence[Fault]:
        if not isinstance(value, list) or not least <= len(value) <= most:
            return (Fault("", f"Size must be between {least} and {most}"),)
        faults = []
        for index, each in enumerate(value):
            if found := item(each):
                faults += under(f"[{index}]", found)
        return faults

    return check


def record(required: str = "", /, **fields: Rule) -> Rule:
    """Accept an object with only these fields and `type`. `required` is space-separated."""
    needed = required.split()

    def check(value: Any) -> Sequence[Fault]:
        if not isinstance(value, dict):
            return (Fault("", "must be an object"),)
        faults = [Fault(f".{name}", "must be specified") for name in needed if name not in value]
        for name, each in value.items():
            if name in fields:
                if found := fields[name](each):
                    faults += under(f".{name}", found)
            elif name != "type":
                faults.append(Fault(f".{name}", "unknown field"))
        return faults

    return check


def by_type(kinds: Mapping[str, Rule], allowed: str = "") -> Rule:
    """Choose the rule by the value's `type`. `kinds` is read late, so a box can hold boxes."""
    names = allowed.split() or list(kinds)

    def check(value: Any) -> Sequence[Fault]:
        if isinstance(value, dict) and value.get("type") in names:
            return kinds[value["type"]](value)
        return (Fault(".type", "must be one of " + ", ".join(names)),)

    return check
