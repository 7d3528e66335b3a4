"""Tells a question that only a tool can answer from one of general knowledge."""

from agent.matcher.background import Background
from agent.matcher.coverage import Subject
from agent.matcher.names import PLACE
from agent.matcher.reading import Reading

_MAX_KEYWORD_PIECES = 5


def asks_for_live_data(reading: Reading, subject: Subject, background: Background) -> bool:
    """Return whether this asks for weather, a time, a rate, alerts or places, somewhere known.

    It errs towards no, since a yes forbids the model to answer from what it knows or to ask.
    """
    is_near_day = reading.has_day("now", "today", "tomorrow")
    if reading.has("not_weather", "not_spots", "symptom") or (
        reading.has("general", "elsewhen") and not is_near_day
    ):
        return False
    currencies = {piece.text.casefold() for piece in reading.pieces if piece.means("currency")}
    is_short = len(reading.pieces) <= _MAX_KEYWORD_PIECES and not reading.has("talk", "grammar")
    is_asked = reading.is_question or is_short
    if len(currencies) + reading.has("rate") > 1:
        return is_asked or any(character.isdigit() for character in reading.written)
    is_clean = not reading.unknown and not reading.has("talk")
    # An unlisted name may be a thing, as in 烤箱溫度 and "temperature at sea level".
    is_named = any(
        piece.means(PLACE) and (piece.kind or reading.days or not reading.has("temperature"))
        for piece in reading.places
    )
    is_named = is_named or (is_short and _has_unknown_place(reading))
    is_implied = background.knows_a_place and not reading.names
    if not (is_asked or is_clean) or not (is_named or is_implied):
        return False
    is_set = is_named or bool(reading.days) or reading.has("here", "there", "home")
    if subject == "weather":
        return is_asked and _is_live_weather(reading, is_set, is_clean)
    if subject == "time":
        if reading.has("date") and not reading.names:  # The prompt holds the user's own date.
            return False
        is_now = (reading.has_day("now") and reading.has("asks")) or reading.has("clock")
        return not reading.has("not_clock") and is_set and (is_clean or (is_now and is_named))
    if subject == "alerts":
        has_year = any(piece.text.isdigit() for piece in reading.unknown)
        is_yes_or_no = not reading.has("what", "where", "need", "spots")
        return not has_year and is_yes_or_no and (is_short or is_near_day or (is_set and is_clean))
    return subject == "spots" and is_set and (is_clean or reading.has("here"))


def _has_unknown_place(reading: Reading) -> bool:
    """Whether an unknown word beside a bare keyword is probably a place: "Noto quake"."""
    is_keyword = reading.has("weather", "alerts") and not reading.has("temperature", "praise")
    return is_keyword and not reading.has("asks") and bool(reading.unknown)


def _is_live_weather(reading: Reading, is_set: bool, is_clean: bool) -> bool:
    if reading.has("weather") and (is_set or is_clean):
        return True
    if reading.has("gear") and not reading.has("need"):
        return False
    if is_clean:
        return is_set or not reading.has("what")
    # "Hot" and "cold" are said of food and baths too.
    return bool(reading.days) and reading.has("rain", "snow", "wind", "sun", "ahead")
