"""What limits a forecast, in words: it is far ahead, old, or missing for some days."""

from collections.abc import Sequence

from babel.dates import format_timedelta

from tools.weather.cards import wording as say
from tools.weather.forecast import ForecastSource
from tools.weather.outlook import Outlook
from tools.weather.results import Gap, Outlooks
from views.wording import Words


def doubt(days: Sequence[Outlook], words: Words) -> str:
    """Say which of the days are too far off to be sure of, if any."""
    far = [day for day in days if day.is_less_certain]
    if len(far) == len(days):
        return words("This far ahead, the forecast is less certain.")
    return words("From {date}, it is less certain.", date=words.day(far[0].day)) if far else ""


def age_notice(source: ForecastSource, words: Words) -> str:
    if not source.is_stale:
        return ""
    age = format_timedelta(
        source.fetched_at - words.now, threshold=1.5, add_direction=True, locale=words.locale
    )
    return words("Weather services are not answering. This forecast was fetched {ago}.", ago=age)


def gap_notice(gap: Gap, words: Words) -> str:
    place, days = gap.place.name, say.dates(gap.first, gap.last, words)
    if gap.reason == "unavailable":
        return words("The forecast for {place} on {dates} is unavailable.", place=place, dates=days)
    return words("No forecast reaches {dates} yet for {place}.", place=place, dates=days)


def outlooks_notice(outlooks: Outlooks, words: Words) -> str:
    """Say which forecasts are stale or missing, and whether warnings went unchecked."""
    age = age_notice(outlooks.oldest_source, words) if outlooks.days else ""
    unchecked = say.unchecked_notice(words) if outlooks.are_warnings_unchecked else ""
    return words.sentences(unchecked, age, *(gap_notice(gap, words) for gap in outlooks.gaps))
