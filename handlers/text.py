"""Text: a question for the bot, a line overheard in a group, or a message taken back."""

from dataclasses import replace

from agent.assistant import Question
from domain.dialogue import OnText
from handlers.exchange import Exchange
from handlers.languages import in_language_of
from handlers.media import quoted_photo
from handlers.response import BotResponse, respond, run_calls
from tools.schedules.tool import follow_trip
from views.text import clip

_OVERHEARD_UNITS = 300


def on_text(exchange: Exchange, on_words: OnText | None = None) -> BotResponse:
    text = exchange.event.text
    exchange = in_language_of(exchange, text)
    if not text:  # A mention and nothing more.
        call = exchange.assistant.toolbox.default_call("mention")
        return run_calls(exchange, "(called the bot)", [call])
    question = Question(text, quoted_photo(exchange), (), exchange.loading.show, on_words)
    if exchange.chat.preferences.listening_until:
        lines = exchange.context.store.short_lived.all(exchange.chat.id, "overheard")
        question = replace(question, asides=[f"Overheard: {line}" for line in lines.values()])
        exchange = replace(exchange, also_read=tuple(lines))
    return respond(exchange, text, exchange.assistant.ask(question, exchange.context))


def on_overheard(exchange: Exchange) -> BotResponse:
    event = exchange.event
    if exchange.chat.preferences.listening_until and event.text and event.message_id:
        line = clip(" ".join(event.text.split()), _OVERHEARD_UNITS)
        short_lived = exchange.context.store.short_lived
        short_lived.add(event.chat_id, "overheard", [event.message_id], line, event.message_id)
    return BotResponse()


def on_unsend(exchange: Exchange) -> BotResponse:
    chat, store = exchange.chat, exchange.context.store
    if exchange.event.message_id:
        store.erasure.erase_message(chat.id, exchange.event.message_id)
    if chat.preferences.trip:
        follow_trip(exchange.context, store.chats.load(chat.id)[0].trip)
    return BotResponse()
