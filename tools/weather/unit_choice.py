"""Which unit an answer uses, and when asking in Fahrenheit is remembered."""

import re
import threading

import sqlalchemy as sa

from domain.chat import Units
from language.folding import fold
from store.tables import notes
from tools.context import ToolContext

_FAHRENHEIT = re.compile(r"(?<![a-z0-9])f(?![a-z])|fahren|华氏|ฟาเรน|фаренгейт")
_CELSIUS = re.compile(r"(?<![a-z])c(?![a-z])|celsius|centigrade|摄氏|เซลเซียส|цельси")
# A turn's calls run side by side, and only one of them may save.
_SAVING = threading.Lock()


def remember_fahrenheit(context: ToolContext, unit: Units | None) -> bool:
    """Save °F if the user asked for it and has no saved unit. Return whether this turn saved it.

    The user's own words decide, so a guessed or repeated call does only what the first real one
    would, and reports it too.
    """
    question = fold(context.question) if unit == "fahrenheit" else ""
    is_asked = _FAHRENHEIT.search(question) and not _CELSIUS.search(question)
    if not is_asked or context.chat.preferences.units == "fahrenheit":
        return False
    with _SAVING:
        if not (saved := _saved_unit(context)):
            context.rows.set_preferences(units="fahrenheit")
    return saved != "celsius"


def _saved_unit(context: ToolContext) -> str | None:
    """Read the row itself, since Preferences cannot tell a saved °C from the default."""
    row = sa.select(notes.c.value).where(
        notes.c.chat_id == context.chat.id, notes.c.name == "units"
    )
    with context.store.chats.engine.connect() as connection:
        saved: str | None = connection.scalar(row)
    return saved
