"""Two places side by side."""

from collections.abc import Callable

from tools.alerts.banner import listed
from tools.weather.cards import answers, lead, notices, parts
from tools.weather.cards import wording as say
from tools.weather.cards.aspects import cannot_tell
from tools.weather.comparison import Comparison, Side, comparison_of
from tools.weather.forecast import Falls
from tools.weather.outlook import Outlook, Verdict
from tools.weather.results import About, WeatherResult
from tools.weather.spells import falls_in
from views import flex
from views.view import View, present, present_pair
from views.wording import Words


@present_pair.register
def compare(first_result: WeatherResult, second_result: object, words: Words) -> View | None:
    """Merge two weather results into one view, if they are about the same times."""
    comparison = comparison_of(first_result, second_result)
    return present(comparison, words) if comparison else None


@present.register
def _comparison(result: Comparison, words: Words) -> View:
    words = parts.in_units_of(result, words)
    sides, outlooks = (result.first, result.second), result.outlooks
    days, is_now = result.first.days, result.first.temperature_now is not None
    when = say.span(days, words)
    if is_now:
        when = words("{date}, next 12 hours", date=words.day(days[0].day))
    verdict, rain = _rain_verdict(result, words)
    falls = falls_in([hour for day in outlooks.days for hour in day.hours])
    if all(day.verdict == "wet" for day in outlooks.days):
        either = (
            words("Take an umbrella either way.")
            if falls == "rain"
            else words("Expect rain or snow either way.")
        )
        verdict, rain = (
            "wet",
            words.sentences(rain, words("Dress for snow.") if falls == "snow" else either),
        )
    rain = words.sentences(rain, *_wintry(result, words))
    warmth, warning = _warmth(result, words), _warning(result, words)
    about = (say.statement(s.place.title, when, None, _figures(s, words), words) for s in sides)
    answer = _answer(result, words.sentences(warning, rain), warmth, words)
    summary = "\n".join((*answer, *about, notices.doubt(days, words)))
    body = [
        *_panels(result, verdict, rain, falls, words),
        _line("", result, lambda side: _name(side, side is result.drier), margin="lg"),
        *(_one_day(result, words) if len(days) == 1 else _several_days(result, words)),
    ]
    header = flex.banner(
        " · ".join(side.place.name for side in sides), f"{when} · °{say.scale(words)}"
    )
    detail = {"hourly": True} if len(days) == 1 else {"days": len(days)}
    day = None if is_now else days[0].day
    view = View(
        summary.strip(),
        parts.card(header, outlooks.days, outlooks.alerts, words, *body),
        [parts.forecast_button(side.place.name, side.place, day, **detail) for side in sides],
        notices.outlooks_notice(outlooks, words),
    )
    return parts.weather_view(result, outlooks.alerts, view, words)


def _panels(
    result: Comparison, verdict: Verdict, rain: str, falls: Falls, words: Words
) -> list[flex.Component]:
    """Build the opening panels: what was asked, then the rain unless both places stay dry."""
    about, warmth, warning = result.about, _warmth(result, words), _warning(result, words)
    if about in (None, "rain", "air"):
        return [parts.panel(verdict, rain, warmth, falls, warning=warning)]
    if about in ("temperature", "other"):
        said = warmth if about == "temperature" else cannot_tell(words)
    else:
        said = "\n".join(
            say.labelled(side.place.name, _on_topic(side, about, words), words)
            for side in (result.first, result.second)
        )
    if warning:
        return [lead.asked_panel(about, [said, rain], warning)]
    asked = lead.asked_panel(about, [said], "")
    if not rain or all(day.verdict == "dry" and not day.may_be_icy for day in result.outlooks.days):
        return [asked]
    return [asked, parts.panel(verdict, rain, "", falls, warning="") | {"margin": "md"}]


def _on_topic(side: Side, about: About | None, words: Words) -> str:
    """Answer for one place, less the umbrella advice that has a panel of its own."""
    said = answers.sentences(side.days, about, words) or [words("The forecast cannot rule it out.")]
    umbrella = answers.days_decision(side.days, words)[1]
    return words.sentences(said[0], *(each for each in said[1:] if each != umbrella))


def _answer(result: Comparison, rain: str, warmth: str, words: Words) -> list[str]:
    if result.about == "temperature":
        return [words.sentences(warmth, rain)]
    if result.about == "other":
        return [words.sentences(cannot_tell(words), rain, warmth)]
    if result.about in (None, "rain", "air"):
        return [words.sentences(rain, warmth)]
    return [
        say.labelled(side.place.name, answers.answer(side.days, result.about, words), words)
        for side in (result.first, result.second)
    ]


