"""Well-known sights that need no network: our own short list, and the gazetteer's landmarks."""

import re
from functools import cache
from pathlib import Path

from domain.language import Language
from domain.place import Place, Point
from language.han_scripts import in_script_of
from places.gazetteer import Gazetteer
from places.gazetteer_file import name_in
from tools.spots.kinds import ATTRACTION, KINDS_BY_NAME, kind_of_name
from tools.spots.spot import Spot

_SAME_SIGHT_KM = 0.15
_SAME_GROUNDS_KM = 0.6
_STATION = re.compile(r"\b(?:Station|Terminal)\b|^Shin-")


@cache
def _listed() -> list[tuple[Point, str, list[str]]]:
    """Return each sight's point, kind, and English, Chinese and Japanese names."""
    lines = Path(__file__).with_name("bundled.txt").read_text("utf-8").splitlines()
    rows = (line.split(" ", 3) for line in lines if not line.startswith("#"))
    return [(Point(float(n), float(e)), kind, names.split("|")) for n, e, kind, names in rows]


def is_famous(point: Point) -> bool:
    return any(point.distance_km(each) <= _SAME_SIGHT_KM for each, _, _ in _listed())


def bundled_names(point: Point, name: str) -> list[str]:
    """Return all the names of the listed sight that has this point and name."""
    close = (names for each, _, names in _listed() if point.distance_km(each) <= _SAME_SIGHT_KM)
    return next((names for names in close if name in (*names, in_script_of("zh-CN", names[1]))), [])


def bundled_sights(
    gazetteer: Gazetteer, place: Place, radius_km: float, language: Language
) -> list[Spot]:
    landmarks = [
        entry
        for entry in gazetteer.around(place, radius_km)
        if entry.kind == "landmark" and not _STATION.search(entry.names[0])
    ]
    translated = {entry.names[0]: name_in(entry.names, language) for entry in landmarks}
    spots = [
        Spot(
            translated.get(names[0]) or _name(names, language),
            point,
            "bundled",
            KINDS_BY_NAME[kind],
        )
        for point, kind, names in _listed()
        if place.distance_km(point) <= radius_km
    ]
    return spots + [
        Spot(
            translated[entry.names[0]],
            Point(entry.latitude, entry.longitude),
            "bundled",
            kind_of_name(entry.names[0]) or ATTRACTION,
        )
        for entry in landmarks
        if all(entry.distance_km(spot.point) > _SAME_GROUNDS_KM for spot in spots)
        and translated[entry.names[0]] not in (spot.name for spot in spots)
    ]


def _name(names: list[str], language: Language) -> str:
    english, chinese, japanese = names
    if language.startswith("zh"):
        return in_script_of(language, chinese)
    return (japanese or chinese) if language == "ja" else english
