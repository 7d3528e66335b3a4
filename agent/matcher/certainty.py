"""Decides whether a message that was read in full can only mean the lookup built for it."""

from agent.matcher.background import Background
from agent.matcher.calls import CURRENT, FORECAST, TIME, CallBuilder
from agent.matcher.coverage import Subject
from agent.matcher.names import AREAS
from agent.matcher.reading import Reading
from agent.matcher.searches import Search
from agent.matcher.topics import topics_of

_MANY_ZONES = ("US", "CA", "MX", "BR", "RU", "AU", "ID")


def is_certain(builder: CallBuilder, subject: Subject) -> bool:
    """Return whether code may answer alone. Otherwise the lookup is a guess for the model."""
    reading, background = builder.reading, builder.background
    if "there" in reading.locations and background.is_topic_unknown:
        return False
    if subject == "time" and reading.has("apart"):
        return _is_time_difference(reading, background)
    if len(reading.locations) > 1:
        return False
    if subject == "spots":
        return _is_search(builder.search, background)
    if reading.has("nuance", "compare", "either"):
        return False
    if subject == "weather":
        return _is_weather_question(reading) and _is_setting_clear(reading, background)
    if subject == "time":
        return _is_time_question(reading, background) or _is_calendar_question(builder)
    if subject == "follow_up":
        return _is_only_a_follow_up(reading, background)
    if reading.has("ahead", "coming") or builder.days.is_later():  # No warning covers that yet.
        return False
    return _is_keywords(reading) or bool(reading.places and reading.has("have"))


def _is_search(search: Search, background: Background) -> bool:
    """Whether a list of such places, around a place that is clear, is all that it asks for."""
    reading = search.reading
    if not search.is_plain:
        return False
    is_errand = search.category not in (None, "sights", "food") and not (
        search.names_no_place or search.queries or reading.has("venue")
    )
    if reading.places and search.may_mean_these_premises and not is_errand:
        return _is_keywords(reading) and not (
            search.queries or reading.has("browsing", "venue", "nuance")
        )
    if _is_keywords(reading):
        return bool(reading.places) or not reading.has("browsing", "open")
    if search.category == "hospital" or not search.is_request:
        return False
    if reading.places:
        return True
    is_near_pin = background.chat.preferences.pin and not background.is_topic_elsewhere
    # Neither "recommend some sushi" nor "find the bar" need be about the streets around.
    is_definite = any(piece.text.casefold() == "the" for piece in reading.pieces)
    is_sought = reading.has("seek") and not (search.names_no_place or is_definite)
    return bool(is_sought and is_near_pin and not background.is_topic_unknown)


def _is_time_difference(reading: Reading, background: Background) -> bool:
    """Whether it asks how far apart two clocks are today. Two names need a word between them."""
    if reading.has("nuance", "date") or not reading.has_only_days("now", "today"):
        return False
    if any(p.kind == "country" and p.country_code in _MANY_ZONES for p in reading.places):
        return False
    if len(reading.places) == 2:
        first, second = reading.places
        return len(reading.locations) == 2 and second.position > first.position + 1
    if not reading.names:  # It follows up the time somewhere else.
        last = background.last
        was_time = bool(last and [call.name for call in last.calls] == [TIME])
        return was_time and bool(background.own_place) and background.is_topic_elsewhere
    is_from_here = background.own_place and not background.last
    return bool(len(reading.places) == len(reading.names) == 1 and is_from_here)


def _is_keywords(reading: Reading) -> bool:
    return not reading.has("asks", "grammar", "need", "have")


def _is_weather_question(reading: Reading) -> bool:
    """Whether it asks about the weather, unlike "it's cold" or "how much is a coat"."""
    if len(topics_of(reading)) > 1:
        return False
    if not reading.has("sky"):
        return True
    is_set = bool(reading.places or reading.days)
    if _is_keywords(reading):
        return is_set or reading.is_question
    if reading.has("gear") and not reading.has("need"):
        return False
    is_open = reading.has("what", "when") and not (is_set or reading.has("chance", "weather"))
    return reading.is_question and not is_open


def _is_setting_clear(reading: Reading, background: Background) -> bool:
    """Whether the place and day that a question leaves out can only be the ones assumed."""
    last = background.last
    was_weather = bool(last and any(call.name in (CURRENT, FORECAST) for call in last.calls))
    if reading.names:
        if reading.days or not reading.has("sky") or reading.has("ongoing", "follow"):
            return True
        # It may still be about the day just discussed; "does Taiwan get snow?" is about no day.
        was_dated = was_weather and last and any("day" in call.values for call in last.calls)
        is_wide = any(place.kind in AREAS for place in reading.places)
        return not was_dated and not (is_wide and reading.has("snow"))
    if reading.places or was_weather or (_is_keywords(reading) and not reading.has("sky")):
        return True
    is_one_of_two = background.is_topic_elsewhere and background.own_place
    return not (background.is_topic_unknown or is_one_of_two)


def _is_time_question(reading: Reading, background: Background) -> bool:
    """Whether it asks for the clock or the date now, and not when something happens."""
    is_now = reading.has_day("now") or reading.has("clock")
    if not reading.has_only_days(*(("now", "today") if reading.has("date") else ("now",))):
        return False
    if reading.has("ahead") and not is_now:
        return False
    if reading.has("zone"):  # A bare "EST" may answer a question.
        return is_now or reading.is_question
    if reading.names:
        is_venue = any(place.kind in ("landmark", "airport") for place in reading.places)
        return is_now or not (is_venue or (reading.has("date") and not reading.days))
    if reading.places:
        return is_now or reading.locations == ["there"] or _is_keywords(reading)
    # "What time is it?" may ask about the breakfast that the model just mentioned.
    is_clear = reading.days or (is_now and not background.is_topic_unknown)
    return bool((is_clear or _opens_the_chat(reading, background)) and background.own_place)


def _is_calendar_question(builder: CallBuilder) -> bool:
    """Whether it asks for the weekday of a date, or the date of a day."""
    reading = builder.reading
    is_asked = reading.has("date") and reading.has("asks", "topic") and not reading.places
    is_placed = builder.days.is_one_day and builder.background.own_place is not None
    return is_asked and (is_placed or builder.days.is_named_date)


def _opens_the_chat(reading: Reading, background: Background) -> bool:
    """Whether it asks the time with nothing said lately. We do not hear all that a group says."""
    is_yes_or_no = any(piece.meanings == {"asks"} for piece in reading.pieces)  # "Is it time?"
    asks_which = any({"time", "asks"} <= piece.meanings for piece in reading.pieces)
    is_plain = asks_which or reading.has("date") or not is_yes_or_no
    return is_plain and background.last is None and background.chat.is_private


def _is_only_a_follow_up(reading: Reading, background: Background) -> bool:
    """Whether this must be a follow-up. A bare "Monday" may answer the model's question."""
    last = background.last
    # A change of unit may be a preference too, which is the model's to save.
    if not last or not _is_keywords(reading) or reading.has("celsius", "fahrenheit"):
        return False
    was_asked = bool(last.places) and last.answer.rstrip().endswith(("?", "？"))
    is_one_subject = len({call.name for call in last.calls}) == 1
    return is_one_subject and (reading.has("follow", "topic") or not was_asked)
