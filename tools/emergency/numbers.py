"""Emergency numbers, each with its source. A country that could not be checked is left out."""

from typing import NamedTuple

# Which service a number reaches: the Android Open Source Project's emergency number database
# (packages/services/Telephony, ecc/input/eccdata.txt, revision 3). That it is an emergency
# number there: libphonenumber's ShortNumberMetadata, 9.0.46.
_BOTH = "Android emergency number database; libphonenumber"


class Numbers(NamedTuple):
    ambulance: str
    police: str
    fire: str
    language: str
    """The key of the sentences to show there."""
    source: str


NUMBERS = {
    "AE": Numbers("998", "999", "997", "ar", _BOTH),
    "AR": Numbers("911", "911", "911", "es", _BOTH),
    "AT": Numbers("144", "133", "122", "de", _BOTH),
    "AU": Numbers("000", "000", "000", "en", _BOTH),
    "AZ": Numbers("112", "112", "112", "az", _BOTH),
    "BE": Numbers("112", "112", "112", "en", _BOTH),
    "BG": Numbers("112", "112", "112", "en", _BOTH),
    "BH": Numbers("999", "999", "999", "ar", _BOTH),
    "BN": Numbers("991", "993", "995", "ms", _BOTH),
    "BR": Numbers("192", "190", "193", "pt", _BOTH),
    "BY": Numbers("103", "102", "101", "ru", _BOTH),
    "CA": Numbers("911", "911", "911", "en", _BOTH),
    "CH": Numbers("144", "117", "118", "en", _BOTH),
    "CL": Numbers("131", "133", "132", "es", _BOTH),
    "CN": Numbers("120", "110", "119", "zh-Hans", _BOTH),
    "CO": Numbers("123", "123", "123", "es", _BOTH),
    "CR": Numbers("911", "911", "911", "es", _BOTH),
    "CU": Numbers("104", "106", "105", "es", _BOTH),
    "CY": Numbers("112", "112", "112", "en", _BOTH),
    "CZ": Numbers("112", "112", "112", "cs", _BOTH),
    "DE": Numbers(
        "112",
        "110",
        "112",
        "de",
        f"{_BOTH}; police: mainz.de/en/microsite/feuerwehr (Notfallnummern)",
    ),
    "DK": Numbers("112", "112", "112", "en", _BOTH),
    "DO": Numbers("911", "911", "911", "es", _BOTH),
    "EE": Numbers("112", "112", "112", "en", _BOTH),
    "EG": Numbers("123", "122", "180", "ar", _BOTH),
    "ES": Numbers("112", "112", "112", "es", _BOTH),
    "FI": Numbers("112", "112", "112", "fi", _BOTH),
    "FR": Numbers("112", "112", "112", "fr", _BOTH),
    "GB": Numbers("999", "999", "999", "en", _BOTH),
    "GE": Numbers("112", "112", "112", "ka", _BOTH),
    "GR": Numbers("112", "112", "112", "el", _BOTH),
    "GU": Numbers("911", "911", "911", "en", _BOTH),
    "HK": Numbers("999", "999", "999", "zh-Hant", _BOTH),
    "HR": Numbers("112", "112", "112", "en", _BOTH),
    "HU": Numbers("112", "112", "112", "hu", _BOTH),
    "ID": Numbers(
        "119",
        "110",
        "113",
        "id",
        f"{_BOTH}; ambulance: Ministry of Health, via voi.id/teknologi/422633",
    ),
    "IE": Numbers("112", "112", "112", "en", _BOTH),
    "IL": Numbers("101", "100", "102", "en", _BOTH),
    "IN": Numbers("112", "112", "112", "hi", _BOTH),
    "IS": Numbers("112", "112", "112", "en", _BOTH),
    "IT": Numbers("112", "112", "112", "it", _BOTH),
    "JO": Numbers("911", "911", "911", "ar", _BOTH),
    "JP": Numbers("119", "110", "119", "ja", _BOTH),
    "KG": Numbers("103", "102", "101", "ru", _BOTH),
    "KH": Numbers("119", "117", "118", "km", _BOTH),
    "KR": Numbers(
        "119",
        "112",
        "119",
        "ko",
        f"{_BOTH}; ambulance: korevium.com/2026/06/how-koreas-emergency-system-works.html",
    ),
    "KZ": Numbers("103", "102", "101", "ru", _BOTH),
    "LA": Numbers("1195", "1191", "1190", "en", "Android emergency number database"),
    "LK": Numbers(
        "1990",
        "119",
        "110",
        "en",
        f"police, fire: {_BOTH}; ambulance: ft.lk, 2018-01-04, on the 1990 Suwaseriya service",
    ),
    "LT": Numbers("112", "112", "112", "en", _BOTH),
    "LU": Numbers("112", "112", "112", "en", _BOTH),
    "LV": Numbers("112", "112", "112", "en", _BOTH),
    "ME": Numbers("124", "122", "123", "en", _BOTH),
    "MN": Numbers("103", "102", "101", "mn", _BOTH),
    "MO": Numbers("999", "999", "999", "zh-Hant", _BOTH),
    "MP": Numbers("911", "911", "911", "en", _BOTH),
    "MT": Numbers("112", "112", "112", "en", _BOTH),
    "MU": Numbers("114", "999", "115", "en", _BOTH),
    "MV": Numbers("102", "119", "118", "en", _BOTH),
    "MX": Numbers("911", "911", "911", "es", _BOTH),
    "MY": Numbers("999", "999", "999", "ms", _BOTH),
    "NL": Numbers("112", "112", "112", "nl", _BOTH),
    "NO": Numbers("113", "112", "110", "en", _BOTH),
    "NP": Numbers("102", "100", "101", "ne", _BOTH),
    "NZ": Numbers("111", "111", "111", "en", _BOTH),
    "PH": Numbers("911", "911", "911", "en", _BOTH),
    "PL": Numbers("112", "112", "112", "en", _BOTH),
    "PT": Numbers("112", "112", "112", "pt", _BOTH),
    "PW": Numbers("911", "911", "911", "en", _BOTH),
    "QA": Numbers("999", "999", "999", "ar", _BOTH),
    "RO": Numbers("112", "112", "112", "en", _BOTH),
    "RU": Numbers("112", "112", "112", "ru", _BOTH),
    "SE": Numbers("112", "112", "112", "en", _BOTH),
    "SG": Numbers("995", "999", "995", "en", _BOTH),
    "SI": Numbers("112", "112", "112", "en", _BOTH),
    "SK": Numbers("112", "112", "112", "en", _BOTH),
    "TH": Numbers("1669", "191", "199", "th", _BOTH),
    "TN": Numbers("190", "197", "198", "ar", _BOTH),
    "TR": Numbers(
        "112",
        "112",
        "112",
        "tr",
        f"{_BOTH}; one number: Ministry of the Interior, via postgazetesi.ch (article 19515)",
    ),
    "TW": Numbers("119", "110", "119", "zh-Hant", _BOTH),
    "US": Numbers("911", "911", "911", "en", _BOTH),
    "VN": Numbers("115", "113", "114", "vi", _BOTH),
}
