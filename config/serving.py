"""Checks the settings that only serving needs: LINE's credentials and a lasting database."""

import os
import sys

from config.settings import Settings, SettingsError, load_settings
from config.spelling import misspelt


def serving_faults(settings: Settings) -> list[str]:
    faults = [
        f"{name.upper()} is not set. Copy it from the channel in the LINE Developers Console."
        for name in ("line_channel_secret", "line_channel_access_token")
        if getattr(settings, name) is None
    ]
    host = "Heroku" if "DYNO" in os.environ else "Render" if "RENDER" in os.environ else None
    if host and settings.database_url.startswith("sqlite"):
        faults.append(
            f"DATABASE_URL is not set to a Postgres database. {host} wipes the disk at each "
            "restart, so with SQLite every chat's data and unanswered message would be lost."
        )
    return faults


def require_serving_settings(settings: Settings) -> None:
    if faults := serving_faults(settings):
        raise SettingsError("Tabibot cannot start:\n  " + "\n  ".join(faults))


def load_serving_settings() -> Settings:
    """Load the settings, warn of misspelt names, and refuse any that cannot serve."""
    settings = load_settings()
    for name, meant in misspelt(Settings.model_fields):
        print(f"Warning: {name} is not a setting. Did you mean {meant}?", file=sys.stderr)
    require_serving_settings(settings)
    return settings
