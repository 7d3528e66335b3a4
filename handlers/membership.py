"""Being added to a chat, and being removed from one."""

from handlers.exchange import Exchange, Response
from providers.line import Line
from tools.chat_settings.card import welcome


def on_greeting(exchange: Exchange) -> Response:
    chat, context = exchange.chat, exchange.context
    if chat.is_private:
        _name, language = context.providers[Line].profile(chat.id)
        exchange = exchange.speaking(language)
    return exchange.say(welcome(context.settings.bot_name, chat.is_private, exchange.words))


def on_farewell(exchange: Exchange) -> Response:
    exchange.context.store.erasure.erase_chat(exchange.chat.id)
    return Response()
