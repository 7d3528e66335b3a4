"""Thailand's provinces, which bear their capitals' names. The gazetteer lists only the capitals."""

from places.gazetteer import Gazetteer
from places.gazetteer_file import Entry, name_in
from places.spelling import name_key

_NAMES = """
Amnat Charoen, Ang Thong, Ayutthaya, Bueng Kan, Buriram, Chachoengsao, Chai Nat, Chaiyaphum,
Chanthaburi, Chiang Mai, Chiang Rai, Chonburi, Chumphon, Kalasin, Kamphaeng Phet, Kanchanaburi,
Khon Kaen, Krabi, Lampang, Lamphun, Loei, Lopburi, Mae Hong Son, Maha Sarakham, Mukdahan,
Nakhon Nayok, Nakhon Pathom, Nakhon Phanom, Nakhon Ratchasima, Nakhon Sawan, Nakhon Si Thammarat,
Nan, Narathiwat, Nong Bua Lamphu, Nong Khai, Nonthaburi, Pathum Thani, Pattani, Phang Nga,
Phatthalung, Phayao, Phetchabun, Phetchaburi, Phichit, Phitsanulok, Phrae, Phuket, Prachinburi,
Prachuap Khiri Khan, Ranong, Ratchaburi, Rayong, Roi Et, Sa Kaeo, Sakon Nakhon, Samut Prakan,
Samut Sakhon, Samut Songkhram, Saraburi, Satun, Sing Buri, Sisaket, Songkhla, Sukhothai,
Suphan Buri, Surat Thani, Surin, Tak, Trang, Trat, Ubon Ratchathani, Udon Thani, Uthai Thani,
Uttaradit, Yala, Yasothon
"""
_KEYS = frozenset(map(name_key, _NAMES.split(",")))
_MAX_KM = 90


def names_a_province(entry: Entry) -> bool:
    is_thai_city = entry.country_code == "TH" and entry.kind == "city"
    return is_thai_city and name_key(name_in(entry.names, "en")) in _KEYS


def signs_of_province(town: Entry, capital: Entry, gazetteer: Gazetteer) -> int:
    """Count the signs, of two, that a town lies in a capital's province.

    One is its division, which near a border may be a neighbour's. The other is that no capital
    is nearer.
    """
    if town.country_code != "TH" or not names_a_province(capital) or names_a_province(town):
        return 0
    distance = town.distance_km(capital)
    nearer = gazetteer.around(town, distance - 1) if 1 < distance <= _MAX_KM else [capital]
    return (town.division == capital.division) + (not any(map(names_a_province, nearer)))
