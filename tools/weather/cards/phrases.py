"""The icon and name of each sky, and the advice for each verdict or under a warning."""

from collections.abc import Sequence

from tools.weather.forecast import Falls, Sky
from tools.weather.outlook import Outlook, Verdict
from views.wording import Words, translatable

SKIES = {
    Sky.CLEAR: ("☀️", translatable("Clear sky")),
    Sky.MOSTLY_CLEAR: ("🌤️", translatable("Mostly clear")),
    Sky.PARTLY_CLOUDY: ("⛅", translatable("Partly cloudy")),
    Sky.OVERCAST: ("☁️", translatable("Overcast")),
    Sky.FOG: ("🌫️", translatable("Foggy")),
    Sky.DRIZZLE: ("🌦️", translatable("Drizzle")),
    Sky.SHOWERS: ("🌦️", translatable("Showers")),
    Sky.RAIN: ("🌧️", translatable("Rain")),
    Sky.HEAVY_RAIN: ("🌧️", translatable("Heavy rain")),
    Sky.RAIN_AND_SNOW: ("🌨️", translatable("Rain and snow")),
    Sky.SLEET: ("🌨️", translatable("Sleet")),
    Sky.SNOW: ("🌨️", translatable("Snow")),
    Sky.HEAVY_SNOW: ("❄️", translatable("Heavy snow")),
    Sky.FREEZING_RAIN: ("🧊", translatable("Freezing rain")),
    Sky.THUNDERSTORM: ("⛈️", translatable("Thunderstorms")),
    Sky.POSSIBLY_SEVERE_WEATHER: ("⚠️", translatable("Possibly severe weather")),
}
NIGHT_ICONS = {
    Sky.CLEAR: "🌙",
    Sky.MOSTLY_CLEAR: "🌙",
    Sky.PARTLY_CLOUDY: "☁️",
    Sky.DRIZZLE: "🌧️",
    Sky.SHOWERS: "🌧️",
}
DECISIONS: dict[Falls, dict[Verdict, str]] = {
    "rain": {
        "wet": translatable("Take an umbrella."),
        "maybe": translatable("A folding umbrella may help."),
        "dry": translatable("No umbrella needed."),
    },
    "snow": {
        "wet": translatable("Dress for snow."),
        "maybe": translatable("There may be a little snow."),
        "dry": translatable("No snow is expected."),
    },
    "rain and snow": {
        "wet": translatable("Take an umbrella, and be ready for snow."),
        "maybe": translatable("There may be a little rain or snow."),
    },
    "ice": {"wet": translatable("Watch out for ice."), "maybe": translatable("Watch out for ice.")},
}


def warning_advice(days: Sequence[Outlook], words: Words) -> str:
    """Return the advice that replaces any all-clear while a warning is in force, or else ""."""
    if not any(day.is_warned for day in days):
        return ""
    if all(day.verdict == "dry" and not day.spells for day in days):
        return words(
            "A warning is in force. Follow official advice, even though the forecast is dry."
        )
    return words("A warning is in force. Follow official advice before going out.")
