"""The time at one or two places, and whether it is dark."""

from datetime import datetime, timedelta

from babel.dates import format_date
from babel.units import format_unit

from domain.dialogue import ToolCall
from domain.place import Place
from tools.local_time.darkness import Darkness
from tools.local_time.results import LocalTime, WallClock, hours_and_minutes
from tools.local_time.universal import is_universal
from views import flex
from views.actions import Action, tap
from views.flex import Component
from views.view import View, present
from views.wording import Words

_NIGHT, _DAWN, _DUSK = "#1E2A52", "#A8561C", "#5B3E8C"
_SKY_FROM_HOUR = {20: _NIGHT, 17: _DUSK, 8: flex.BRAND, 6: _DAWN, 0: _NIGHT}


@present.register
def _local_time(result: LocalTime, words: Words) -> View:
    main, beside = result.clock, result.other
    if result.is_date_only:
        return View(_date(main, words), buttons=_next_steps(main.place, words))
    if beside and result.is_conversion:
        main, beside = beside, main
    card = flex.bubble(
        _other_clock_panel(beside, main, words) if beside else None,
        *(_clock_change(clock, words) for clock in (main, beside) if clock),
        *_holidays(main, words),
        flex.credit(words("IANA time zone database")),
        header=flex.banner(
            main.place.title,
            main.zone_label,
            flex.text(words.time(main.moment), "4xl", flex.WHITE, weight="bold", margin="sm"),
            flex.text(words.day(main.moment.date()), "md", flex.WHITE),
            color=next(sky for hour, sky in _SKY_FROM_HOUR.items() if main.moment.hour >= hour),
        ),
    )
    notice = _clock_change_notice(result, words)
    return View(_summary(result, words), card, _next_steps(main.place, words), notice)


@present.register
def _darkness(result: Darkness, words: Words) -> View:
    named = {"place": result.place.title, "when": _when(result.moment, words)}
    if result.is_dark:
        state = words("It is dark in {place} ({when}).", **named)
    elif result.is_sun_up:
        state = words("It is light in {place} ({when}).", **named)
    else:
        state = words("It is twilight in {place} ({when}).", **named)
    if result.sun_crosses and result.is_sun_up:
        sun = words("The sun sets at {time}.", time=words.time(result.sun_crosses))
    elif result.sun_crosses:
        sun = words("The sun rises at {time}.", time=words.time(result.sun_crosses))
    elif result.is_sun_up:
        sun = words("Midnight sun: it does not set today.")
    else:
        sun = words("Polar night: the sun does not rise today.")
    return View(words.sentences(state, sun), buttons=_next_steps(result.place, words))


def _date(clock: WallClock, words: Words) -> str:
    day = clock.moment.date()
    written = format_date(day, "full", words.locale)
    if holiday := clock.holidays.get(day):
        symbol = "🎌" if clock.place.country_code == "JP" else "📅"  # Those are Japan's flags.
        return f"{written}\n{symbol} {words.country(clock.place.country_code)}: {holiday}"
    return written


def _summary(result: LocalTime, words: Words) -> str:
    clock, other = result.clock, result.other
    named = {"place": clock.place.title, "when": _when(clock.moment, words)}
    if other and result.asked:
        converted = words(
            "{when} in {place} is {other_when} in {other_place}.",
            other_place=other.place.title,
            other_when=f"{_when(other.moment, words)} ({other.zone_label})",
            **named,
        )
        return words.sentences(converted, _lead(other, clock, words))
    if result.asked:
        return "{place}: {when}".format(**named)
    if other and result.is_conversion:
        lead = _lead(other, clock, words)
        return words.sentences(_now_at(clock, words), _now_at(other, words), lead)
    is_asleep = other and clock.is_bedtime and not is_universal(clock.place)
    asleep = words("Most people there are asleep.") if is_asleep else ""
    lead = _lead(clock, other, words) if other and other.offset != clock.offset else ""
    return words.sentences(_now_at(clock, words), lead, asleep)


