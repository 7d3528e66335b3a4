"""Numbers to call, a sentence to show, and the way to a hospital or a consulate."""

from collections.abc import Sequence

from domain.dialogue import ToolCall
from domain.place import Place
from places.map_links import search_link
from tools.alerts.advice import what_to_do
from tools.emergency import lines
from tools.emergency.needs import Need
from tools.emergency.numbers import NUMBERS
from tools.emergency.results import (
    COUNTRY_PREFIX,
    Basis,
    CountryNeeded,
    EmergencyHelp,
    emergency_call,
    sentences_in,
)
from views import actions, flex
from views.view import View, present
from views.wording import Words, translatable

_USUAL_NEEDS: tuple[Need, ...] = ("ambulance", "police")
_LABELS: dict[Need, str] = {
    "fire": translatable("{number} Fire"),
    "ambulance": translatable("{number} Ambulance"),
    "police": translatable("{number} Police"),
}
_BASES: dict[Basis, str] = {
    "pin": translatable("From the location last shared: {place}"),
    "trip": translatable("From today's itinerary: {place}"),
    "operator": translatable("Numbers for the area of {place}"),
}


@present.register
def _help(result: EmergencyHelp, words: Words) -> View:
    code, needs, place = result.country, result.needs, result.place
    is_known, first = code in NUMBERS, next(iter(needs), None)
    # Without an exact or named place, the map opens where the phone is, not at a city's centre.
    is_exact = place and place.kind in ("pin", "landmark", "airport") and result.basis != "operator"
    is_named_town = place and result.basis == "named" and place.kind == "city"
    dialled: list[Need | None] = [need for need in needs if need != "passport"]
    elsewhere = [lines.call_elsewhere(first, each, words) for each in result.elsewhere]
    address = result.address if first != "passport" else ""
    advice = what_to_do(result.hazards, words)
    summary = [
        "" if needs else advice,
        lines.passport_steps(words) if first == "passport" else "",
        *dict.fromkeys(lines.call(need, code, words) for need in dialled or [first]),
        *elsewhere,
        advice if needs else "",
        words("If a life may be at risk, call now.") if is_known and not needs else "",
        lines.say(first or "ambulance", code, words),
        lines.passport_steps(words) if "passport" in needs[1:] else "",
        address and words("If you are at our place, the address is: {address}", address=address),
        "" if is_exact or needs else words("Send your location to find hospitals near you."),
    ]
    title = words("Emergency · {country}", country=lines.country_name(code, words))
    card = flex.bubble(
        *_call_buttons(code, (*needs, *_USUAL_NEEDS, "fire"), words),
        *map(flex.text, elsewhere),
        _sentences(code, needs or _USUAL_NEEDS, words),
        _panel(words("Our address, if you are here"), flex.text(address, "md", weight="bold"))
        if address
        else None,
        _small_print(words) if is_known else None,
        flex.caption(
            words("In another country? Tell me which.") if result.basis == "operator" else ""
        ),
        header=flex.banner(title, _basis(result, words), color=flex.RED),
        buttons=[
            _staff_button(first, code, words) if result.offers_staff else None,
            *_map_buttons(needs, code, place if is_exact or is_named_town else None, words),
        ],
    )
    buttons = _quick_replies(result.mentioned, needs, words)
    return View(lines.joined(summary, result.may_be_a_joke, words), card, buttons, is_urgent=True)


@present.register
def _which_country(result: CountryNeeded, words: Words) -> View:
    needs = result.needs
    question = words("Which country are you in? Call only that country's number.")
    elsewhere = words("Somewhere else? Send your location, or ask someone nearby to call.")
    card = flex.bubble(
        *(_country_block(code, needs or _USUAL_NEEDS, words) for code in result.likely),
        flex.text(elsewhere, "xs", margin="lg"),
        _small_print(words),
        header=flex.banner(words("Emergency numbers"), question, color=flex.RED),
        buttons=_map_buttons(needs, "", None, words),
    )
    known = [code for code in result.likely if code in NUMBERS]
    summary = [] if needs else [*(lines.call(None, code, words) for code in known), question]
    for need in needs:
        summary += [lines.passport_steps(words)] if need == "passport" else []
        summary += [words(lines.CALL_WHERE_YOU_ARE[need])] if known else []
        summary += [lines.labelled(need, code, words) for code in known]
    summary += [elsewhere] if needs and not result.has_pin else []
    buttons = _quick_replies(result.likely, needs, words)
    summary.insert(len(summary) if needs else 0, what_to_do(result.hazards, words))
    # First, lest another country's number be taken for the one that was asked for.
    unknown = [lines.call(None, code, words) for code in result.likely if code not in known]
    return View(
        lines.joined([*unknown, *summary], result.may_be_a_joke, words),
        card,
        buttons,
        is_urgent=True,
    )


