"""The place that BOT_LOCATION names."""

from functools import cached_property

from config.settings import SettingsError
from domain.chat import Chat
from domain.clock import Deadline
from domain.place import Place
from domain.results import ToolError
from places.resolver import PlaceResolver
from providers.base import Provider

_LOOKUP_SECONDS = 8


class OperatorPlace(Provider):
    @cached_property
    def place(self) -> Place | None:
        """None if the setting is blank. Raises SettingsError if it names no single place."""
        if not (location := self.settings.bot_location):
            return None
        chat = Chat("", self.settings.default_language)
        try:
            return PlaceResolver(self.providers, chat, Deadline.after(_LOOKUP_SECONDS)).resolve(
                location
            )
        except ToolError as error:
            cure = 'Add the region and country, or give "latitude, longitude" in that order.'
            raise SettingsError(f"BOT_LOCATION was not found ({error.status}). {cure}") from None
