"""The Thai Meteorological Department's weather warnings, from its CAP feed."""

import re
from dataclasses import replace
from datetime import datetime, timedelta

from domain.clock import Deadline
from domain.results import Unavailable
from providers.http import Reply
from tools.alerts.results import Alert, Level, Name
from tools.alerts.scope import Scope
from tools.alerts.sources.cap import CapInfo, CapMessage, read_links, read_message
from tools.alerts.sources.feeds import Feeds, Incomplete
from tools.alerts.sources.thai_provinces import PROVINCES

PAGE = "https://www.tmd.go.th/"
# The index lists about a dozen, newest first.
MAX_MESSAGES = 30
MAX_EVENT_LENGTH = 60
# A message never changes; an update gets a new file.
MESSAGE_FRESH = timedelta(days=2)
LONGEST_WITHOUT_EXPIRY = timedelta(days=2)

HAZARDS = {"heavy rain", "very heavy rain"}
_OWN_SITE = r"https://(?:www\d?\.)?tmd\.go\.th"
_MESSAGE_PATH = r"(/uploads/CAP/(?:en/)?[\w-]+\.xml)"


def tmd_warnings(feeds: Feeds, scope: Scope, deadline: Deadline | None) -> list[Alert]:
    messages, failure = _messages(feeds, deadline)
    # An English message's id ends in "-en", but it refers to earlier ones without that.
    replaced = {each.removesuffix("-en") for message in messages for each in message.replaces}
    alerts = []
    for message in messages:
        for info in () if message.id.removesuffix("-en") in replaced else message.infos:
            if (info.ends or message.sent + LONGEST_WITHOUT_EXPIRY) <= feeds.clock():
                continue
            try:
                if areas := _areas(info, scope):
                    alerts.append(_alert(message, info, areas, scope))
            except ValueError:
                failure = "a warning could not be placed"
    if failure:
        raise Incomplete("TMD", failure, alerts)
    return alerts


def latest_bulletin(feeds: Feeds) -> datetime | None:
    """Return when the newest message was sent, from the copies that a check has just read."""
    try:
        return max((message.sent for message in _messages(feeds, None)[0]), default=None)
    except Unavailable:
        return None


def _messages(feeds: Feeds, deadline: Deadline | None) -> tuple[list[CapMessage], str]:
    """Return the messages that could be read, and why any could not."""
    links = feeds.read_with(read_links, "TMD", "/en/api/xml/CAP", deadline)
    own_link = f"(?:{_OWN_SITE}|{re.escape(feeds.settings.tmd_url)}){_MESSAGE_PATH}"
    messages, failure = [], "too many messages" if len(links) > MAX_MESSAGES else ""
    for link in links[:MAX_MESSAGES]:
        # Only the path is taken from a link, so no other host is ever asked.
        if not (found := re.fullmatch(own_link, link, re.ASCII)):
            failure = "a link leads elsewhere"
            continue
        try:
            messages.append(feeds.read_with(_read, "TMD", found[1], deadline, MESSAGE_FRESH))
        except Unavailable as error:
            failure = error.reason
    return messages, failure


def _read(reply: Reply) -> CapMessage:
    """Read a message, dropping its large polygons where provinces' codes say the same."""
    message = read_message(reply)
    infos = (replace(info, polygons=()) if _is_coded(info) else info for info in message.infos)
    return replace(message, infos=tuple(infos))


def _is_coded(info: CapInfo) -> bool:
    return bool(info.codes) and all(code in PROVINCES for code in info.codes)


def _areas(info: CapInfo, scope: Scope) -> tuple[Name, ...]:
    """Name the parts of the scope that a warning covers. Raises ValueError if it cannot tell."""
    place = scope.place
    provinces = [PROVINCES[code] for code in dict.fromkeys(info.codes) if code in PROVINCES]
    if names := tuple(each.name for each in provinces if each.division in scope.divisions):
        return names
    if _is_coded(info) and scope.divisions:
        return ()
    if place.kind == "country" or any(map(info.contains, scope.points)):
        return (Name(place.name, place.name),)
    if not info.polygons:
        raise ValueError("no known province, and no polygon")
    return ()


def _alert(message: CapMessage, info: CapInfo, areas: tuple[Name, ...], scope: Scope) -> Alert:
    zone, hazard = scope.place.zone, info.event.lower()
    return Alert(
        hazard if hazard in HAZARDS else "other",
        Level.ADVISORY if info.severity in ("Minor", "Moderate") else Level.WARNING,
        areas,
        message.sent.astimezone(zone),
        "TMD",
        PAGE,
        "" if hazard in HAZARDS else info.event[:MAX_EVENT_LENGTH],
        (info.starts or message.sent).astimezone(zone),
        info.ends.astimezone(zone) if info.ends else None,
    )