def _quick_replies(
    countries: Sequence[str], needs: Sequence[Need], words: Words
) -> list[actions.Action | None]:
    return [
        actions.share_location(words("Send my location")),
        *(
            actions.tap(lines.country_name(c, words), emergency_call(COUNTRY_PREFIX + c, needs))
            for c in countries
        ),
    ]


def _call_buttons(code: str, needs: Sequence[Need], words: Words) -> list[flex.Component | None]:
    """Build a button for each service, with the first in red."""
    if code not in NUMBERS:
        return [flex.text(lines.call(None, code, words))]
    services = list(dict.fromkeys(map(lines.service_for, needs)))
    labels = dict(_LABELS)
    if services[-1] == "fire" != services[0] and NUMBERS[code].fire == NUMBERS[code].ambulance:
        services.pop()
        labels["ambulance"] = translatable("{number} Ambulance, fire")
    buttons = []
    for at, service in enumerate(services):
        number = lines.number_for(service, code)
        dial = actions.link(words(labels[service], number=number), f"tel:{number}")
        buttons.append(flex.button(dial, "primary", flex.BRAND if at else flex.RED))
    return buttons


def _staff_button(need: Need | None, code: str, words: Words) -> flex.Component | None:
    """Build the button that calls the staff, and tells them why in the local language."""
    reason = f"🆘 {lines.sentence_for(need, code) if need else ''}".strip()
    return flex.button(
        actions.tap(words("Talk to staff"), ToolCall.of("call_staff", reason=reason))
    )


def _country_block(code: str, needs: Sequence[Need], words: Words) -> flex.Component:
    heading = words("If you are in: {country}", country=lines.country_name(code, words))
    return flex.column(
        flex.text(heading, weight="bold"),
        *_call_buttons(code, needs, words),
        spacing="xs",
        margin="md",
    )


def _map_buttons(
    needs: Sequence[Need], code: str, near: Place | None, words: Words
) -> list[flex.Component | None]:
    links = {}
    if not needs or "ambulance" in needs:
        links[words("Hospitals on a map")] = search_link(sentences_in(code).hospital, near)
    if "police" in needs or "passport" in needs:
        links[words("Police on a map")] = search_link("police station", near)
    if "passport" in needs:  # A language does not tell a nationality, so the user picks theirs.
        links[words("Consulates on a map")] = search_link("embassy or consulate")
    return [flex.button(actions.link(label, url)) for label, url in links.items()]


def _basis(result: EmergencyHelp, words: Words) -> str:
    if result.place is None or result.place.kind == "country":
        return ""
    name = result.place.name
    return words(_BASES[result.basis], place=name) if result.basis in _BASES else name


def _sentences(code: str, needs: Sequence[Need], words: Words) -> flex.Component | None:
    if lines.speaks_local_language(code, words):
        return None
    rows = []
    for need in needs:
        sentence, meaning = lines.sentence_for(need, code), words(lines.MEANINGS[need])
        rows += [
            flex.text(sentence, "lg", weight="bold", margin="md"),
            flex.text(lines.aloud(need, code), "xs"),
            flex.text(meaning if meaning != sentence else "", "xs", flex.MUTED),
        ]
    return _panel(words("Show this to someone nearby"), *rows)


def _panel(caption: str, *rows: flex.Component | None) -> flex.Component:
    return flex.column(
        flex.caption(caption),
        *rows,
        backgroundColor=flex.PANEL,
        cornerRadius="8px",
        paddingAll="12px",
        margin="lg",
    )


def _small_print(words: Words) -> flex.Component | None:
    return flex.credit(
        words("A data-only SIM or a LINE call may not connect: borrow a phone if so.")
    )
