"""Gives a fact that holds only for a time its days, so that "closed today" does not last."""

import re
from dataclasses import replace
from datetime import datetime, time, timedelta

from domain.results import BadArguments
from language.folding import fold
from places.whereabouts import likely_zone
from tools.context import ToolContext
from tools.facts.editing import FactChange
from tools.facts.entries import Entries, FactPeriod

ALWAYS = "always"

_PASSING = re.compile(
    r"\b(?:today|tonight|tomorrow|(?:this|next) (?:morning|afternoon|evening|week(?:end)?|month)"
    r"|сегодня|завтра|(?:этой|следующей) неделе|эти выходные)\b|"
    + fold(
        "今[日天晚晩夜朝早週]|本[日週]|明[日天晚朝早]|[這下来]週|[這本下]周|今月|這個月"
        "|วันนี้|คืนนี้|พรุ่งนี้|สัปดาห์(?:นี้|หน้า)|เดือนนี้"
    )
)


def for_its_days(
    context: ToolContext, change: FactChange, day: str, entries: Entries
) -> FactChange:
    """Date a change. A dated one stands beside the lasting facts, which hold again after it."""
    entry, words = change.entry, context.words
    dated = {id: period for id in entry.previous if (period := entries[id].period)}
    replaces_only_dated = bool(dated) and len(dated) == len(entry.previous) and not entry.hides
    if fold(day) == ALWAYS or (replaces_only_dated and not entry.text):
        return change
    if not day and replaces_only_dated:
        return replace(change, entry=replace(entry, period=next(iter(dated.values()))))
    unsaid = words("Please say on which days that holds, and what guests should be told.")
    if not day:
        if set(_PASSING.findall(fold(entry.text))) - set(_PASSING.findall(fold(change.before))):
            raise BadArguments(f'Give `day`: when this holds, or "{ALWAYS}".', unsaid)
        return change
    if not entry.text:
        raise BadArguments("With `day`, give in `new` what holds on those days.", unsaid)
    entry = replace(entry, period=_period(context, day), hides=(), previous=tuple(dated))
    return FactChange(entry, change.before)


def _period(context: ToolContext, day: str) -> FactPeriod:
    own, words = context.chat.default_place, context.words
    now = context.now().astimezone(own.zone if own else likely_zone(context.chat, context.now()))
    days = context.days(day, now)
    hours = max(24, days.hours.stop if days.hours else 0)
    ends = datetime.combine(days.last, time(), now.tzinfo) + timedelta(hours=hours)
    if ends <= now:
        raise BadArguments("Those days are over.", words("That time has already passed there."))
    return FactPeriod(days.first, days.last, ends)
