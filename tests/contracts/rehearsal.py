"""Prepares stand-ins for the contract checks.

Their made-up data must fail the checks of real facts, so those few facts are taught here only.
"""

from domain.dialogue import ToolCall
from domain.place import Point
from simulator.standins.cwa import Cwa
from simulator.standins.home_assistant import TOKEN, HomeAssistantStandIn
from simulator.standins.ipwhois import IpWhoisStandIn
from simulator.standins.jma import Jma
from simulator.standins.line import LineStandIn
from simulator.standins.openai import OpenAIStandIn
from simulator.standins.photon import PhotonStandIn
from simulator.standins.sample_sights import EDITIONS, Thing
from simulator.standins.tmd import Tmd
from simulator.standins.transit import TransitStandIn
from simulator.standins.usgs import Usgs
from simulator.standins.web_search import SearxngStandIn
from simulator.standins.wikimedia import WikidataStandIn, WikipediaStandIn
from simulator.standins.wikivoyage import SamplePage, WikivoyageStandIn
from tests.contracts import samples

KIYOMIZU = Point(34.9949, 135.785)
KIYOMIZU_ITEM = "Q221716"
_NAMES = ["Kiyomizu-dera", "清水寺", "清水寺", "วัดคิโยมิซุ", "Киёмидзу-дэра"]
_LISTING = "==See==\n* {{see|name=Kiyomizu-dera|lat=34.9949|long=135.785|hours=06:00-18:00}}"


def settings_for(standins):
    """Return the settings that turn every service on, and point it at a stand-in."""
    keys = ("open_meteo", "google_places", "tavily", "brave", "openai")
    return {
        **standins.addresses,
        **{f"{name}_api_key": f"secret/{name}+key" for name in keys},
        "line_channel_access_token": standins[LineStandIn].access_token,
        "openai_base_url": standins[OpenAIStandIn].url,
        "home_assistant_url": standins[HomeAssistantStandIn].url,
        "home_assistant_token": TOKEN,
        "home_assistant_lights": "light.living_room,light.bedroom,light.porch",
        "searxng_url": standins[SearxngStandIn].url,
        "transit_url": standins[TransitStandIn].url,
    }


def rehearse(standins):
    raise_hazards(standins)
    _teach_kyoto(standins)
    standins[IpWhoisStandIn].known["8.8.8.8"] = {
        "country_code": "US",
        "connection": {"asn": 15169, "isp": "Google", "org": "Google", "domain": "google.com"},
    }
    standins[OpenAIStandIn].plays(_obedient_model)


def raise_hazards(standins):
    jma, cwa = standins[Jma], standins[Cwa]
    jma.warns("Tokyo")
    jma.shakes(35.5, 140.2, 5.1, {"13": "3"})
    jma.warns_of_tsunami("312", "Tokyo Bay", kind="62")
    jma.tracks_typhoon((28, 135), (33, 138))
    cwa.warns("臺北市")
    cwa.shakes(24, 121.7, 5.2, {"臺北市": "3級"})
    standins[Tmd].warns("TH-10")
    standins[Usgs].shakes(35.5, 140.2, 5.1)


class _RealThing(Thing):
    def name(self, edition):
        return self.nouns[EDITIONS.index(edition)]

    def description(self, edition):
        return "Buddhist temple"


def _teach_kyoto(standins):
    temple = _RealThing(0, KIYOMIZU_ITEM, "Q5393308", _NAMES, KIYOMIZU)
    for site in WikidataStandIn, WikipediaStandIn:
        standins[site].known.append(temple)
    tags = {"name": "清水寺", "osm_key": "amenity", "osm_value": "place_of_worship"}
    areas = {"district": "東山区", "city": "京都市", "state": "京都府", "countrycode": "JP"}
    standins[PhotonStandIn].known.append((KIYOMIZU, tags | areas))
    guides = standins[WikivoyageStandIn].guides
    kyoto = guides["en", "Kyoto"]
    text = f"{kyoto.wikitext}[[Kyoto/Higashiyama]]"
    guides["en", "Kyoto"] = SamplePage(text, kyoto.point, {"zh": "京都"})
    guides["en", "Kyoto/Higashiyama"] = SamplePage(_LISTING, KIYOMIZU)
    guides["zh", "京都"] = kyoto


def _obedient_model(prompt):
    if prompt.image == samples.green_square():
        return "Green."
    if prompt.tool_choice == "none" or (prompt.tool_results and prompt.tool_choice == "auto"):
        return "This is a sample answer."
    if prompt.tool_choice == "get_current_time":
        return ToolCall.of("get_current_time", location="Kyoto")
    is_plain = prompt.user_text.endswith("\nKyoto weather tomorrow")
    return ToolCall.of(
        "get_weather_forecast", location="Kyoto", day="tomorrow", card_is_enough=is_plain
    )
