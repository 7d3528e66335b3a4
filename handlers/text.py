"""Text: a question for the bot, a line overheard in a group, or a message taken back."""

from dataclasses import replace

from agent.assistant import Question
from domain.chat import Turn
from domain.results import LocationNeeded
from handlers.exchange import Exchange, with_chat
from handlers.languages import in_language_of
from handlers.media import PHOTO_REQUEST, on_quoted_audio, quoted_media
from handlers.pins import on_pin, with_pin
from handlers.response import BotResponse, respond, run_calls, say
from tools.schedules.following import follow_trip
from views.failures import unseen_message
from views.text import clip

_OVERHEARD_UNITS = 300


def on_text(exchange: Exchange) -> BotResponse:
    event = exchange.event
    exchange = in_language_of(exchange, event.text)
    if event.point and not event.text:  # A pin cannot carry a mention, but a reply to it can.
        return on_pin(_as_the_quoted(exchange, event.quoted_text))
    # A cry for help does not wait for a download, or depend on a model to see or hear it.
    may_be_media = event.quoted_message_id and not (event.point or event.quoted_text)
    quoted = quoted_media(exchange) if may_be_media and not _is_urgent(exchange) else None
    if quoted and not quoted.mime_type.startswith("image/"):
        return on_quoted_audio(exchange, quoted)
    text = event.text if event.point else f"{event.text} {event.quoted_text}".strip()
    is_unseen = bool(may_be_media) and not quoted and _replies_to_unseen(exchange)
    if not text and not quoted:  # A mention and nothing more.
        if is_unseen:
            return say(exchange, unseen_message(exchange.words))
        call = exchange.assistant.toolbox.default_call("mention")
        return run_calls(exchange, "(called the bot)", [call])
    asides = []
    if is_unseen:  # It may have been a pin or named a town, so the last topic is no guide.
        turns = tuple(replace(turn, places=(), calls=()) for turn in exchange.chat.turns)
        exchange = with_chat(exchange, replace(exchange.chat, turns=turns, replies_to_unseen=True))
    if event.point:
        own, pin = (
            exchange.chat.preferences.pin,
            exchange.context.places.at(event.point, event.quoted_text[:60]),
        )
        asides += [f"The message replies to this pin, which is now 'here': {pin.reference}"]
        asides += [f"Location shared before: {own.reference}"] if own else []
        exchange = with_pin(exchange, pin)
        # As the latest topic too, so that a bare "weather" is about it.
        shared = Turn("(shared a location)", pin.title, exchange.context.now(), places=(pin,))
        exchange = with_chat(exchange, replace(exchange.chat, turns=(*exchange.chat.turns, shared)))
    if exchange.chat.preferences.listening_until:
        lines = exchange.context.store.short_lived.all(exchange.chat.id, "overheard")
        asides += [f"Overheard: {line}" for line in lines.values()]
        exchange = replace(exchange, also_read=tuple(lines))
    if event.quoted_message_id:
        exchange = replace(
            exchange, context=replace(exchange.context, sources=(event.quoted_message_id,))
        )
    question = Question(text or PHOTO_REQUEST, quoted, asides, exchange.loading.show)
    answer = exchange.assistant.ask(question, exchange.context)
    needs_place = is_unseen and any(isinstance(o.result, LocationNeeded) for o in answer.outcomes)
    why = [unseen_message(exchange.words)] if needs_place else []
    return respond(exchange, text or "(sent a photo)", answer, *why)


def _replies_to_unseen(exchange: Exchange) -> bool:
    """Whether this is a group's reply to a message of which the bot has no record."""
    chat, quoted_id = exchange.chat, exchange.event.quoted_message_id
    if chat.is_private or any(quoted_id in turn.message_ids for turn in chat.turns):
        return False
    short_lived = exchange.context.store.short_lived
    is_known = any(quoted_id in short_lived.all(chat.id, k) for k in ("sent_message", "overheard"))
    return not is_known and not _is_urgent(exchange)


def _is_urgent(exchange: Exchange) -> bool:
    match = exchange.assistant.recognise(exchange.event.text, exchange.chat)
    return any(map(exchange.assistant.toolbox.is_urgent, match.calls))


def _as_the_quoted(exchange: Exchange, text: str) -> Exchange:
    """Treat the event as the message that it quotes, so that unsending that erases the result."""
    event = exchange.event
    quoted = replace(
        event, text=text, message_id=event.quoted_message_id, quoted_message_id=event.message_id
    )
    return replace(exchange, event=quoted)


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
    if (trip := store.chats.load(chat.id)[0].trip) != chat.preferences.trip:
        follow_trip(exchange.context, trip)
    return BotResponse()