def _now_at(clock: WallClock, words: Words) -> str:
    return words(
        "It is {time} on {day} in {place} ({zone}).",
        time=words.time(clock.moment),
        day=words.day(clock.moment.date()),
        place=clock.place.title,
        zone=clock.zone_label,
    )


def _lead(clock: WallClock, base: WallClock, words: Words) -> str:
    """Say how far `clock` is from `base`, which is any place and need not be the user's."""
    if not (lead := clock.offset - base.offset):
        return words("There is no time difference.")
    named = {"hours": _hours(lead, words), "place": base.place.name}
    if lead > timedelta():
        return words("That is {hours} ahead of {place}.", **named)
    return words("That is {hours} behind {place}.", **named)


def _clock_change_notice(result: LocalTime, words: Words) -> str:
    if result.asked is None:
        return ""
    named = {"time": words.time(result.asked), "place": result.clock.place.name}
    if result.is_skipped:
        return words(
            "Clocks in {place} go forward that day and skip {time}, so this is for {later}.",
            later=words.time(result.clock.moment),
            **named,
        )
    if again := result.second_time:
        return words(
            "Clocks in {place} go back that day, so {time} comes twice. The second is {when}.",
            when=f"{_when(again, words)} ({(result.other or result.clock).place.name})",
            **named,
        )
    return ""


def _other_clock_panel(clock: WallClock, main: WallClock, words: Words) -> Component:
    lead = clock.offset - main.offset
    named = {"hours": _hours(lead, words), "place": main.place.name}
    if lead > timedelta():
        difference = words("{hours} ahead of {place}", **named)
    elif lead:
        difference = words("{hours} behind {place}", **named)
    else:
        difference = words("Same time as {place}", place=main.place.name)
    return flex.column(
        flex.row(
            flex.text(clock.place.name, "md", weight="bold", gravity="center", flex=1),
            flex.text(words.time(clock.moment), "xl", weight="bold", align="end", flex=0),
            spacing="md",
        ),
        flex.text(f"{words.day(clock.moment.date())} · {clock.zone_label}", "xs", flex.MUTED),
        flex.text(difference, "xs", flex.BRAND),
        backgroundColor=flex.PANEL,
        cornerRadius="8px",
        paddingAll="12px",
        spacing="xs",
    )


def _clock_change(clock: WallClock, words: Words) -> Component | None:
    if not (change := clock.clock_change):
        return None
    day, shift = change
    named = {"place": clock.place.name, "day": words.day(day), "hours": _hours(shift, words)}
    if shift > timedelta():
        return flex.text(words("{day}: clocks in {place} go forward {hours}.", **named), "xs")
    return flex.text(words("{day}: clocks in {place} go back {hours}.", **named), "xs")


def _holidays(clock: WallClock, words: Words) -> list[Component | None]:
    rows = [
        flex.row(
            flex.text(words.day(day), "xs", flex.MUTED, flex=2),
            flex.text(name, "xs", flex.RED if day == clock.moment.date() else flex.INK, flex=3),
            spacing="md",
        )
        for day, name in clock.holidays.items()
    ]
    title = words(
        "Public holidays ahead: {country}", country=words.country(clock.place.country_code)
    )
    return [flex.text(title, "xs", weight="bold", margin="md"), *rows] if rows else []


def _next_steps(place: Place, words: Words) -> list[Action | None]:
    if is_universal(place):
        return []
    steps = {
        "get_current_weather": words("Weather there"),
        "find_places": words("Sights there"),
        "get_current_time": words("Time there now"),
    }
    return [
        tap(label, ToolCall.of(name, location=place.reference)) for name, label in steps.items()
    ]


def _when(moment: datetime, words: Words) -> str:
    return f"{words.day(moment.date())} {words.time(moment)}"


def _hours(span: timedelta, words: Words) -> str:
    hours, minutes = hours_and_minutes(span)
    if hours and minutes:
        return words("{hours} h {minutes} min", hours=hours, minutes=minutes)
    unit = "duration-minute" if minutes else "duration-hour"
    text = format_unit(minutes or hours, unit, "long", locale=words.locale)
    return text.replace(" ", "") if words.language == "ja" else text
