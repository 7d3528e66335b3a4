"""What all of Open-Meteo's services share: their terms, paid hosts and key."""

from urllib.parse import urlsplit

from config.settings import Settings

DOMAIN = ".open-meteo.com"


class OpenMeteoHost:
    """The server that one of the OPEN_METEO_*URL settings names."""

    def __init__(self, settings: Settings, address_setting: str) -> None:
        key, address = settings.open_meteo_api_key, getattr(settings, address_setting)
        is_default = address == Settings.model_fields[address_setting].default
        self.url: str = address.replace("//", "//customer-", 1) if key and is_default else address
        self.key = {"apikey": key.get_secret_value()} if key else {}
        """The query parameters that identify a paying customer."""
        is_free_service = not key and (urlsplit(address).hostname or "").endswith(DOMAIN)
        self.is_allowed = not (settings.commercial_use and is_free_service)
        """The free service forbids commercial use. An operator's own server does not."""
