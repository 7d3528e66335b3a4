"""Where people can read official warnings for themselves."""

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
# The World Meteorological Organization gathers its members' warnings here.
_WORLDWIDE = "https://severeweather.wmo.int/"


def weather_agency_url(country_code: str) -> str:
    return _WEATHER_AGENCIES.get(country_code, _WORLDWIDE)
