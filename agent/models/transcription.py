"""The request and reply that turn a voice note into text."""

from typing import get_args

from agent.models.wire import Json
from config.settings import Settings
from domain.dialogue import Media
from domain.language import Language

PATH = "/audio/transcriptions"
# 16 kbit/s is below what phones record at, so a length worked out from it errs upwards.
LEAST_BYTES_PER_SECOND = 2000

_EXTENSIONS = {"mpeg": "mp3"} | {name: name for name in ("mp3", "wav", "ogg", "webm", "flac")}


def request(settings: Settings, audio: Media, language_hint: str) -> Json:
    # The server goes by the file's name. LINE's voice notes are M4A, under several types.
    subtype = audio.mime_type.partition(";")[0].strip().lower().rpartition("/")[2]
    extension = _EXTENSIONS.get(subtype.removeprefix("x-"), "m4a")
    kind = "audio/mp4" if extension == "m4a" else f"audio/{subtype}"
    body: Json = {"model": settings.openai_transcription_model, "response_format": "json"}
    # Travellers switch languages, so the hint only goes first. Older models take a single
    # `language` and would force all speech into it, so they get none.
    if settings.openai_transcription_model.startswith("gpt-transcribe"):
        tags = filter(None, (language_hint, *get_args(Language)))
        body["languages"] = list(dict.fromkeys(tag.partition("-")[0] for tag in tags))
    return {"body": body, "files": [("file", (f"voice.{extension}", audio.content, kind))]}


def read(reply: Json, audio: Media) -> tuple[str, float]:
    """Return the text, and the seconds to pay for."""
    seconds = (reply.get("usage") or {}).get("seconds")
    return reply["text"].strip(), float(seconds or len(audio.content) / LEAST_BYTES_PER_SECOND)
