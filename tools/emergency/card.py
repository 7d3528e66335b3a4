"""Numbers to call, a sentence to show, and the way to a hospital."""

from domain.dialogue import ToolCall
from places.map_links import search_link
from tools.emergency.numbers import NUMBERS
from tools.emergency.results import COUNTRY_PREFIX, CountryNeeded, EmergencyHelp, sentences_in
from views import actions, flex
from views.view import View, present
from views.wording import Words, translatable

# CLDR's own names for these run to "Hong Kong SAR China".
_SHORT_NAMES = {"HK": translatable("Hong Kong"), "MO": translatable("Macao")}


@present.register
def _help(result: EmergencyHelp, words: Words) -> View:
    country = _country(result.country, words)
    is_known = result.country in NUMBERS
    unchecked = words(
        "Ask someone nearby to call now. I have no checked emergency number for {country}.",
        country=country,
    )
    # Without an exact or named place, the map opens where the phone is, not at a city's centre.
    is_exact = result.place and result.place.kind in ("pin", "landmark", "airport")
    is_named_town = result.place and result.basis == "named" and result.place.kind == "city"
    near = result.place if (is_exact or is_named_town) and not result.trip_country else None
    call_line = _ambulance_line if result.ambulance_now else _call_line
    lines = [
        call_line(result.country, words) if is_known else unchecked,
        _call_line(result.trip_country, words) if result.trip_country else "",
        words("If a life may be at risk, call now.")
        if is_known and not result.ambulance_now
        else "",
        _say_line(result.country, words),
        ""
        if is_exact or result.ambulance_now
        else words("Send your location to find hospitals near you."),
    ]
    hospitals = actions.link(
        words("Hospitals on a map"), search_link(result.sentences.hospital, near)
    )
    card = flex.bubble(
        *(_call_buttons(result.country, words) if is_known else [flex.text(unchecked)]),
        _country_block(result.trip_country, words) if result.trip_country else None,
        _sentences(result, words),
        _small_print(words) if is_known else None,
        header=flex.banner(
            words("Emergency · {country}", country=country), _basis(result, words), color=flex.RED
        ),
        buttons=[flex.button(hospitals)],
    )
    buttons = [
        actions.share_location(words("Send my location")),
        _country_button(result.trip_country, result.ambulance_now, words)
        if result.trip_country
        else None,
    ]
    return View("\n".join(filter(None, lines)), card, buttons, is_urgent=True)


@present.register
def _which_country(result: CountryNeeded, words: Words) -> View:
    question = words("Which country are you in? Call only that country's number.")
    hospitals = actions.link(words("Hospitals on a map"), search_link("hospital"))
    card = flex.bubble(
        *(_country_block(country, words) for country in result.likely),
        flex.text(
            words("Somewhere else? Send your location, or ask someone nearby to call."),
            "xs",
            margin="lg",
        ),
        _small_print(words),
        header=flex.banner(words("Emergency numbers"), question, color=flex.RED),
        buttons=[flex.button(hospitals)],
    )
    lines = [*(_call_line(country, words) for country in result.likely), question]
    if result.ambulance_now:
        lines = [words("Call an ambulance now, on the number for the country you are in:")] + [
            f"{_country(code, words)} {NUMBERS[code].ambulance} · {sentences_in(code).ambulance}"
            for code in result.likely
        ]
    return View(
        "\n".join(lines),
        card,
        [
            actions.share_location(words("Send my location")),
            *(_country_button(country, result.ambulance_now, words) for country in result.likely),
        ],
        is_urgent=True,
    )


def _country(code: str, words: Words) -> str:
    if code in _SHORT_NAMES:
        return words(_SHORT_NAMES[code])
    return str(words.locale.territories.get(code, code))


def _country_button(country: str, ambulance_now: bool, words: Words) -> actions.Action | None:
    call = ToolCall.of(
        "show_emergency", location=COUNTRY_PREFIX + country, ambulance_now=ambulance_now or None
    )
    return actions.tap(_country(country, words), call)


def _ambulance_line(code: str, words: Words) -> str:
    return words(
        "Call {number} now for an ambulance ({country}).",
        number=NUMBERS[code].ambulance,
        country=_country(code, words),
    )


def _say_line(code: str, words: Words) -> str:
    local = sentences_in(code)
    aloud = f" ({local.ambulance_aloud})" if local.ambulance_aloud else ""
    return words("Say or show: {sentence}", sentence=local.ambulance + aloud)


def _call_line(code: str, words: Words) -> str:
    numbers, country = NUMBERS[code], _country(code, words)
    if numbers.ambulance == numbers.police:
        return words(
            "{number} for an ambulance or police ({country}).",
            number=numbers.police,
            country=country,
        )
    return words(
        "{ambulance} for an ambulance, {police} for police ({country}).",
        ambulance=numbers.ambulance,
        police=numbers.police,
        country=country,
    )


def _call_buttons(country: str, words: Words) -> list[flex.Component | None]:
    numbers = NUMBERS[country]
    ambulance = words("{number} Ambulance", number=numbers.ambulance)
    police = words("{number} Police", number=numbers.police)
    return [
        flex.button(actions.link(ambulance, f"tel:{numbers.ambulance}"), "primary", flex.RED),
        flex.button(actions.link(police, f"tel:{numbers.police}"), "primary", flex.BRAND),
    ]


def _country_block(country: str, words: Words) -> flex.Component:
    return flex.column(
        flex.text(
            words("If you are in: {country}", country=_country(country, words)), weight="bold"
        ),
        *_call_buttons(country, words),
        spacing="xs",
        margin="md",
    )


def _basis(result: EmergencyHelp, words: Words) -> str:
    if result.place is None or result.place.kind == "country":
        return ""
    if result.basis == "pin":
        return words("From the location last shared: {place}", place=result.place.name)
    if result.basis == "trip":
        return words("From today's itinerary: {place}", place=result.place.name)
    return result.place.name


def _sentences(result: EmergencyHelp, words: Words) -> flex.Component:
    local = result.sentences

    def meaning(sentence: str, translated: str) -> flex.Component | None:
        return flex.text(translated if translated != sentence else "", "xs", flex.MUTED)

    return flex.column(
        flex.caption(words("Show this to someone nearby")),
        flex.text(local.ambulance, "lg", weight="bold"),
        flex.text(local.ambulance_aloud, "xs"),
        meaning(local.ambulance, words("We need an ambulance.")),
        flex.text(local.police, "lg", weight="bold", margin="md"),
        meaning(local.police, words("Please call the police.")),
        flex.caption(words("Sentences written by an AI model."), margin="md"),
        backgroundColor=flex.PANEL,
        cornerRadius="8px",
        paddingAll="12px",
        margin="lg",
    )


def _small_print(words: Words) -> flex.Component | None:
    return flex.credit(
        words("A data-only SIM or a LINE call may not connect: borrow a phone if so.")
    )
