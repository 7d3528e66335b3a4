"""Ratings and opening hours from Google Places (New). Its terms forbid a cache."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Any
from urllib.parse import quote

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, field_validator
from pydantic.alias_generators import to_camel

from domain.clock import Deadline
from domain.language import Language
from domain.place import Point
from domain.results import Unavailable
from providers.base import Provider
from providers.http import Reply
from providers.probe import TAIPEI, Probe
from tools.spots.kinds import kind_named
from tools.spots.opening_hours import Hours
from tools.spots.spot import Spot

SERVICE = "Google Places"
# Short, to leave time for the keyless services.
_CALL_SECONDS = 3.0
_DATE_PARTS = ("year", "month", "day")


class _CamelModel(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Text(_CamelModel):
    text: str = ""


class _Location(_CamelModel):
    # A zero is left out of the JSON.
    latitude: float = 0.0
    longitude: float = 0.0


class _Moment(_CamelModel):
    day: date | None = Field(None, alias="date")
    hour: int = Field(0, ge=0, le=24)
    minute: int = Field(0, ge=0, lt=60)

    @field_validator("day", mode="before")
    @classmethod
    def _from_parts(cls, given: Any) -> Any:
        is_split = isinstance(given, dict)
        return date(*(given.get(part, 0) for part in _DATE_PARTS)) if is_split else given

    @property
    def local(self) -> datetime | None:
        since_midnight = timedelta(hours=self.hour, minutes=self.minute)
        return datetime.combine(self.day, time()) + since_midnight if self.day else None


class _Period(_CamelModel):
    open: _Moment = _Moment()
    close: _Moment = _Moment()


class _Hours(_CamelModel):
    open_now: bool | None = None
    next_open_time: AwareDatetime | None = None
    next_close_time: AwareDatetime | None = None
    weekday_descriptions: tuple[str, ...] = ()
    periods: tuple[_Period, ...] = ()

    @property
    def dated_periods(self) -> tuple[tuple[datetime, datetime], ...]:
        """The dated periods, or none if any lacks a date: a gap would read as a day closed."""
        ends = [(period.open.local, period.close.local) for period in self.periods]
        dated = tuple((opens, closes) for opens, closes in ends if opens and closes)
        return dated if len(dated) == len(ends) else ()


class _Attribution(_CamelModel):
    provider: str = ""


class _Place(_CamelModel):
    """A place. Its fields are the field mask, which sets the price: add none dearer than hours."""

    id: str
    location: _Location
    display_name: _Text = _Text()
    primary_type: str = ""
    primary_type_display_name: _Text = _Text()
    short_formatted_address: str = ""
    business_status: str = ""
    rating: float | None = None
    user_rating_count: int = 0
    # Unlike the regular hours, these take in the special days that Google knows of.
    current_opening_hours: _Hours = _Hours()
    attributions: list[_Attribution] = []

    @property
    def is_shut_down(self) -> bool:
        return self.business_status.startswith("CLOSED")

    @property
    def hours(self) -> Hours | None:
        given = self.current_opening_hours
        if self.is_shut_down:
            return Hours(is_open=False)
        if given.open_now is None:
            return None
        change = given.next_close_time if given.open_now else given.next_open_time
        return Hours(given.open_now, change, given.weekday_descriptions[:7], given.dated_periods)

    def spot(self) -> Spot:
        return Spot(
            self.display_name.text,
            Point(self.location.latitude, self.location.longitude),
            "Google Maps",
            kind=kind_named(self.primary_type.replace("_", " ")),
            description=self.primary_type_display_name.text,
            address=self.short_formatted_address,
            rating=self.rating,
            rating_count=self.user_rating_count,
            hours=self.hours,
            google_id=self.id,
            credits=tuple(each.provider for each in self.attributions),
        )


class _Places(_CamelModel):
    places: list[_Place] = []


_FIELDS = [to_camel(name) for name in _Place.model_fields]


class GooglePlaces(Provider):
    def probes(self) -> Iterator[Probe]:
        if self.settings.google_places_api_key:
            ask = partial(self.search, "coffee", TAIPEI, 1, "en")
            yield Probe(SERVICE, ask, "places nearby", "GOOGLE_PLACES_API_KEY", "Photon")

    def search(
        self,
        text: str,
        near: Point,
        radius_km: float,
        language: Language,
        deadline: Deadline,
        open_now: bool = False,
    ) -> list[Spot]:
        """Return the places within the radius that match `text`, most relevant first."""
        centre = {"latitude": near.latitude, "longitude": near.longitude}
        body = {
            "textQuery": text,
            "languageCode": language,
            "pageSize": 20,
            "openNow": open_now,
            "locationBias": {"circle": {"center": centre, "radius": round(radius_km * 1000)}},
        }
        reply = self._request("places:searchText", "places.", deadline, body=body)
        spots = [each.spot() for each in reply.parse(_Places).places if not each.is_shut_down]
        # The circle is only a preference.
        return [spot for spot in spots if near.distance_km(spot.point) <= radius_km]

    def details(self, google_id: str, language: Language, deadline: Deadline) -> Spot:
        path = f"places/{quote(google_id, safe='')}"
        reply = self._request(path, "", deadline, params={"languageCode": language})
        return reply.parse(_Place).spot()

    def _request(self, path: str, field_prefix: str, deadline: Deadline, **content: Any) -> Reply:
        if not (key := self.settings.google_places_api_key):
            raise Unavailable(SERVICE, "no key")
        headers = {
            "X-Goog-Api-Key": key.get_secret_value(),
            "X-Goog-FieldMask": ",".join(field_prefix + name for name in _FIELDS),
        }
        url = f"{self.settings.google_places_url}/v1/{path}"
        return self.http.request(
            SERVICE, url, deadline, headers=headers, seconds=_CALL_SECONDS, **content
        )
