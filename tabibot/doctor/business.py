"""What makes the bot a business's own: its location, commercial use and the staff's entries."""

from collections.abc import Iterator
from contextlib import suppress

from config.settings import Settings, SettingsError
from domain.clock import Deadline
from places.operator_place import OperatorPlace
from providers.base import Providers
from providers.open_meteo import OpenMeteoHost
from tabibot.doctor.findings import Finding
from tools.catalogue import TOOLS
from tools.facts.document import FactsDocument, split_statements
from tools.facts.entries import Entries
from tools.facts.file import read_facts
from tools.staff.changes import MAX_ENTRIES

_OPEN_METEO = {
    "open_meteo_url": "forecasts (MET Norway's are used)",
    "open_meteo_air_url": "air quality",
    "open_meteo_archive_url": "past weather",
    "open_meteo_geocoding_url": "place search",
}


def check_location(providers: Providers, _deadline: Deadline) -> Iterator[Finding]:
    try:
        place = providers[OperatorPlace].place
    except SettingsError as error:
        yield Finding("FAULT", "Location", str(error), "Until then the bot will not start.")
        return
    if not place:
        return
    position = f"{place.latitude:.4f}, {place.longitude:.4f}"
    clock = f"{providers.clock().astimezone(place.zone):%H:%M} in {place.timezone}"
    yield Finding("ok", "Location", f"{place.title} ({position}), where it is {clock}.")
    if place.kind in ("country", "region") or not place.country_code:
        text = "BOT_LOCATION is a wide area or far from any town, so nearby places will be wrong."
        yield Finding("warn", "Location", text, 'Give "latitude, longitude", in that order.')


def check_commercial_use(providers: Providers, _deadline: Deadline) -> Iterator[Finding]:
    settings = providers.settings
    if settings.commercial_use:
        lost = "; ".join(_turned_off(settings))
        yield Finding("ok", "Commercial", f"COMMERCIAL_USE is on. It turns off {lost}.")
    elif settings.staff_user_ids and "commercial_use" not in settings.model_fields_set:
        text = "The bot has staff, but uses services that are free only for non-commercial use."
        cure = "Set COMMERCIAL_USE=true for a business, or false if it is not one."
        yield Finding("warn", "Commercial", text, cure)


def _turned_off(settings: Settings) -> Iterator[str]:
    lost = [
        what for name, what in _OPEN_METEO.items() if not OpenMeteoHost(settings, name).is_allowed
    ]
    if lost:
        yield f"Open-Meteo's {', '.join(lost)}, until OPEN_METEO_API_KEY is set"
    yield "the public Transitous server"
    commercial = settings.model_copy(update={"facts_file": None})
    personal = commercial.model_copy(update={"commercial_use": False})
    for tool in TOOLS:
        if tool.is_configured(personal) and not tool.is_configured(commercial):
            yield f"the tool {tool.spec.name}"


def check_entries(settings: Settings, entries: Entries) -> Iterator[Finding]:
    if not entries:
        return
    places = sum(bool(entry.recommendation) for entry in entries.values())
    text = (
        f"Written from LINE: facts {len(entries) - places}, recommendations {places}; "
        f"there is room for {MAX_ENTRIES} in all."
    )
    yield Finding("ok", "Staff entries", text)
    with suppress(SettingsError):  # The facts file has a check of its own.
        document = FactsDocument(split_statements(read_facts(settings)), entries)
        for topic in dict.fromkeys(entries[id].topic for id in sorted(document.overtaken)):
            text = (
                f"Staff changed a fact under “{topic}” that the facts file has since changed too."
            )
            cure = "Guests get the file's version. If that is wrong, correct the file."
            yield Finding("warn", "Staff entries", text, cure)
