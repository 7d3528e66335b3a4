"""Briefings and reminders. Each becomes an event when due, and so is sent once like any answer."""

import logging

from handlers.exchange import Exchange
from handlers.response import BotResponse, respond, say
from tools.schedules import card as schedules
from tools.schedules.due import briefing_call
from tools.schedules.results import Briefing, Reminder
from tools.schedules.store import PLAN

log = logging.getLogger(__name__)


def on_scheduled(exchange: Exchange) -> BotResponse:
    plan = PLAN.validate_json(exchange.event.text)
    if exchange.context.now() - plan.due_at > plan.USEFUL_FOR:
        log.warning("schedule skipped: too late to be useful")
        return BotResponse()
    if isinstance(plan, Reminder):
        return say(exchange, schedules.reminder(plan, exchange.words))
    return _brief(exchange, plan)


def _brief(exchange: Exchange, briefing: Briefing) -> BotResponse:
    context = exchange.context
    if (call := briefing_call(context, briefing)) is None:
        return BotResponse()
    answer = exchange.assistant.run([call], context)
    heading, stop = schedules.briefing_frame(exchange.words)
    return respond(exchange, "(daily briefing)", answer, stop, heading=heading)
