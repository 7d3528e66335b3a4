"""A small call of every default tool, and a large one that still fits a button's 300 characters."""

from domain.dialogue import ToolCall

_STAYS = [
    {"location": town, "first_day": day}
    for town, day in (("Tokyo", "in 2 days"), ("Kyoto", "in 3 days"), ("Osaka", "in 5 days"))
]
_SIGHTS = ["Kinkaku-ji", "Kiyomizu-dera", "Fushimi Inari", "Nijo Castle", "Ginkaku-ji"]

SMALL = [
    ToolCall.of("get_current_weather", location="Taipei"),
    ToolCall.of("get_weather_forecast", location="Sendai", day="tomorrow"),
    ToolCall.of("get_current_time", location="London"),
    ToolCall.of("check_darkness", location="Oslo"),
    ToolCall.of("find_places", location="Bangkok"),
    ToolCall.of("plan_day", location="Tainan", day="tomorrow"),
    ToolCall.of("get_directions", location="Kyoto", to_location="Nara"),
    ToolCall.of("get_travel_guide", location="Osaka", topic="airport"),
    ToolCall.of("get_alerts", location="Naha"),
    ToolCall.of("show_emergency", location="Seoul"),
    ToolCall.of("search_web", query="Kyoto"),
    ToolCall.of("lookup_ip", address="8.8.8.8"),
    ToolCall.of("convert_currency", amount=100, source="USD", target="TWD"),
    ToolCall.of("manage_list", action="add", items=["passport"]),
    ToolCall.of("manage_trip", action="set", stays=_STAYS[:1], last_day="in 3 days"),
    ToolCall.of("manage_notebook", action="save", kind="note", title="Locker", details="No. 12"),
    ToolCall.of("manage_schedule", action="show"),
    ToolCall.of("manage_settings", action="show"),
    ToolCall.of("show_help"),
]
LARGE = [
    ToolCall.of("get_current_weather", location="Kaohsiung", air_quality=True),
    ToolCall.of("get_weather_forecast", location="Sapporo", days=16, compare_with="Fukuoka"),
    ToolCall.of(
        "get_current_time", location="Paris", time="09:30", day="friday", to_location="Lima"
    ),
    ToolCall.of(
        "find_places", location="Osaka", category="food", query="ramen", max_walk_minutes=30
    ),
    ToolCall.of("plan_day", location="Kyoto", day="tomorrow", must_see=_SIGHTS),
    ToolCall.of(
        "get_directions",
        location="Tokyo",
        to_location="Osaka",
        day="tomorrow 18:00",
        arrive_by=True,
    ),
    ToolCall.of("get_travel_guide", location="Kyoto", topic="get_around", query="bus subway pass"),
    ToolCall.of("get_alerts", location="Japan"),
    ToolCall.of("search_web", query="history of the temples and gardens of Kyoto " * 4),
    ToolCall.of("manage_list", action="add", items=[f"item {number}" for number in range(24)]),
    ToolCall.of("manage_trip", action="set", stays=_STAYS, last_day="in 6 days"),
    ToolCall.of(
        "manage_notebook",
        action="save",
        kind="flight",
        title="CI156",
        location="Taipei",
        to_location="Osaka",
        start="in 2 days 08:10",
        end="in 2 days 11:40",
        reference="ABC123",
    ),
]
