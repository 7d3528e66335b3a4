"""Greets a chat that adds the bot, and erases one that removes it."""

from contextlib import suppress
from functools import partial

from handlers.exchange import Exchange
from handlers.languages import in_language
from handlers.response import BotResponse, say
from providers.line import Line
from tools.chat_settings.help_card import welcome
from tools.chat_settings.tool import about_the_bot

# A slower profile is not worth the wait: the chat's first message gives its language anyway.
PROFILE_SECONDS = 0.6


def on_greeting(exchange: Exchange) -> BotResponse:
    chat, providers = exchange.chat, exchange.context.providers
    if chat.is_private:
        profile = providers.start(partial(providers[Line].profile, chat.id))
        with suppress(TimeoutError):
            exchange = in_language(exchange, profile.result(PROFILE_SECONDS)[1])
        profile.cancel()
    return say(exchange, welcome(about_the_bot(exchange.context), exchange.words))


def on_farewell(exchange: Exchange) -> BotResponse:
    exchange.context.store.erasure.erase_chat(exchange.chat.id)
    return BotResponse()
