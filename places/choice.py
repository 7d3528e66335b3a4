"""Reads a reply such as "maine" or "日本那個" to the question which place was meant."""

import re
from collections.abc import Sequence

from domain.place import Place
from language.folding import fold
from places.query import PlaceQuery, PlaceSearch
from places.spelling import name_key, plainer_names

_FILLER = re.compile(
    r"\b(?:the|one|in|i mean|i meant|please|pls|тот|та|который|которая|что|в|на)\b"
    r"|^(?:我说的是|我是说|是|在)|的?那一?个|的|の(?:方|ほう)?(?:です)?$|です$"
    r"|^(?:เอา)?(?:อัน)?(?:ที่|ของ)|ครับ|ค่ะ|คะ"
)
_YES = re.compile("yes|yeah|yep|ok|that|对|没错|はい|うん|そう|ใช่|да")
_ORDINALS = (
    r"1|first|1st|第[一1]个?|1番目?|最初|первый|(?:อัน)?แรก",
    r"2|second|2nd|第[二2]个?|2番目?|второй|(?:อันที่)?สอง",
    r"3|third|3rd|第[三3]个?|3番目?|третий|(?:อันที่)?สาม",
    r"4|fourth|4th|第[四4]个?|4番目?|четвертый|(?:อันที่)?สี่",
)


def picked(query: PlaceQuery, offered: Sequence[Place], search: PlaceSearch) -> Place | None:
    """Return the offered place that the reply singles out by its area or position, if any."""
    if not offered or query.qualifiers:
        return None
    reply = _FILLER.sub("", fold(query.name)).strip(" .!?。")
    for place, ordinal in zip(offered, _ORDINALS, strict=False):
        if re.fullmatch(ordinal, reply):
            return place
    if len(offered) == 1 and _YES.fullmatch(reply):
        return offered[0]
    if not name_key(reply):
        return None
    areas = [area for area in search.qualifier(reply).areas if area.seat_names]
    key = name_key(plainer_names(reply)[-1])

    def fits(place: Place) -> bool:
        if areas:
            return any(search.is_in(place, area) for area in areas)
        # The town that tells two candidates apart is written at one end of their area.
        area = name_key(place.area)
        return len(key.encode()) > 3 and (area.startswith(key) or area.endswith(key))

    fitting = list(filter(fits, offered))
    return fitting[0] if len(fitting) == 1 else None
