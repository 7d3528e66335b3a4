"""Briefings, reminders and checks for warnings. Each is an event, sent once like any answer."""

import logging
from dataclasses import replace

from agent.answer import Answer
from handlers.exchange import Exchange, with_chat
from handlers.response import BotResponse, respond, say
from tools.schedules import card
from tools.schedules.briefings import briefing_call, has_nothing_to_say, is_dry
from tools.schedules.due import is_put_off, put_off
from tools.schedules.languages import chat_for_push
from tools.schedules.plans import Briefing, Reminder, Watch, schedule_id_of
from tools.schedules.store import PLAN, ScheduleBook
from tools.schedules.watching import news_to_push

log = logging.getLogger(__name__)


def on_scheduled(exchange: Exchange) -> BotResponse:
    plan, schedule_id = PLAN.validate_json(exchange.event.text), schedule_id_of(exchange.event.id)
    exchange = with_chat(exchange, chat_for_push(exchange.chat, plan))
    if isinstance(plan, Reminder):
        return say(exchange, card.reminder(plan, schedule_id, exchange.words))
    if isinstance(plan, Briefing):
        return _brief(exchange, schedule_id, plan)
    return _check(exchange, schedule_id)


def reminder_only(exchange: Exchange) -> BotResponse | None:
    """Send the event if it is a reminder, which needs nothing that is stored."""
    event = exchange.event
    plan = PLAN.validate_json(event.text) if event.kind == "scheduled" else None
    if not isinstance(plan, Reminder):
        return None
    chat = replace(exchange.chat, language=plan.language or exchange.chat.language)
    return on_scheduled(with_chat(exchange, chat))


def _brief(exchange: Exchange, schedule_id: int, briefing: Briefing) -> BotResponse:
    context, book = exchange.context, exchange.context.store[ScheduleBook]
    if context.now() - briefing.local_due > briefing.USEFUL_FOR:
        log.warning("schedule skipped: too late to be useful")
        return BotResponse()
    if is_put_off(book, schedule_id, briefing) or not (call := briefing_call(context, briefing)):
        return BotResponse()
    answer = exchange.assistant.run([call], context)
    (outcome,) = answer.outcomes
    if has_nothing_to_say(outcome) and put_off(book, schedule_id, briefing):
        return BotResponse()
    if briefing.wet_only and is_dry(outcome):
        return BotResponse()
    heading, stop = card.briefing_frame(exchange.words)
    return respond(exchange, "(daily briefing)", answer, stop, heading=heading)


def _check(exchange: Exchange, schedule_id: int) -> BotResponse:
    context, book = exchange.context, exchange.context.store[ScheduleBook]
    schedule = book.get(schedule_id)
    if not schedule or not isinstance(watch := schedule.plan, Watch):
        return BotResponse()
    if not watch.place and not exchange.chat.preferences.trip:
        book.move(schedule, None)
    elif news := news_to_push(context, schedule, watch):
        view = card.warning(news, schedule_id, exchange.words)
        return respond(exchange, "(warning)", Answer("fixed"), view)
    return BotResponse()