def _rain_verdict(result: Comparison, words: Words) -> tuple[Verdict, str]:
    if not result.is_rain_known:
        return "unknown", words("No rain figures are available.")
    if drier := result.drier:
        verdict: Verdict = "maybe" if drier.wetness or drier.has_snow or drier.may_be_icy else "dry"
        if result.first.has_snow or result.second.has_snow:
            return verdict, words("{place} gets less rain or snow.", place=drier.place.name)
        return verdict, words("{place} is drier.", place=drier.place.name)
    if result.first.is_warned or result.second.is_warned:
        return "maybe", ""
    if not result.first.wetness:
        return "dry", words("A tie: both stay dry.")
    if any(day.falls != "rain" for day in result.outlooks.days):
        return "maybe", words("A tie: about as much falls in each.")
    return "maybe", words("A tie: the rain is much the same.")


def _warning(result: Comparison, words: Words) -> str:
    names = [side.place.name for side in (result.first, result.second) if side.is_warned]
    places = listed(names, words)
    return places and words(
        "A warning is in force for {places}. Follow official advice.", places=places
    )


def _wintry(result: Comparison, words: Words) -> list[str]:
    """Say where it snows or is icy, which "drier" alone would hide."""
    sides = (result.first, result.second)
    snowy = listed([side.place.name for side in sides if side.has_snow], words)
    icy = listed([side.place.name for side in sides if side.may_be_icy], words)
    return [
        snowy and words("Snow is expected in {places}.", places=snowy),
        icy and words("The ground may be icy in {places}.", places=icy),
    ]


def _warmth(result: Comparison, words: Words) -> str:
    first, second = result.first, result.second
    if first.temperature_now is not None and second.temperature_now is not None:
        by = result.difference(first.temperature_now, second.temperature_now)
    else:
        by = result.difference(first.high, second.high)
    if not by:
        return words("They are about as warm.")
    place = (first if by > 0 else second).place.name
    return words("{place} is {degrees}° warmer.", place=place, degrees=abs(by))


def _figures(side: Side, words: Words) -> str:
    figures = say.extremes(side.days, words)
    if side.temperature_now is not None:
        figures += f" ({words('Right now')} {say.temperature(side.temperature_now, words)})"
    icon = "❄️" if all(day.falls == "snow" for day in side.days) else "☔"
    return f"{figures} {icon} {say.rainfall(side.rain_mm, words)}" if side.rain_mm else figures


def _name(side: Side, is_drier: bool) -> flex.Component:
    return flex.column(
        flex.text(
            side.place.name,
            color=flex.GREEN if is_drier else flex.INK,
            weight="bold",
            align="center",
        ),
        flex.caption(side.place.measured_at, align="center"),
        flex.caption(side.place.area, align="center"),
        flex=4,
    )


def _value(content: str, size: str = "sm") -> flex.Component:
    return flex.text(content, size, align="center", flex=4) or flex.column(flex=4)


def _line(
    label: str, result: Comparison, show: Callable[[Side], flex.Component], margin: str = "md"
) -> flex.Component:
    return flex.row(
        flex.caption(label, flex=3) or flex.column(flex=3),
        show(result.first),
        show(result.second),
        alignItems="center",
        spacing="xs",
        margin=margin,
    )


def _one_day(result: Comparison, words: Words) -> list[flex.Component]:
    def line(label: str, text: Callable[[Outlook], str], size: str = "sm") -> flex.Component:
        return _line(label, result, lambda side: _value(text(side.days[0]), size))

    def spells(day: Outlook) -> str:
        clocks = (s.clock() + "…" * (s.stops != s.end) for s in day.spells)
        return "\n".join(clocks) or say.UNKNOWN

    def now(side: Side) -> flex.Component:
        return _value(say.temperature(side.temperature_now, words), "xl")

    lines = [line("", say.day_icon, "xxl"), flex.separator(margin="md")]
    if result.first.temperature_now is not None:
        lines.append(_line(words("Right now"), result, now))
    lines += [
        line(words("Temperature"), lambda day: say.extremes([day], words)),
        line(words("Feels like"), lambda day: say.feels_range(day, words)),
        line(
            say.chance_label(result.outlooks.days, words), lambda day: say.percent(day.rain_chance)
        ),
        line(words("Precipitation"), lambda day: say.rainfall(day.rain_mm, words)),
    ]
    if any(day.spells for day in result.outlooks.days):
        lines.append(line(words("Wet hours"), spells, "xs"))
    return [*lines, line(words("Wind speed"), lambda day: say.wind(day.wind_kmh, words))]


def _several_days(result: Comparison, words: Words) -> list[flex.Component]:
    def line(index: int) -> flex.Component:
        def show(side: Side) -> flex.Component:
            day = side.days[index]
            return _value(f"{say.day_icon(day)} {say.temperatures(day.low, day.high, words)}", "xs")

        return _line(words.day(result.first.days[index].day, "MEd"), result, show)

    return [
        flex.separator(margin="md"),
        *map(line, range(len(result.first.days))),
        flex.separator(margin="md"),
        _line(words("Precipitation"), result, lambda s: _value(say.rainfall(s.rain_mm, words))),
    ]
