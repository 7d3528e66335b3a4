"""Each outside service that the checks use: what it needs, what it costs, and how often to ask."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from agent.models.dialect import OPENAI_URL
from config.settings import Settings
from providers.open_meteo import OpenMeteoHost
from providers.wikimedia import PER_MINUTE_WITH_CONTACT, PER_MINUTE_WITHOUT
from tools.ip_lookup.service import may_use_ipwhois

OPENAI_HOST = ".api.openai.com"
_NOT_FOR_BUSINESS = "its free service forbids commercial use, and COMMERCIAL_USE is set"


@dataclass(frozen=True)
class Service:
    name: str
    address: str
    """The setting that replaces its address."""
    obstacle: Callable[[Settings], str] = lambda settings: ""
    """Why it cannot be checked with these settings, if so."""
    usd: float = 0.0
    """The list price of one request, once the free allowance is used up."""
    shares_limit_with: str = ""
    per_minute: Callable[[Settings], int] = lambda settings: 30

    @property
    def limit_name(self):
        return self.shares_limit_with or self.name

    def url(self, settings):
        return getattr(settings, self.address) or ""


def _needs(*names):
    def obstacle(settings):
        return next((f"{n} is not set" for n in names if not getattr(settings, n.lower())), "")

    return obstacle


def is_openai(settings):
    """Whether the model server is OpenAI's own, which has no excuse for lacking a feature."""
    return f".{urlsplit(settings.openai_base_url or OPENAI_URL).hostname}".endswith(OPENAI_HOST)


def _open_meteo(name, address):
    def obstacle(settings):
        return "" if OpenMeteoHost(settings, address).is_allowed else _NOT_FOR_BUSINESS

    return Service(name, address, obstacle)


def _wikimedia(name, address):
    def per_minute(settings):
        return PER_MINUTE_WITH_CONTACT if settings.contact_address else PER_MINUTE_WITHOUT

    return Service(name, address, shares_limit_with="Wikimedia", per_minute=per_minute)


OPEN_METEO = _open_meteo("Open-Meteo", "open_meteo_url")
AIR = _open_meteo("Open-Meteo air", "open_meteo_air_url")
ARCHIVE = _open_meteo("Open-Meteo archive", "open_meteo_archive_url")
GEOCODER = _open_meteo("Open-Meteo geocoding", "open_meteo_geocoding_url")
MET_NORWAY = Service("MET Norway", "met_norway_url")
PHOTON = Service("Photon", "photon_url")
GOOGLE = Service("Google Places", "google_places_url", _needs("GOOGLE_PLACES_API_KEY"), 0.035)
WIKIDATA = _wikimedia("Wikidata", "wikidata_url")
WIKIPEDIA = _wikimedia("Wikipedia", "wikipedia_url")
WIKIVOYAGE = _wikimedia("Wikivoyage", "wikivoyage_url")
TRANSIT = Service("MOTIS", "transit_url", _needs("TRANSIT_URL"))
JMA = Service("JMA", "jma_url", per_minute=lambda settings: 60)
CWA = Service("CWA", "cwa_url")
TMD = Service("TMD", "tmd_url", per_minute=lambda settings: 60)
USGS = Service("USGS", "usgs_url")
FRANKFURTER = Service("Frankfurter", "frankfurter_url")
CURRENCY_API = Service("currency-api", "currency_api_url")
IPWHOIS = Service(
    "ipwho.is", "ipwhois_url", lambda s: "" if may_use_ipwhois(s) else _NOT_FOR_BUSINESS
)
TAVILY = Service("Tavily", "tavily_url", _needs("TAVILY_API_KEY"), 0.008)
BRAVE = Service("Brave", "brave_url", _needs("BRAVE_API_KEY"), 0.005)
SEARXNG = Service("SearXNG", "searxng_url", _needs("SEARXNG_URL"))
MODEL = Service(
    "the model",
    "openai_base_url",
    lambda settings: "" if settings.has_model else "OPENAI_API_KEY is not set",
)
PHOTOS = replace(MODEL, name="photos", shares_limit_with=MODEL.name)
TRANSCRIPTION = replace(MODEL, name="transcription")
HOME_ASSISTANT = Service(
    "Home Assistant",
    "home_assistant_url",
    _needs("HOME_ASSISTANT_URL", "HOME_ASSISTANT_TOKEN", "HOME_ASSISTANT_LIGHTS"),
)
SHORT_LINKS = Service("Map links", "short_links_url")
# It allows 2,000 a second, and the checks send one at a time.
LINE = Service(
    "LINE", "line_api_url", _needs("LINE_CHANNEL_ACCESS_TOKEN"), per_minute=lambda settings: 6000
)
