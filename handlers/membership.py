"""Greets a chat that adds the bot, and erases one that removes it."""

from handlers.exchange import Exchange
from handlers.languages import in_language
from handlers.response import BotResponse, say
from providers.line import Line
from tools.chat_settings.card import welcome


def on_greeting(exchange: Exchange) -> BotResponse:
    chat, context = exchange.chat, exchange.context
    if chat.is_private:
        _name, language = context.providers[Line].profile(chat.id)
        exchange = in_language(exchange, language)
    return say(exchange, welcome(context.settings.bot_name, chat.is_private, exchange.words))


def on_farewell(exchange: Exchange) -> BotResponse:
    exchange.context.store.erasure.erase_chat(exchange.chat.id)
    return BotResponse()
