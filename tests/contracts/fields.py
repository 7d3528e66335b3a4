"""Finds the fields that an adapter reads and a reply lacks, by their names in the reply."""

import difflib

from pydantic import AliasChoices, AliasPath, BaseModel, RootModel


def declared(parsed, parent=()):
    """Yield each field of a parsed reply as a dotted path, with whether the reply gave it."""
    if isinstance(parsed, RootModel):
        yield from declared(parsed.root, parent)
    elif isinstance(parsed, BaseModel):
        for name, field in type(parsed).model_fields.items():
            path, value = (*parent, _wire_name(name, field)), getattr(parsed, name)
            is_given = field.is_required() or (name in parsed.model_fields_set and _has(value))
            yield ".".join(path), is_given
            if is_given:
                yield from declared(value, path)
    elif isinstance(parsed, dict):
        yield from declared(list(parsed.values()), (*parent, "*"))
    elif isinstance(parsed, list | tuple):
        for item in parsed:
            yield from declared(item, parent)


def _wire_name(name, field):
    alias = field.validation_alias or name
    if isinstance(alias, AliasChoices):
        return "|".join(alias.choices)
    return dotted(alias.path) if isinstance(alias, AliasPath) else alias


def _has(value):
    """Whether there is data. A service may answer a name that it has retired with nulls."""
    if isinstance(value, list | tuple) and value:
        return any(item is not None for item in value)
    return value is not None


def dotted(steps):
    return ".".join(step for step in steps if isinstance(step, str))


def paths_in(json, parent=()):
    """Yield the dotted path of every key in a JSON value."""
    if isinstance(json, list):
        for item in json:
            yield from paths_in(item, parent)
    elif isinstance(json, dict):
        for key, item in json.items():
            yield dotted((*parent, key))
            yield from paths_in(item, (*parent, key))


def is_among(path, endings):
    return any(f".{path}".endswith(f".{ending}") for ending in endings)


def likely_new_name(path, unread):
    """Return a hint at the unread key that is most like a missing one, if any is."""
    parent, _, name = path.rpartition(".")
    siblings = {each.rpartition(".")[2] for each in unread if each.rpartition(".")[0] == parent}
    alike = difflib.get_close_matches(name, sorted(siblings - {name}), 1, 0.7)
    return f"; the reply has `{alike[0]}`" if alike else ""
