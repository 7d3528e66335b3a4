"""The place that BOT_LOCATION names."""

from dataclasses import replace
from functools import cached_property

from config.settings import SettingsError
from domain.chat import Chat
from domain.clock import Deadline
from domain.place import Place
from domain.results import ToolError
from places.link_reading import MAP_LINK, parse_map_link
from places.resolver import PlaceResolver
from providers.base import Provider

_LOOKUP_SECONDS = 8
_CURE = (
    "Right-click your building in Google Maps on a computer, and click the two numbers at the top "
    'of the menu to copy its "latitude, longitude". Or give a town with its region and country. '
    "A street address goes in BOT_ADDRESS."
)


class OperatorPlace(Provider):
    @cached_property
    def place(self) -> Place | None:
        """None if the setting is blank. Raises SettingsError if it names no single place.

        A business of its own has no `area`, since its guests know which town it is in.
        """
        if not self.settings.bot_location:
            return None
        try:
            place = self._resolver.resolve(_as_location(self.settings.bot_location))
        except ToolError as error:
            raise SettingsError(f"BOT_LOCATION was not found ({error.status}). {_CURE}") from None
        if place.kind == "pin" and "bot_name" in self.settings.model_fields_set:
            place = replace(place, name=self.settings.bot_name, kind="landmark")
        return replace(place, area="") if place.kind == "landmark" else place

    @cached_property
    def description(self) -> str:
        """What the model needs besides the place's name. Empty if there is nothing to add."""
        place, address = self.place, self.settings.bot_address
        is_own = place and place.kind == "landmark"
        area = self._resolver.at(place, place.name).area if place and is_own else ""
        where = f'Our place is in {area}; with no hotel saved, "hotel" means it.' if area else ""
        return " ".join(filter(None, (where, address and f"Our address: {address}")))

    @property
    def _resolver(self) -> PlaceResolver:
        chat = Chat("", self.settings.default_language)
        return PlaceResolver(self.providers, chat, Deadline.after(_LOOKUP_SECONDS))


def _as_location(setting: str) -> str:
    """Turn a map link, with or without a name before it, into "name @latitude,longitude"."""
    if not (found := MAP_LINK.search(setting)):
        return setting
    link = parse_map_link("https://" + found[0].split("://", 1)[-1])
    if not link.point:
        raise SettingsError(
            f"BOT_LOCATION is a link with no pin in it, so its position is unsure. {_CURE}"
        )
    name = setting[: found.start()].strip(" @") or link.name
    return f"{name[:100]} @{link.point.latitude:.6f},{link.point.longitude:.6f}"
