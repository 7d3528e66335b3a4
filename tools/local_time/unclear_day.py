"""Tells the user why a day or a time could not be read, whichever tool was reading it."""

from language.day_words import DayFault, UnclearDay
from views.text import clip
from views.view import View, present
from views.wording import Words, translatable

_CAUSES: dict[DayFault, str] = {
    "unread": translatable("I could not read “{phrase}” as a day or time. Which do you mean?"),
    "impossible": translatable("There is no such date or time. Which do you mean?"),
    "conflict": translatable("That gives more than one day or time. Which do you mean?"),
    "two_ways": translatable("“{phrase}” can be read two ways. Please name the month."),
    "no_trip": translatable("No trip is saved yet, so please give the date."),
    "off_trip": translatable("The trip does not have that day. Which date do you mean?"),
    "too_far": translatable("That date is too far from now."),
    "lunar": translatable("I cannot convert lunar dates. Please give the Gregorian date."),
}


@present.register
def _unclear_day(error: UnclearDay, words: Words) -> View:
    return View(notice=f"⚠️ {words(_CAUSES[error.fault], phrase=clip(error.phrase, 40))}")
