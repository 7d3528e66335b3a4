"""Every setting, read from the environment or `.env`. The descriptions become the docs."""

import os
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from config.cleaning import (
    choice_among,
    clean_values,
    normalise_database_url,
)
from config.errors import SettingsError as SettingsError
from config.fields import (
    ApiStyle,
    Count,
    Dollars,
    LightIds,
    LogLevel,
    Questions,
    Url,
    UserIds,
    WordList,
    setting,
)
from config.spelling import misread_lines, values_in_file
from domain.language import Language


class LineSettings(BaseSettings):
    """LINE"""

    line_channel_secret: SecretStr | None = setting(None, "The channel secret. Required to serve.")
    line_channel_access_token: SecretStr | None = setting(
        None, "The long-lived channel access token. Required to serve."
    )


class ModelSettings(BaseSettings):
    """Model"""

    openai_api_key: SecretStr | None = setting(
        None, "With neither this nor a base URL, the bot answers only what needs no model."
    )
    openai_base_url: Url | None = setting(None, "Any OpenAI-compatible server.")
    openai_model: str = setting("gpt-6-luna", "The model, or the Azure deployment.")
    openai_api_style: Annotated[ApiStyle, choice_among(ApiStyle)] = setting(
        "auto",
        "`chat`, `responses`, or `prompted` for a model with no tool support. "
        "`auto` goes by the model and by what the server says it supports.",
    )
    openai_reasoning_effort: str | None = setting(None, "Unset means the least the model allows.")
    openai_transcription_model: str = setting("gpt-transcribe", "The model for voice notes.")
    openai_input_price: float | None = setting(
        None, "US dollars per million input tokens, for a model the bot has no price for.", ge=0
    )
    openai_output_price: float | None = setting(None, "The same, for output tokens.", ge=0)
    tool_choice: str = setting("auto", "`auto`, `none`, or the name of one tool to force.")
    direct_answers: bool = setting(True, "Answer plain requests such as 台北天氣 with no model.")


class BotSettings(BaseSettings):
    """The bot"""

    bot_name: str = setting("Tabibot", "What the bot calls itself.", max_length=40)
    bot_persona: str = setting("", "Sentences on its role and tone.", max_length=2000)
    bot_location: str = setting(
        "",
        'Where your business is: a name, "latitude, longitude", or a long map link. It is the '
        "place, clock and emergency country of a chat that has no shared location or trip.",
        max_length=2000,
    )
    bot_address: str = setting(
        "",
        "Its address as local people write it, for guests to show a taxi driver or tell an "
        "ambulance.",
        max_length=200,
    )
    bot_greeting: str = setting(
        "", "Your own words for the welcome and help. `\\n` starts a new line.", max_length=1000
    )
    bot_suggestions: Questions = setting(
        (),
        "Up to 6 questions of 100 characters, separated by `|`, that the welcome and help offer "
        "as buttons.",
        max_length=6,
    )
    commercial_use: bool = setting(False, "Use only the services whose terms allow commercial use.")
    facts_file: Path | None = setting(None, "A Markdown file of your own facts to answer from.")
    plugins_file: Path | None = setting(None, "A JSON file that lists MCP servers.")
    wake_words: WordList = setting(
        (),
        "Words that address the bot in a group when a message starts with one, besides its name.",
    )
    default_language: Annotated[Language, choice_among(Language)] = setting(
        "en", "Used until a chat's own language is known."
    )
    staff_user_ids: UserIds = setting(
        (),
        "LINE user IDs of staff, who can change the facts, see the week, and be called by guests.",
    )
    handoff_minutes: float = setting(60, "How long the bot then stays quiet.", gt=0)


class LimitSettings(BaseSettings):
    """Limits"""

    turn_seconds: float = setting(20, "The deadline for one answer.", gt=0, le=50)
    history_days: float = setting(30, "How long messages and answers are kept.", gt=0, le=3650)
    user_turns_per_minute: Count = setting(15, "Model answers for one user in a minute.", ge=0)
    user_turns_per_day: Count = setting(200, "Model answers for one user in a UTC day.", ge=0)
    monthly_spend_usd: Dollars = setting(10, "The ceiling on model spend in a month.", ge=0)
    monthly_pushes: Count = setting(200, "Push messages in a month, counted per recipient.", ge=0)
    chat_share: float = setting(
        0.25, "The most of a month's spend or pushes that one user or group can take.", gt=0, le=1
    )
    monthly_paid_lookups: Count = setting(
        900, "Calls in a month to each of Google Places, Tavily and Brave.", ge=0
    )


class OperationSettings(BaseSettings):
    """Running it"""

    database_url: Annotated[str, AfterValidator(normalise_database_url)] = setting(
        "sqlite:///tabibot.db", "SQLite or Postgres. Heroku and Render need Postgres.", repr=False
    )
    public_url: Url | None = setting(None, "The deployed address. Render's is found by itself.")
    contact: str = setting(
        "", "Your e-mail address or URL, sent to providers. Wikimedia allows 20 times more with it."
    )
    metrics_token: SecretStr | None = setting(None, "Turns on `/metrics`, as its bearer token.")
    mcp_token: SecretStr | None = setting(None, "The bearer token for `tabibot mcp` over HTTP.")
    log_level: Annotated[LogLevel, choice_among(LogLevel)] = setting("INFO", "How much to log.")


