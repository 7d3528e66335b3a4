"""Pages that list a region's train delays. Model-written."""

from domain.place import Place

# Yahoo's area numbers, with the numbers of the prefectures in each.
_JAPAN = {
    2: range(1, 2),
    3: range(2, 8),
    4: range(8, 15),
    5: range(15, 25),
    6: range(25, 31),
    8: range(31, 36),
    9: range(36, 40),
    7: range(40, 48),
}
_SHINKANSEN = 1
_COUNTRIES = {
    "TW": "https://www.railway.gov.tw/tra-tip-web/tip/tip007/tip711/blockList",
    "TH": "https://ttsview.railway.co.th/",
    "GB": "https://www.nationalrail.co.uk/status-and-disruptions/",
}


def status_page(start: Place | None, end: Place) -> str:
    """Return the page for the railways on this journey, or "" if none is known."""
    start = start or end
    if start.country_code != end.country_code:
        return ""
    if end.country_code != "JP":
        return _COUNTRIES.get(end.country_code, "")
    areas = {
        area
        for place in (start, end)
        for area, prefectures in _JAPAN.items()
        if place.region_code in (f"JP-{number:02}" for number in prefectures)
    }
    if not areas:
        return ""
    area = areas.pop() if len(areas) == 1 else _SHINKANSEN
    return f"https://transit.yahoo.co.jp/diainfo/area/{area}"
