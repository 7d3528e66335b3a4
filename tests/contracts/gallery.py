"""Has the bot send every kind of card, filled with the stand-ins' sample data.

Add a step here for a new card. test_cards.py fails until some step draws it.
"""

from domain.dialogue import ToolCall
from domain.taps import CONFIRM, decode_tap, encode_tap
from simulator.standins.home_assistant import TOKEN, HomeAssistantStandIn
from simulator.standins.jma import Jma
from simulator.standins.met_norway import MetNorwayStandIn
from simulator.standins.open_meteo import OpenMeteoStandIn
from simulator.standins.openai import OpenAIStandIn
from simulator.standins.transit import TransitStandIn
from simulator.webhooks import user
from tests.contracts.rehearsal import raise_hazards
from tests.support.bot import ALICE, BOB, Person

CASTLE = "https://www.google.com/maps/place/Osaka+Castle/data=!3d34.6873!4d135.5259"


def gallery_settings(standins, language):
    return {
        "default_language": language,
        "contact": "gallery@example.com",
        "bot_suggestions": "Weather tomorrow",
        "staff_user_ids": BOB,
        "google_places_api_key": "sample",
        "tavily_api_key": "sample",
        "transit_url": standins[TransitStandIn].url,
        "home_assistant_url": standins[HomeAssistantStandIn].url,
        "home_assistant_token": TOKEN,
        "home_assistant_lights": "light.porch",
        "home_assistant_user_ids": ALICE,
    }


class Gallery:
    def __init__(self, bot, standins, clock):
        self.replies = []
        """Each reply's messages, with the name of the step that drew it."""
        self._bot, self._standins, self._clock = bot, standins, clock
        self._guest, self._staff = Person(bot, user(ALICE)), Person(bot, user(BOB))

    def draw(self, language):
        for person in self._guest, self._staff:
            self._call("manage_settings", person, action="set", language=language)
        raise_hazards(self._standins)
        self._lookups()
        self._saved_things()
        self._business()
        self._new_warning()
        self._with_no_forecast()
        return self.replies

    def _lookups(self):
        call = self._call
        call("show_emergency")
        call("show_emergency", location="Tokyo")
        call("get_current_weather", location="Tokyo")
        call("get_weather_forecast", location="Kyoto", day="tomorrow")
        call("get_weather_forecast", location="Kyoto", day="tomorrow", hourly=True)
        call("get_weather_forecast", location="Tokyo", days=7)
        call("get_weather_forecast", location="Kyoto", day="tomorrow", about="air")
        call("get_weather_forecast", location="Kyoto", day="tomorrow", compare_with="Osaka")
        call("get_weather_forecast", location="Kyoto", day="2027-04-01")
        call("get_current_time", location="Tokyo", to_location="London")
        for place in "Tokyo", "Taipei", "Bangkok", "Paris, France":
            call("get_alerts", location=place)
        call("find_places", location="Kyoto")
        call("find_places", location="Kyoto", category="food")
        call("find_places", location="#1")
        call("plan_day", location="Kyoto", day="tomorrow")
        call("get_directions", location="Shinjuku", to_location="Senso-ji")
        call("get_travel_guide", location="Kyoto", topic="see")
        call("convert_currency", amount=1000, source="TWD", target="JPY")
        call("lookup_ip", address="8.8.8.8")
        call("search_web", query="Kyoto festivals")
        call("set_light")
        # More cards than a reply has room for, so that they are joined.
        model = self._standins[OpenAIStandIn].calls("get_current_time", location="Tokyo")
        for place in "London", "Bangkok", "Taipei", "Moscow":
            model.and_calls("get_current_time", location=place)
        model.then_says("Here they are.")
        self._step("five cards at once", lambda: self._guest.says("compare my five clocks"))

    def _saved_things(self):
        call = self._call
        self._step("welcome", lambda: self._guest.sends(self._guest.events.follow(user(ALICE))))
        call("show_help")
        self._step("a pin", lambda: self._staff.pins(34.69, 135.5))
        call("manage_settings", action="show")
        call("read_map_link", url=CASTLE)
        call("read_map_link", url="https://www.google.com/maps/place/Qzxwv")
        stays = [{"location": place, "first_day": day} for place, day in _FAR_STAYS]
        call("manage_trip", action="set", stays=stays, last_day="2027-04-06")
        call("get_weather_forecast", location="trip", day="trip")
        stays = [{"location": "Osaka", "first_day": "2027-01-04"}]
        call("manage_trip", action="set", stays=stays, last_day="2027-01-08")
        hotel = {"title": "Sample Inn", "location": "9-9-9 Qzxwv-cho", "start": "2027-01-04"}
        call("manage_notebook", action="save", kind="hotel", **hotel)
        call("get_directions", location="Osaka", to_location="Sample Inn")
        for number in range(12):
            call("manage_notebook", action="save", kind="note", title=f"Note {number}")
        call("manage_notebook", action="show")
        call("manage_trip", action="show")
        call("manage_list", action="add", list_name="packing", items=list(map(str, range(30))))
        call("manage_schedule", action="briefing", time="07:00", location="Osaka")
        call("manage_schedule", action="remind", time="18:00", text="Pack", location="Osaka")
        call("manage_schedule", action="show")

    def _business(self):
        call, staff = self._call, self._staff
        self._standins[OpenAIStandIn].calls("offer_staff", why="not_in_facts").then_says("Sorry.")
        self._step("unanswered", lambda: self._guest.says("Do you lend bicycles?"))
        call("show_week", staff)
        call("teach_answer", staff, question_id=1)
        call("edit_facts", staff, new="We lend bicycles.", conflicts_checked=True)
        call("show_entries", staff)
        call("call_staff", reason="The heater is broken")
        call("end_handoff", staff, chat_id=ALICE)

    def _new_warning(self):
        self._call("manage_schedule", action="warnings", location="Kyoto")
        self._standins[Jma].warns("Kyoto", "33")
        self._clock.advance(minutes=11)
        self._step("a new warning", self._guest.gets_what_is_due)

    def _with_no_forecast(self):
        for service in OpenMeteoStandIn, MetNorwayStandIn:
            self._standins[service].replies(status=503)
        self._call("get_weather_forecast", location="Shinjuku", day="tomorrow")
        stays = [{"location": "Sapporo", "first_day": "2027-01-04"}]
        self._call("manage_trip", action="set", stays=stays, last_day="2027-01-08")

    def _call(self, name, person=None, /, **arguments):
        """Run a call as a button does, and confirm it if the bot asks."""
        person, call = person or self._guest, ToolCall.of(name, **arguments)

        def tap(data):
            return person.sends(person.events.postback(person.source, data))

        seen = self._step(name + call.arguments, lambda: tap(encode_tap(call)))
        taps = (action["data"] for action in seen.actions if "data" in action)
        if confirm := next((data for data in taps if decode_tap(data).name == CONFIRM), None):
            self._step(f"{name}, confirmed", lambda: tap(confirm))

    def _step(self, name, act):
        self._clock.advance(seconds=5)  # Or the bot would take it for a flood.
        before = len(self._bot.line.sent)
        seen = act()
        self.replies += [(name, sent.messages) for sent in self._bot.line.sent[before:]]
        return seen


_FAR_STAYS = (("Osaka", "2027-04-01"), ("Tokyo", "2027-04-04"))
