"""Places, calls and turns for the matcher's tests."""

from datetime import timedelta

from domain.chat import Turn
from domain.dialogue import ToolCall
from domain.place import Place
from tests.support.clock import TestClock

NOW = TestClock()()
OSAKA = Place(34.6937, 135.5023, "大阪", "Asia/Tokyo", "JP")
OREGON = Place(
    45.52, -122.68, "Portland", "America/Los_Angeles", "US", area="Oregon, United States"
)
MAINE = Place(43.66, -70.26, "Portland", "America/New_York", "US", area="Maine, United States")
SONGSHAN = Place(25.05, 121.58, "松山", "Asia/Taipei", "TW", area="台灣台北市")
MATSUYAMA = Place(33.84, 132.77, "松山", "Asia/Tokyo", "JP", area="日本愛媛縣")


def now(location, **more):
    return "get_current_weather", {"location": location, **more}


def forecast(location, **more):
    return "get_weather_forecast", {"location": location, **more}


def time(location, **more):
    return "get_current_time", {"location": location, **more}


def spots(location, category="sights", **more):
    return "find_places", {"location": location, "category": category, **more}


def turn(*calls, places=(OSAKA,), answer="Dry.", ago=timedelta(minutes=1), **more):
    made = tuple(ToolCall.of(name, **arguments) for name, arguments in calls)
    return Turn("", answer, NOW - ago, calls=made, places=places, **more)
