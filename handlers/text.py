"""Text: a question for the bot, a line overheard in a group, or a message taken back."""

from dataclasses import replace

from agent.assistant import Question
from domain.dialogue import OnText, ToolCall
from handlers.exchange import Exchange, Response
from handlers.media import quoted_photo
from tools.schedules.tool import follow_trip
from views.text import clip

_OVERHEARD_UNITS = 300


def on_text(exchange: Exchange, on_words: OnText | None = None) -> Response:
    text = exchange.event.text
    exchange = exchange.in_language_of(text)
    if not text:  # A mention and nothing more.
        return exchange.run("(called the bot)", [ToolCall.of("show_help")])
    question = Question(text, quoted_photo(exchange), (), exchange.show_loading, on_words)
    if exchange.chat.preferences.listening_until:
        lines = exchange.context.store.mementos.all(exchange.chat.id, "overheard")
        question = replace(question, asides=[f"Overheard: {line}" for line in lines.values()])
        exchange = replace(exchange, also_read=tuple(lines))
    assistant, context = exchange.assistant, exchange.context
    return exchange.respond(text, assistant.ask(question, context, assistant.meter(context)))


def on_overheard(exchange: Exchange) -> Response:
    event = exchange.event
    if exchange.chat.preferences.listening_until and event.text and event.message_id:
        line = clip(" ".join(event.text.split()), _OVERHEARD_UNITS)
        mementos = exchange.context.store.mementos
        mementos.add(event.chat_id, "overheard", [event.message_id], line, event.message_id)
    return Response()


def on_unsend(exchange: Exchange) -> Response:
    chat, store = exchange.chat, exchange.context.store
    if exchange.event.message_id:
        store.erasure.erase_message(chat.id, exchange.event.message_id)
    if chat.preferences.trip:
        follow_trip(exchange.context, store.chats.load(chat.id)[0].trip)
    return Response()
