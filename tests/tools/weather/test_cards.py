import re
from dataclasses import replace

import pytest

from domain.chat import Preferences
from domain.clock import Deadline
from domain.dialogue import compact_json
from domain.language import LANGUAGES
from domain.results import ToolError
from domain.trip import Stop, Trip
from scripts.support.cards import assert_valid
from simulator.standins.jma import Jma
from simulator.standins.open_meteo import OpenMeteoStandIn
from tests.support.weather import KYOTO, OSAKA, TAIPEI, TROMSO, forecast_from, local
from tools.alerts.banner import alert_line
from tools.alerts.service import Alerts
from tools.weather.cards.parts import cell
from tools.weather.outlook import outlook_on
from tools.weather.results import Outlooks, WeatherForecast
from views.view import present
from views.wording import Words

NOW, FORECAST = "get_current_weather", "get_weather_forecast"
CALLS = [
    (NOW, {"air_quality": True}),
    (NOW, {"location": TROMSO.reference, "unit": "fahrenheit"}),
    (FORECAST, {"day": "tomorrow"}),
    (FORECAST, {"day": "tomorrow 08:00"}),
    (FORECAST, {"hourly": True}),
    (FORECAST, {"days": 16}),
    (FORECAST, {"location": "trip"}),
    (FORECAST, {"day": "tomorrow", "compare_with": KYOTO.reference}),
    (FORECAST, {"days": 16, "compare_with": TAIPEI.reference}),
    (FORECAST, {"day": "2027-03-01", "compare_with": TAIPEI.reference}),
    (FORECAST, {"about": "air", "day": "tomorrow"}),
    (FORECAST, {"about": "air", "compare_with": TAIPEI.reference}),
    (FORECAST, {"about": "frost", "hourly": True}),
    (FORECAST, {"about": "temperature", "location": "trip"}),
    (FORECAST, {"about": "fog", "days": 16, "compare_with": TAIPEI.reference}),
]


@pytest.fixture
def warning(kit, standins):
    standins[Jma].warns("Osaka")
    return kit.context.providers[Alerts].serious(OSAKA, Deadline.after(10))[0]


@pytest.mark.parametrize("language", LANGUAGES)
def test_line_takes_every_card_at_its_fullest(kit, standins, clock, warning, language):
    standins[OpenMeteoStandIn].set_weather(rain=range(24), low=-15, high=4, wind=60)
    today = clock().date()
    stops = tuple(
        Stop((OSAKA, KYOTO)[index % 2], today.replace(day=2 + index)) for index in range(16)
    )
    trip = Trip(stops, today.replace(day=20))
    kit.change_chat(language=language, preferences=Preferences(trip=trip))
    for name, arguments in CALLS:
        result = kit.run(name, **{"location": OSAKA.reference} | arguments)
        assert not isinstance(result, ToolError)
        view = present(result, Words(language, clock()))
        assert view.card
        assert_valid(view)
        assert not any(button["label"].endswith("…") for button in view.buttons if button)


@pytest.mark.parametrize(("name", "arguments"), CALLS[:1] + CALLS[2:6] + CALLS[7:9] + CALLS[10:13])
def test_a_serious_warning_comes_first_everywhere(kit, clock, warning, name, arguments):
    words = Words("en", clock())
    result = kit.run(name, location=OSAKA.reference, **arguments)
    view = present(result, words)
    assert result.facts()["official_warnings"] == [warning.facts()]
    assert view.summary.startswith(alert_line([warning], words))
    assert "Heavy rain warning" in compact_json(view.card["body"]["contents"][0])


def test_polar_night_is_named(kit, clock):
    result = kit.run(NOW, location=TROMSO.reference)
    assert result.facts()["sun"] == "does not rise"
    assert "Polar night" in compact_json(present(result, Words("en", clock())).card)


@pytest.mark.parametrize("is_hourly", [False, True])
def test_a_missing_figure_is_never_shown_as_zero(clock, is_hourly):
    midnight = local(OSAKA, "2027-01-04")
    unknown = dict.fromkeys(("sky", "feels_like", "rain_mm", "rain_chance", "wind_kmh", "uv"))
    forecast = forecast_from(midnight, temperature={12: None}, **unknown)
    day = outlook_on(forecast, OSAKA, midnight.date(), clock())
    result = WeatherForecast("celsius", clock(), Outlooks((day,)))
    view = present(replace(result, is_hourly=is_hourly), Words("en", clock()))
    assert_valid(view)
    assert view.summary.startswith("No rain figures are available.")
    assert not re.search(r'"text":"0\D', compact_json(view.card))
    assert result.facts()["days"] == {"2027-01-04 Mon": "18°, rain unknown"}


@pytest.mark.parametrize("blank", ["", " "])
def test_a_blank_cell_keeps_its_column_and_sends_no_text(blank):
    empty = {"type": "box", "layout": "vertical", "contents": [], "flex": 3}
    assert cell(blank, flex=3, align="end") == empty
