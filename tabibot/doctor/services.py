"""One small request to each provider, through the adapter that the bot uses."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from ipaddress import ip_address

from domain.clock import Deadline
from domain.place import Place
from domain.results import NothingFound, Unavailable
from places.geocoder import Geocoder
from providers.base import Providers
from providers.photon import Photon
from providers.wikimedia import Wikipedia
from tabibot.doctor.findings import Finding
from tools.alerts.sources.cwa import cwa_warnings
from tools.alerts.sources.feeds import Feeds
from tools.alerts.sources.jma_quakes import jma_quakes
from tools.alerts.sources.usgs import usgs_quakes
from tools.currency.service import CURRENCY_API, FRANKFURTER, ExchangeRates
from tools.ip_lookup.service import IpWhois
from tools.lights.service import HomeAssistant
from tools.spots.sources.google_places import GooglePlaces
from tools.spots.sources.sights import Area, Sights
from tools.weather.sources.air_quality import Air
from tools.weather.sources.archive import WeatherArchive
from tools.weather.sources.met_norway import MetNorway
from tools.weather.sources.open_meteo import OpenMeteo
from tools.web_search.service import WebSearch

LINK = "Providers"
TAIPEI = Place(25.04, 121.56, "Taipei", "Asia/Taipei", "TW", "TW-TPE")
TOKYO = Place(35.68, 139.77, "Tokyo", "Asia/Tokyo", "JP", "JP-13")


@dataclass(frozen=True)
class _Probe:
    name: str
    ask: Callable[[Deadline], object]
    purpose: str
    settings: str
    """Which to check when it fails."""
    fallback: str = ""


def check_services(providers: Providers, deadline: Deadline) -> Iterator[Finding]:
    probes = [*_weather(providers), *_places(providers), *_others(providers), *_keyed(providers)]
    results = providers.gather([partial(_ask, probe, deadline) for probe in probes], deadline)
    outcomes = list(zip(probes, results, strict=True))
    working = [probe.name for probe, failure in outcomes if failure is None]
    if working:
        yield Finding("ok", LINK, ", ".join(working) + ".")
    unreached = [each for each in results if each and not each.reason.startswith("HTTP")]
    if len(unreached) == len(probes):
        text = f"None of the {len(probes)} can be reached, so the bot has no live data."
        yield Finding("FAULT", LINK, text, "Check this machine's network, DNS and proxy.")
        return
    for probe, failure in outcomes:
        if failure:
            cure = f"If this lasts, check {probe.settings} and the service's status."
            text = f"{probe.name} fails ({failure.reason})."
            if probe.fallback in working:
                yield Finding(
                    "warn", LINK, f"{text} {probe.fallback} covers {probe.purpose}.", cure
                )
            else:
                yield Finding("FAULT", LINK, f"{text} That affects {probe.purpose}.", cure)


def _ask(probe: _Probe, deadline: Deadline) -> Unavailable | None:
    try:
        probe.ask(deadline)
    except NothingFound:
        return Unavailable(probe.name, "an empty answer")
    except ValueError as error:  # A key that no header can carry. The text would quote it.
        return Unavailable(probe.name, type(error).__name__)
    return None


def _weather(providers: Providers) -> list[_Probe]:
    feeds, key = providers[Feeds], "OPEN_METEO_API_KEY"
    day = providers.clock().date() - timedelta(days=30)
    past = {"daily": "temperature_2m_max", "start_date": day, "end_date": day}
    return [
        _Probe(
            "Open-Meteo",
            lambda by: providers[OpenMeteo].forecast(TAIPEI, by, patience=1),
            "forecasts",
            f"OPEN_METEO_URL, {key}",
            "MET Norway",
        ),
        _Probe(
            "MET Norway",
            lambda by: providers[MetNorway].forecast(TAIPEI, by, None),
            "forecasts",
            "MET_NORWAY_URL, CONTACT",
            "Open-Meteo",
        ),
        _Probe(
            "Open-Meteo air",
            partial(providers[Air].get, TAIPEI),
            "air quality",
            f"OPEN_METEO_AIR_URL, {key}",
        ),
        _Probe(
            "Open-Meteo archive",
            lambda by: providers[WeatherArchive].ask(TAIPEI, past, by, patience=1),
            "typical weather for far dates",
            "OPEN_METEO_ARCHIVE_URL, a paid key's plan",
        ),
        _Probe("JMA", partial(jma_quakes, feeds, TOKYO), "alerts for Japan", "JMA_URL"),
        _Probe("CWA", partial(cwa_warnings, feeds, TAIPEI), "alerts for Taiwan", "CWA_URL"),
        _Probe("USGS", partial(usgs_quakes, feeds, TOKYO), "earthquakes", "USGS_URL"),
    ]


def _places(providers: Providers) -> list[_Probe]:
    return [
        _Probe(
            "Open-Meteo geocoding",
            partial(providers[Geocoder].search, "Taipei"),
            "the names of small places",
            "OPEN_METEO_GEOCODING_URL, OPEN_METEO_API_KEY",
            "Photon",
        ),
        _Probe(
            "Photon",
            partial(providers[Photon].search, "Taipei"),
            "food and shops nearby",
            "PHOTON_URL",
            "Google Places",
        ),
        _Probe(
            "Wikipedia",
            partial(providers[Wikipedia].search, "Taipei", "en"),
            "sights",
            "WIKIPEDIA_URL, CONTACT",
            "Wikidata",
        ),
        _Probe(
            "Wikidata",
            partial(providers[Sights].on_wikidata, Area(TAIPEI, 12, "zh-TW")),
            "sights",
            "WIKIDATA_URL, CONTACT",
            "Wikipedia",
        ),
    ]


def _others(providers: Providers) -> list[_Probe]:
    rates, purpose = providers[ExchangeRates], "exchange rates"
    locate = partial(providers[IpWhois].locate, ip_address("8.8.8.8"))
    return [
        _Probe(FRANKFURTER, rates.frankfurter, purpose, "FRANKFURTER_URL", CURRENCY_API),
        _Probe(CURRENCY_API, rates.currency_api, purpose, "CURRENCY_API_URL", FRANKFURTER),
        _Probe("ipwho.is", locate, "IP lookups", "IPWHOIS_URL"),
    ]


def _keyed(providers: Providers) -> Iterator[_Probe]:
    settings = providers.settings

    def lights(deadline: Deadline) -> None:
        for light in providers[HomeAssistant].lights(deadline):
            if light.state == "unavailable":
                raise Unavailable("Home Assistant", f"{light.entity_id} is unknown or offline")

    if settings.google_places_api_key:
        search = partial(providers[GooglePlaces].search, "coffee", TAIPEI, 1, "en")
        yield _Probe("Google Places", search, "places nearby", "GOOGLE_PLACES_API_KEY", "Photon")
    if settings.home_assistant_url and settings.home_assistant_lights:
        yield _Probe("Home Assistant", lights, "the lights", "the HOME_ASSISTANT_ settings")
    web = providers[WebSearch]
    for name, ask, setting in (
        ("Tavily", web.tavily, "TAVILY_API_KEY"),
        ("Brave", web.brave, "BRAVE_API_KEY"),
        ("SearXNG", web.searxng, "SEARXNG_URL"),
    ):
        if getattr(settings, setting.lower()):
            yield _Probe(name, partial(ask, "Taipei", "en"), "web search", setting, "Wikipedia")
