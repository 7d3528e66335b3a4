"""Wikidata's and Wikipedia's searches, and Wikidata's labels. Each gives only what is asked."""

import re
from collections.abc import Mapping
from typing import Any

from domain.clock import Clock
from domain.place import Point
from language.han_scripts import in_script_of
from simulator.standins.base import Request, Response, StandIn
from simulator.standins.sample_sights import EDITIONS, Thing, things_near

Page = dict[str, Any]
Query = Mapping[str, str]

_NEAR = re.compile(r"nearcoord:(\d+)km,(-?[\d.]+),(-?[\d.]+)")
_KEYWORD = re.compile(r"-?\w+:\S+")
_MAX_VALUES = 50
_MAX_TEXT = 300
_USUAL_LIMIT = 10
_MEMBERS = {
    "coordinates": ("coordinates",),
    "description": ("description",),
    "entityterms": ("entityterms",),
    "extracts": ("extract",),
    "info": ("varianttitles",),
    "links": ("links",),
    "pageimages": ("thumbnail", "pageimage"),
    "pageprops": ("pageprops",),
    "pageterms": ("terms",),
}


def api_error(code: str) -> Response:
    """Return an API error, with status 200 as MediaWiki does."""
    return Response({"error": {"code": code, "info": "The stand-in refused the request."}})


def _page(thing: Thing, title: str) -> Page:
    file = f"Sample_{thing.rank}.jpg"
    point = {"lat": thing.point.latitude, "lon": thing.point.longitude}
    return {
        "title": title,
        "coordinates": [point | {"primary": True, "globe": "earth"}],
        "thumbnail": {"source": f"https://sample.invalid/{file}", "width": 500, "height": 333},
        "pageimage": file,
    }


def _terms(thing: Thing, language: str) -> Page:
    """Return the label and description in `language`, with no fallback to another."""
    if language not in EDITIONS:
        return {}
    return {"label": [thing.name(language)], "description": [thing.description(language)]}


def _labels(thing: Thing, query: Query) -> Page:
    labels = {}
    for asked in query.get("languages", "en").split("|"):
        chain = (asked, asked.partition("-")[0], "en") if "languagefallback" in query else (asked,)
        if found := next((each for each in chain if each in EDITIONS), None):
            labels[asked] = {"language": found, "value": thing.name(found)}
    return labels


class MediaWikiStandIn(StandIn):
    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self.known: list[Thing] = []
        """Things at fixed points, which a test adds to the made-up ones."""

    def things(self, search: str) -> list[Thing]:
        if not (near := _NEAR.search(search)):
            return []
        centre, km = Point(float(near[2]), float(near[3])), int(near[1])
        known = [each for each in self.known if centre.distance_km(each.point) <= km]
        return known + things_near(centre, km)

    def pages(self, edition: str, query: Query) -> list[Page]:
        raise NotImplementedError

    def answer(self, request: Request) -> Response:
        if not request.path.endswith("/w/api.php"):
            return Response("Not found", 404)
        if request.headers.get("User-Agent", "python-").lower().startswith("python-"):
            return Response("Please set a user-agent.", 403)
        return self.act(request.path.split("/")[1], request.query)

    def act(self, edition: str, query: Query) -> Response:
        expected = {"action": "query", "format": "json", "generator": "search"}
        if any(query.get(name) != value for name, value in expected.items()):
            return api_error("badvalue")
        if not query.get("gsrsearch"):
            return api_error("missingparam")
        if len(_KEYWORD.sub("", query["gsrsearch"])) > _MAX_TEXT:
            return api_error("cirrussearch-query-too-long")
        if query.get("pltitles", "").count("|") >= _MAX_VALUES:
            return api_error("toomanyvalues")
        found = self.pages(edition, query)
        pages = [
            self._as_asked(page, index, query)
            for index, page in enumerate(found[: int(query.get("gsrlimit", _USUAL_LIMIT))], 1)
        ]
        # They come by page ID, not by rank.
        listed = pages[::-1] if query.get("formatversion") == "2" else dict(enumerate(pages))
        return Response({"batchcomplete": True} | ({"query": {"pages": listed}} if pages else {}))

    def _as_asked(self, page: Page, index: int, query: Query) -> Page:
        asked = {
            member for prop in query.get("prop", "").split("|") for member in _MEMBERS.get(prop, ())
        }
        if index > _USUAL_LIMIT and query.get("colimit") != "max":
            asked.discard("coordinates")
        if query.get("inprop") != "varianttitles":
            asked.discard("varianttitles")
        members = {name: value for name, value in page.items() if name in asked and value}
        return {"pageid": 1000 - index, "ns": 0, "title": page["title"], "index": index} | members


class WikidataStandIn(MediaWikiStandIn):
    name = "wikidata"

    def act(self, edition: str, query: Query) -> Response:
        if query.get("action") != "wbgetentities":
            return super().act(edition, query)
        if not query.get("ids"):
            return api_error("param-missing")
        if query["ids"].count("|") >= _MAX_VALUES:
            return api_error("toomanyvalues")
        known = {thing.item: thing for thing in self.known + things_near(Point(0, 0), 1)}
        entities = {
            item: {"id": item}
            | ({"labels": _labels(known[item], query)} if item in known else {"missing": ""})
            for item in query["ids"].split("|")
        }
        return Response({"entities": entities, "success": 1})

    def pages(self, edition: str, query: Query) -> list[Page]:
        wanted = re.search(r"(?<!-)haswbstatement:(\S+)", query["gsrsearch"])
        phrase = re.search('"(.+)"', query["gsrsearch"])
        linked = query.get("pltitles", "").split("|")
        return [
            _page(thing, thing.item)
            | {
                "entityterms": _terms(thing, query.get("wbetlanguage", "en")),
                "pageprops": {"wb-sitelinks": str(90 - 4 * thing.rank)},
                "links": [{"ns": 0, "title": q} for q in linked if q == thing.wikidata_class],
            }
            for thing in self.things(query["gsrsearch"])
            if not wanted or f"P31={thing.wikidata_class}" in wanted[1].split("|")
            if not phrase or phrase[1] in thing.name("en").lower()
        ]


class WikipediaStandIn(MediaWikiStandIn):
    name = "wikipedia"
    url_suffix = "/{language}"

    def pages(self, edition: str, query: Query) -> list[Page]:
        search = query["gsrsearch"]
        if edition not in EDITIONS:
            return []
        if "nearcoord:" not in search:
            extract = f"Sample text about {search}. It is made up, and is not from Wikipedia."
            titles = (f"Sample article {number}: {search}" for number in (1, 2))
            return [
                {"title": title, "extract": extract, "varianttitles": _variants(title)}
                for title in titles
            ]
        return [
            _page(thing, thing.name(edition))
            | {
                "description": thing.description(edition),
                "terms": _terms(thing, query.get("wbptlanguage", edition)),
                "pageprops": {"wikibase_item": thing.item},
                "varianttitles": _variants(thing.name(edition)) if edition == "zh" else {},
            }
            for thing in self.things(search)
        ]


def _variants(title: str) -> dict[str, str]:
    return {"zh": title, "zh-tw": title, "zh-cn": in_script_of("zh-CN", title)}
