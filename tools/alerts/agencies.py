"""Where people can read official warnings and see the rain radar for themselves."""

from domain.place import Place

_WEATHER_AGENCIES = {
    "JP": "https://www.jma.go.jp/bosai/",
    "TW": "https://www.cwa.gov.tw/",
    "TH": "https://www.tmd.go.th/",
    "CN": "https://www.nmc.cn/",
    "HK": "https://www.hko.gov.hk/",
    "MO": "https://www.smg.gov.mo/",
    "KR": "https://www.weather.go.kr/",
    "SG": "https://www.weather.gov.sg/",
    "MY": "https://www.met.gov.my/",
    "ID": "https://www.bmkg.go.id/",
    "PH": "https://www.pagasa.dost.gov.ph/",
    "RU": "https://meteoinfo.ru/",
    "US": "https://www.weather.gov/",
    "CA": "https://weather.gc.ca/",
    "GB": "https://www.metoffice.gov.uk/",
    "AU": "https://www.bom.gov.au/",
    "NZ": "https://www.metservice.com/",
}
_RADARS = {
    "JP": "https://www.jma.go.jp/bosai/nowc/#zoom:9/lat:{north:.2f}/lon:{east:.2f}/elements:hrpns",
    "TW": "https://www.cwa.gov.tw/V8/C/W/OBS_Radar.html",
    "TH": "https://weather.tmd.go.th/composite/index_composite.html",
    "CN": "https://www.nmc.cn/publish/radar/chinaall.html",
    "HK": "https://www.hko.gov.hk/en/wxinfo/radars/radar.htm",
    "SG": "https://www.weather.gov.sg/weather-rain-area-50km/",
    "US": "https://radar.weather.gov/",
}
# The World Meteorological Organization gathers its members' warnings here.
_WORLDWIDE = "https://severeweather.wmo.int/"


def weather_agency_url(country_code: str) -> str:
    return _WEATHER_AGENCIES.get(country_code, _WORLDWIDE)


def radar_url(place: Place) -> str:
    """Return the national agency's rain radar, or "" if none is known."""
    return _RADARS.get(place.country_code, "").format(north=place.latitude, east=place.longitude)
