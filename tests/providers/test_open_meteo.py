import pytest

from config.settings import Settings
from providers.open_meteo import OpenMeteoHost

SETTINGS = [
    name for name in Settings.model_fields if name.startswith("open_meteo") and "url" in name
]


@pytest.mark.parametrize("name", SETTINGS)
def test_a_business_may_use_the_paid_service_or_its_own_server_but_not_the_free_one(name):
    def host(**given):
        return OpenMeteoHost(Settings(commercial_use=True, **given), name)

    assert not host().is_allowed
    assert not host(**{name: "http://API.Open-Meteo.com/"}).is_allowed
    assert host(**{name: "https://weather.example.com"}).is_allowed
    assert host(open_meteo_api_key="paid").is_allowed
    assert host(open_meteo_api_key="paid").url.startswith("https://customer-")
