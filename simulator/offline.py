"""Swaps each service that the live bot would use for its stand-in."""

from contextlib import closing
from typing import Any

from pydantic import SecretStr

from config.settings import ServiceKeys, Settings
from domain.clock import utc_now
from providers.base import Providers
from providers.open_meteo import OpenMeteoHost
from simulator.standins.server import StandIns
from tools.directions.timetable import Timetable
from tools.ip_lookup.service import may_use_ipwhois


def offline_changes(settings: Settings, standins: StandIns) -> dict[str, Any]:
    """Return the settings to change. Plugins and lights have no sample data, and are turned off."""
    changes = {name: field.default for name, field in ServiceKeys.model_fields.items()}
    for name in changes:
        if name.endswith("_api_key") and getattr(settings, name):
            changes[name] = SecretStr("sample")
    if settings.searxng_url:
        changes["searxng_url"] = standins.by_name["searxng"].url
    if _has_timetable(settings):
        changes["transit_url"] = standins.by_name["transit"].url
    # A forbidden service keeps its address, since that is how the bot knows not to call it.
    allowed = {name: url for name, url in standins.addresses.items() if _may_use(settings, name)}
    return {**changes, **allowed, "plugins_file": None}


def _may_use(settings: Settings, address_setting: str) -> bool:
    if address_setting.startswith("open_meteo_"):
        return OpenMeteoHost(settings, address_setting).is_allowed
    return address_setting != "ipwhois_url" or may_use_ipwhois(settings)


def _has_timetable(settings: Settings) -> bool:
    with closing(Providers(settings, utc_now)) as providers:
        return bool(settings.transit_url) and not providers[Timetable].forbidden_because
