"""Pushes a message to a member of staff, in their own language."""

import logging
from collections.abc import Callable

from providers.base import Providers
from providers.line import Line
from providers.line_sender import LineSender, Undelivered
from store.store import Store
from tools.schedules.push_budget import promised_pushes
from views.messages import pack
from views.view import View
from views.wording import Words

_PUSH_SECONDS = 1.5

log = logging.getLogger(__name__)


def push_to_staff(
    providers: Providers, store: Store, staff_id: str, draw: Callable[[Words], View], key: str
) -> bool:
    """Return whether LINE took the message. It drops a second one with the same `key`."""
    settings = providers.settings
    preferences, _turns = store.chats.load(staff_id)
    view = draw(Words(preferences.language or settings.default_language, providers.clock()))
    sender = LineSender(providers[Line], store.counters, settings.monthly_pushes)
    cost = 0
    try:
        cost = sender.charge(staff_id, reserved=promised_pushes(store))
        sender.push(staff_id, pack([], [view]), key, _PUSH_SECONDS)
    except Undelivered as error:
        sender.refund(staff_id, cost)
        log.error("staff not told", extra={"cause": error.cause, "cure": error.cure})
        return False
    return True
