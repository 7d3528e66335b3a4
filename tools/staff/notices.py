"""Tells staff, once, that the model's credit or a monthly budget has run out.

The counters in the database decide which instance tells them. A notice that cannot be pushed,
as when it is the pushes that ran out, comes with their next reply instead.
"""

import logging
import math
from functools import partial

import sqlalchemy as sa

from domain.events import pseudonym
from domain.report import TurnReport
from providers.base import Provider, Providers
from store.counters import PUSHES, Charge, period_of
from store.store import Store
from tools.context import ToolContext
from tools.handoff.pushing import push_to_staff
from views.view import View
from views.wording import Words, translatable

LOW_SHARE = 0.9

_NOTICES = {
    "no_credit": translatable(
        "⚠️ The AI provider’s credit has run out. Until you add some, I answer only buttons and "
        "plain requests."
    ),
    "spend_ceiling": translatable(
        "⚠️ This month’s AI budget is used up. Until next month, or until you raise "
        "MONTHLY_SPEND_USD, I answer only buttons and plain requests."
    ),
    "few_pushes": translatable(
        "⚠️ This month’s push messages are nearly used up. After that I cannot send reminders or "
        "call you for guests. MONTHLY_PUSHES sets the limit."
    ),
    "budget": translatable(
        "⚠️ This month’s push messages are used up, so I may be unable to send reminders or call "
        "you for guests. MONTHLY_PUSHES sets the limit."
    ),
    "quota": translatable(
        "⚠️ Your LINE plan’s push messages for this month are used up, so I cannot send reminders "
        "or call you for guests."
    ),
}
_NO_CREDIT = "shortage:no_credit"

log = logging.getLogger(__name__)


class ShortageWatch(Provider):
    """What one instance remembers, so that an ordinary answer costs no query."""

    pushes_read_in = ""
    """The minute in which it last looked at the pushes used."""
    may_lack_credit = True


def tell_staff_once(providers: Providers, store: Store, report: TurnReport) -> None:
    """Tell staff of any shortage that they have not heard of. Call it after each answer."""
    if not providers.settings.staff_user_ids:
        return
    try:
        _note_credit(providers[ShortageWatch], store, report)
        for cause in (report.fault, report.undelivered, _few_pushes(providers, store)):
            if cause and cause in _NOTICES and not store.counters.take(*_once(providers, cause)):
                _tell(providers, store, cause)
    except sa.exc.SQLAlchemyError as error:  # The next answer tries again.
        log.warning("staff not told", extra={"cause": type(error).__name__})


def waiting_notices(context: ToolContext) -> list[View]:
    """Return, once, the notices that could not be pushed to this member of staff."""
    if not context.is_staff:
        return []
    counters, prefix = context.store.counters, _owed(context.chat.id)
    owed = counters.totals([period_of(context.now(), "month")], prefix)
    names = [name for name, count in owed.items() if count > 0]
    counters.take(*(Charge(name, "month", 0, -1) for name in names))
    return [_notice(name.removeprefix(prefix), context.words) for name in names]


def _once(providers: Providers, cause: str) -> list[Charge]:
    """Return the charges that only the first to see this shortage can take."""
    if cause == "no_credit":  # The day's limit holds when credit comes and goes.
        return [Charge(_NO_CREDIT, "month", 1), Charge(_NO_CREDIT, "day", 1)]
    settings = providers.settings
    limit = settings.monthly_spend_usd if cause == "spend_ceiling" else settings.monthly_pushes
    return [Charge(f"shortage:{cause}:{limit}", "month", 1)]  # A raised limit can run out anew.


def _note_credit(watch: ShortageWatch, store: Store, report: TurnReport) -> None:
    """Forget that staff were told once the model answers again, so that they hear next time."""
    if report.fault == "no_credit":
        watch.may_lack_credit = True
    elif watch.may_lack_credit and report.usage.calls and not report.fault:
        watch.may_lack_credit = False
        if store.counters.used(_NO_CREDIT, "month") > 0:
            store.counters.take(Charge(_NO_CREDIT, "month", 0, -1))


def _few_pushes(providers: Providers, store: Store) -> str | None:
    """Name the shortage while there are still enough pushes left to tell of it."""
    settings, watch = providers.settings, providers[ShortageWatch]
    limit, minute = settings.monthly_pushes, period_of(providers.clock(), "minute")
    if not limit or watch.pushes_read_in == minute:
        return None
    watch.pushes_read_in = minute
    used = store.counters.used(PUSHES, "month")
    low = min(math.ceil(limit * LOW_SHARE), limit - len(settings.staff_user_ids))
    return "budget" if used >= limit else "few_pushes" if used >= max(low, 1) else None


def _tell(providers: Providers, store: Store, cause: str) -> None:
    key = f"{cause}/{providers.clock().isoformat()}"
    for staff_id in providers.settings.staff_user_ids:
        if not push_to_staff(providers, store, staff_id, partial(_notice, cause), key):
            store.counters.take(Charge(_owed(staff_id) + cause, "month", 1))


def _owed(staff_id: str) -> str:
    return f"owed:{pseudonym(staff_id)}:"


def _notice(cause: str, words: Words) -> View:
    return View(notice=words(_NOTICES[cause]))
