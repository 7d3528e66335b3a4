"""Past years' figures, which must never look like a forecast."""

from tools.weather.cards import day_parts, parts
from tools.weather.cards import wording as say
from tools.weather.cards.notices import gap_notice
from tools.weather.history import Climate, PastYears
from tools.weather.results import Gap
from views import flex
from views.view import View, present
from views.wording import Words

_SEPIA = "#7A6248"


@present.register
def _past_years(result: PastYears, words: Words) -> View:
    words = parts.in_units_of(result, words)
    known = [(gap, climate) for gap, climate in result.stays if climate]
    notices = [gap_notice(gap, words) for gap, _ in result.stays]
    if not result.is_offered:
        notices.append(words("This bot does not offer past years' averages."))
    elif len(known) < len(result.stays):
        notices.append(words("Past years' figures could not be fetched."))
    bubbles = [_bubble(gap, climate, words) for gap, climate in known]
    place = result.stays[0][0].place
    view = View(
        words.sentences(*(_summary(gap, climate, words) for gap, climate in known)),
        flex.carousel(bubbles) if len(bubbles) > 1 else next(iter(bubbles), None),
        (
            parts.forecast_button(words("This week"), place),
            parts.sights_button(place, False, words),
        ),
        words.sentences(*notices),
    )
    return parts.weather_view(result, (), view, words)


def _summary(gap: Gap, climate: Climate, words: Words) -> str:
    return words(
        "In past years, {place} averaged {temperatures} around {dates}, "
        "with rain or snow on {share} of days.",
        place=gap.place.title,
        temperatures=say.temperatures(climate.low, climate.high, words) + say.scale(words),
        dates=_dates(gap, words),
        share=say.percent(climate.wet_percent),
    )


def _dates(gap: Gap, words: Words) -> str:
    """Format the gap's dates without weekdays, which differ from year to year."""
    return " – ".join(dict.fromkeys(words.day(day, "MMMd") for day in (gap.first, gap.last)))


def _bubble(gap: Gap, climate: Climate, words: Words) -> flex.Component:
    usual = say.temperatures(climate.low, climate.high, words) + say.scale(words)
    header = flex.banner(
        gap.place.title,
        _dates(gap, words),
        parts.cell(usual, "3xl", flex.WHITE, weight="bold", margin="md"),
        flex.text(words("Past years' average, not a forecast"), color=flex.WHITE, weight="bold"),
        color=_SEPIA,
    )
    years = f"{climate.first_year}–{climate.last_year}"
    return flex.bubble(
        day_parts.figures(
            (words("Coldest seen"), say.temperature(climate.lowest, words)),
            (words("Warmest seen"), say.temperature(climate.highest, words)),
            (words("Days with rain or snow"), say.percent(climate.wet_percent)),
            (words("Days with snow"), say.percent(climate.snowy_percent or None)),
        ),
        parts.credit("Open-Meteo", years),
        header=header,
    )
