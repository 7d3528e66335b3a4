"""Wikivoyage's query API, with made-up guides to a few cities. Tests can add real wikitext."""

from dataclasses import dataclass, field

from domain.clock import Clock
from domain.place import Point
from simulator.standins.base import Response
from simulator.standins.wikimedia import MediaWikiStandIn, Page, Query, api_error

_EDITIONS = ("en", "zh", "ja", "ru")
_WIDEST_METRES = 20_000
_USUAL_LIMIT = 10
_CITIES = {
    "Osaka": Point(34.69, 135.50),
    "Kyoto": Point(35.01, 135.77),
    "Nara": Point(34.69, 135.80),
    "Tokyo": Point(35.68, 139.77),
    "Taipei": Point(25.05, 121.55),
    "Bangkok": Point(13.75, 100.50),
}
_SAMPLE = """This is a sample guide. It is made up, and is not from Wikivoyage.
==Get in==
===By plane===
The Sample Express train runs from the airport in 40 min, for {{XXX|1200}} (sample data).
===By train===
Sample trains arrive at Sample Central Station (sample data).
==Get around==
A Sample Pass covers a day on the subway and buses (sample data).
==See==
The sample sights are close together (sample data).
* {{see|name=Sample Museum|lat=NORTH|long=EAST|hours=Tu-Su 09:00-17:00|price={{XXX|600}}
|url=https://sample.invalid/museum|lastedit=2026-04-01|content=A made-up museum.}}
==Eat==
Try sample noodles and sample dumplings (sample data).
* {{eat|name=Sample Noodle House|lat=NORTH|long=EAST|hours=11:00-21:00|content=A made-up shop.}}
==Buy==
Sample sweets make good presents (sample data).
==Stay safe==
Take the usual care in crowds (sample data).
"""


@dataclass(frozen=True)
class SamplePage:
    wikitext: str
    point: Point | None = None
    translations: dict[str, str] = field(default_factory=dict)


class WikivoyageStandIn(MediaWikiStandIn):
    name = "wikivoyage"
    url_suffix = "/{language}"

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self.guides: dict[tuple[str, str], SamplePage] = {}
        """By edition and title."""
        for city, point in _CITIES.items():
            text = _SAMPLE.replace("NORTH", str(point.latitude))
            self.guides["en", city] = SamplePage(text.replace("EAST", str(point.longitude)), point)

    def act(self, edition: str, query: Query) -> Response:
        if edition not in _EDITIONS:
            return Response("This wiki does not exist.", 404)
        if (query.get("action"), query.get("format")) != ("query", "json"):
            return api_error("badvalue")
        guides = {title: page for (own, title), page in self.guides.items() if own == edition}
        if query.get("generator") == "geosearch":
            if (metres := int(query["ggsradius"])) > _WIDEST_METRES:
                return api_error("outofrange")
            centre = Point(*map(float, query["ggscoord"].split("|")))
            km = {t: centre.distance_km(page.point) for t, page in guides.items() if page.point}
            close = [
                title for title in sorted(km, key=km.__getitem__) if km[title] * 1000 <= metres
            ]
            titles = close[: int(query.get("ggslimit", _USUAL_LIMIT))]
        elif query.get("generator") == "allpages":
            titles = [title for title in guides if title.startswith(query.get("gapprefix", ""))]
            titles = titles[: int(query.get("gaplimit", _USUAL_LIMIT))]
        else:
            titles = list(filter(None, query.get("titles", "").split("|")))
        pages = [_page(title, guides.get(title), query) for title in sorted(titles)]
        return Response({"batchcomplete": True} | ({"query": {"pages": pages}} if pages else {}))


def _page(title: str, guide: SamplePage | None, query: Query) -> Page:
    if guide is None:
        return {"ns": 0, "title": title, "missing": True}
    content = {"content": guide.wikitext}
    revision = {"slots": {"main": content}} if query.get("rvslots") == "main" else content
    point = guide.point
    members = {
        "revisions": [{"timestamp": "2026-06-01T00:00:00Z", **revision}],
        "coordinates": point and [{"lat": point.latitude, "lon": point.longitude}],
        "langlinks": [{"lang": lang, "title": name} for lang, name in guide.translations.items()],
    }
    asked = query.get("prop", "").split("|")
    return {"ns": 0, "title": title} | {k: v for k, v in members.items() if v and k in asked}
