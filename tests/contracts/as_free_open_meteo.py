"""A pytest plugin that makes the stand-ins count as Open-Meteo's free service for a whole run."""


def pytest_configure():
    from providers import open_meteo

    open_meteo.DOMAIN = "127.0.0.1"