class ServiceKeys(BaseSettings):
    """Optional services"""

    open_meteo_api_key: SecretStr | None = setting(None, "Open-Meteo's key for commercial use.")
    google_places_api_key: SecretStr | None = setting(None, "Adds ratings and opening hours.")
    tavily_api_key: SecretStr | None = setting(None, "Web search by Tavily.")
    brave_api_key: SecretStr | None = setting(None, "Web search by Brave.")
    searxng_url: Url | None = setting(None, "Web search by your own SearXNG, with JSON enabled.")
    transit_url: Url | None = setting(None, "A MOTIS server, for real trains in directions.")
    home_assistant_url: Url | None = setting(None, "Home Assistant's address, for `set_light`.")
    home_assistant_token: SecretStr | None = setting(None, "Its long-lived access token.")
    home_assistant_lights: LightIds = setting((), "Entity IDs of the lights the bot may switch.")
    home_assistant_user_ids: UserIds = setting((), "LINE user IDs that may switch them.")


class ServiceAddresses(BaseSettings):
    """Service addresses"""

    line_api_url: Url | None = setting(None, "Replaces both of LINE's hosts.")
    open_meteo_url: Url = setting("https://api.open-meteo.com", "Forecasts.")
    open_meteo_geocoding_url: Url = setting("https://geocoding-api.open-meteo.com", "Place names.")
    open_meteo_air_url: Url = setting("https://air-quality-api.open-meteo.com", "Air quality.")
    open_meteo_archive_url: Url = setting("https://archive-api.open-meteo.com", "Past weather.")
    met_norway_url: Url = setting("https://api.met.no", "Forecasts when Open-Meteo fails.")
    photon_url: Url = setting("https://photon.komoot.io", "Landmarks, food, shops and services.")
    wikidata_url: Url = setting("https://www.wikidata.org", "Sights.")
    wikipedia_url: Url = setting("https://{language}.wikipedia.org", "Sights and search.")
    wikivoyage_url: Url = setting("https://{language}.wikivoyage.org", "Travel guides and sights.")
    google_places_url: Url = setting("https://places.googleapis.com", "Ratings and hours.")
    tavily_url: Url = setting("https://api.tavily.com", "Web search.")
    brave_url: Url = setting("https://api.search.brave.com", "Web search.")
    ipwhois_url: Url = setting("https://ipwho.is", "IP addresses.")
    frankfurter_url: Url = setting("https://api.frankfurter.dev", "Exchange rates.")
    currency_api_url: Url = setting(
        "https://latest.currency-api.pages.dev", "Exchange rates when Frankfurter fails."
    )
    jma_url: Url = setting("https://www.jma.go.jp", "Alerts for Japan.")
    cwa_url: Url = setting(
        "https://cwaopendata.s3.ap-northeast-1.amazonaws.com", "Alerts for Taiwan."
    )
    tmd_url: Url = setting("https://www.tmd.go.th", "Alerts for Thailand.")
    tmd_certificate_url: Url = setting(
        "https://secure.globalsign.com/cacert/gsgccr6alphasslca2025.crt",
        "The certificate that TMD's server omits. It is trusted for TMD alone. Must be HTTPS.",
    )
    usgs_url: Url = setting("https://earthquake.usgs.gov", "Earthquakes.")
    short_links_url: Url = setting("https://{host}", "Short map links, such as maps.app.goo.gl.")
    ngrok_api_url: Url = setting("http://127.0.0.1:4040", "The local ngrok agent.")


class Settings(
    LineSettings,
    ModelSettings,
    BotSettings,
    LimitSettings,
    OperationSettings,
    ServiceKeys,
    ServiceAddresses,
):
    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore", frozen=True)

    _clean = model_validator(mode="before")(clean_values)

    @property
    def has_model(self) -> bool:
        return bool(self.openai_api_key or self.openai_base_url)

    @property
    def deployed_address(self) -> str | None:
        heroku = os.environ.get("HEROKU_APP_DEFAULT_DOMAIN_NAME")
        render = os.environ.get("RENDER_EXTERNAL_URL")
        return self.public_url or render or (heroku and f"https://{heroku}")

    @property
    def contact_address(self) -> str | None:
        return self.contact or self.deployed_address


def load_settings(**overrides: Any) -> Settings:
    try:
        if misread := "\n".join(misread_lines(Settings.model_fields)):
            raise SettingsError(misread)
        in_environment = {name.lower() for name, value in os.environ.items() if value}
        in_file: dict[str, Any] = {
            name: value
            for name, value in values_in_file().items()
            if name in Settings.model_fields and name not in in_environment
        }
        return Settings(**in_file | overrides)
    except ValidationError as error:
        # Built by hand because pydantic's own message repeats the values, secrets included.
        faults = [f"{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors()]
        raise SettingsError("These settings are not valid:\n  " + "\n  ".join(faults)) from None
