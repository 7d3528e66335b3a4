"""Writes docs/settings.md from config/settings.py: `python -m scripts.build_settings_page`."""

from collections.abc import Iterator
from pathlib import Path

from config.settings import Settings

PAGE = Path(__file__).parents[1] / "docs/settings.md"

_OPENING = """\
<!-- Written by `python -m scripts.build_settings_page` from config/settings.py. -->
# Settings

Settings come from the environment, or from a UTF-8 `.env` file in the folder where the bot starts.
The environment wins. Spaces and quotes around a value are dropped, a blank value counts as unset,
and a list is separated by commas. A line of `.env` that is not `NAME=value` stops the start.
So does your own text with a ` #` in it, unless it is in straight quotes. A value of several
lines needs those quotes too, or `\\n` for each break.
`PORT` (default 8000) is read from the environment only.
"""


def _lines() -> Iterator[str]:
    yield _OPENING
    for group in Settings.__bases__:
        yield f"## {group.__doc__}\n\n| Setting | Default | Meaning |\n|---|---|---|"
        for name in group.__annotations__:
            field = Settings.model_fields[name]
            default = (
                str(field.default).lower() if isinstance(field.default, bool) else field.default
            )
            shown = f"`{default}`" if default else ""
            meaning = str(field.description).replace("|", r"\|")
            yield f"| `{name.upper()}` | {shown} | {meaning} |"
        yield ""


def page() -> str:
    return "\n".join(_lines())


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
