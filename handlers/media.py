"""Voice notes and photos. Neither is stored; a transcript is kept as any text is."""

import logging
from dataclasses import replace
from functools import wraps

from agent.assistant import Question, failed, no_model
from agent.models.transcription import LEAST_BYTES_PER_SECOND
from domain.dialogue import Media, ModelError
from domain.results import Unavailable
from handlers.exchange import Exchange
from handlers.languages import in_language_of
from handlers.response import BotResponse, Handler, respond, say
from language.detection import detect_language
from language.han_scripts import in_script_of
from providers.http import TooLarge
from providers.line import Line
from views import media

MAX_PHOTO_BYTES = 8_000_000
MAX_VOICE_BYTES = 2_000_000
MAX_VOICE_SECONDS = 120
PHOTO_REQUEST = (
    "(The user sent this photo. If it has text, such as a menu or a sign, translate all that is "
    "legible and say what is not. Save a booking to the notebook. "
    "Otherwise say briefly what it shows.)"
)

log = logging.getLogger(__name__)


def _needs_model(handle: Handler) -> Handler:
    """Wrap a media handler to require a model, show the animation and explain failures."""

    @wraps(handle)
    def guarded(exchange: Exchange) -> BotResponse:
        try:
            if not exchange.context.settings.has_model:
                raise no_model()
            exchange.loading.show()
            return handle(exchange)
        except TooLarge:
            return say(exchange, media.too_large(exchange.words))
        except Unavailable as error:
            log.warning("content not fetched", extra={"cause": error.reason})
            return say(exchange, media.not_received(exchange.words))
        except ModelError as error:
            return respond(exchange, f"({exchange.event.kind})", failed(error))

    return guarded


def _download(exchange: Exchange, message_id: str | None, max_bytes: int, seconds: float) -> Media:
    context = exchange.context
    deadline = context.deadline.within(seconds)
    return context.providers[Line].download(message_id or "", deadline, max_bytes)


@_needs_model
def on_audio(exchange: Exchange) -> BotResponse:
    event = exchange.event
    if (event.seconds or 0) > MAX_VOICE_SECONDS:
        raise TooLarge("LINE")
    audio = _download(exchange, event.message_id, MAX_VOICE_BYTES, 8)
    return _answer_aloud(exchange, audio, "")


def on_quoted_audio(exchange: Exchange, audio: Media) -> BotResponse:
    """Answer a message that replies to a voice note."""
    if len(audio.content) > MAX_VOICE_BYTES:
        return say(exchange, media.too_large(exchange.words))
    return _needs_model(lambda _: _answer_aloud(exchange, audio, exchange.event.text))(exchange)


def _answer_aloud(exchange: Exchange, audio: Media, typed: str) -> BotResponse:
    """Transcribe a voice note, and answer it together with what was `typed` in reply to it."""
    seconds = exchange.event.seconds or len(audio.content) / LEAST_BYTES_PER_SECOND
    heard = exchange.assistant.transcribe(audio, seconds, exchange.context)
    if not heard:
        return say(exchange, media.nothing_heard(exchange.words))
    if detect_language(heard) in ("zh-TW", "zh-CN"):  # Speech has no script; the chat does.
        heard = in_script_of(exchange.chat.language, heard)
    exchange, text = in_language_of(exchange, typed or heard), f"{heard}\n{typed}".strip()
    answer = exchange.assistant.ask(Question(text, was_spoken=True), exchange.context)
    return respond(exchange, text, answer, heading=media.heard(heard, exchange.words))


@_needs_model
def on_image(exchange: Exchange) -> BotResponse:
    photo = _download(exchange, exchange.event.message_id, MAX_PHOTO_BYTES, 8)
    answer = exchange.assistant.ask(Question(PHOTO_REQUEST, photo), exchange.context)
    return respond(exchange, "(sent a photo)", answer)


def quoted_media(exchange: Exchange) -> Media | None:
    """Download the quoted message if it is a photo or a voice note, which cannot mention the bot.

    LINE does not say what kind of message was quoted; for one with no content it answers 404.
    """
    quoted = exchange.event.quoted_message_id
    if not quoted or not exchange.context.settings.has_model:
        return None
    if quoted in exchange.context.store.short_lived.all(exchange.chat.id, "sent_message"):
        return None
    if exchange.context.store.inbox.was_unsent(replace(exchange.event, message_id=quoted)):
        return None
    try:
        content = _download(exchange, quoted, MAX_PHOTO_BYTES, 2)
    except Unavailable:
        return None
    return content if content.mime_type.startswith(("image/", "audio/")) else None


def on_unsupported(exchange: Exchange) -> BotResponse:
    return say(exchange, media.unsupported(exchange.words))
