"""Each source's list of sights, and how the lists are merged."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from domain.language import Language
from domain.place import Point
from language.folding import fold
from language.han_scripts import in_script_of
from providers.wiki_page import Page
from providers.wikimedia import article_url, edition
from tools.spots.kinds import (
    ATTRACTION,
    KINDS,
    SKYSCRAPER,
    Kind,
    is_no_sight,
    is_skyscraper,
    kind_of_name,
    kind_of_sight,
)
from tools.spots.spot import Picture, Spot
from tools.spots.wikivoyage.pages import GuidePage, Listing

CLASSES = {name: kind for kind in KINDS for name in kind.classes}
# A date of demolition or a population. Rebuilt temples and famous quarters have them too.
DOUBTS = ("Property:P576", "Property:P1082")
_FAMOUS_SITELINKS = 30
# The larger this is, the more a place in two lists counts against the top of one.
_RANK_DAMPING = 10
# A guide lists sights by district rather than by fame, so its order counts for little.
_GUIDE_HANDICAP = 30
_MAX_GUIDE_SIGHTS = 150
_TALLEST_LINE_IMAGE = 1024
_SAME_SIGHT_KM = 0.06
_SAME_NAME_KM = 1


@dataclass(frozen=True, slots=True)
class Vote:
    """What one source says of a place. A source's votes come most famous first."""

    key: str
    """The Wikidata ID, if there is one."""
    spot: Spot | None
    """None for what is known not to be a sight."""
    is_doubtful: bool = False
    """It counts only if something else vouches for the place."""


def wikidata_votes(pages: list[Page], language: Language, usual: Kind = ATTRACTION) -> list[Vote]:
    votes = []
    for page in sorted(pages, key=lambda page: -page.pageprops.sitelinks):
        if not page.point:
            continue
        links = {link.title for link in page.links}
        kinds = {CLASSES.get(link) for link in links}
        spot = Spot(
            in_script_of(language, "".join(page.entityterms.label)),
            page.point,
            "Wikidata",
            kind=next((kind for kind in KINDS if kind in kinds), usual),
            description=in_script_of(language, "".join(page.entityterms.description)),
            picture=_picture(page, "https://commons.wikimedia.org"),
            wikidata_id=page.title,
        )
        is_offices = links & CLASSES.keys() == {SKYSCRAPER}
        is_minor = is_offices and page.pageprops.sitelinks < _FAMOUS_SITELINKS
        votes.append(Vote(page.title, spot, is_minor or not links.isdisjoint(DOUBTS)))
    return votes


def wikipedia_votes(pages: list[Page], language: Language) -> list[Vote]:
    votes = []
    for page in pages:
        key = page.pageprops.wikibase_item or page.title
        description = "".join(page.terms.description) or page.description
        kind = kind_of_sight("".join(page.terms.label) or page.title, description)
        if is_no_sight(description):
            votes.append(Vote(key, None))
        elif kind and page.point:
            spot = Spot(
                in_script_of(language, page.title_in(language).partition(" (")[0]),
                page.point,
                "Wikipedia",
                kind,
                in_script_of(language, page.description),
                article_url=article_url(page.title, language),
                picture=_picture(page, f"https://{edition(language)}.wikipedia.org"),
                wikidata_id=page.pageprops.wikibase_item,
            )
            votes.append(Vote(key, spot, is_skyscraper(description)))
    return votes


def by_fame(listings: list[Listing], city: GuidePage) -> list[Listing]:
    """Put first the venues that the city's own page speaks of, then those on Wikidata."""
    prose = " ".join(each.text for each in city.paragraphs)
    return sorted(
        listings,
        key=lambda each: (-prose.count(each.name), not each.wikidata_id, not each.has_details),
    )


def guide_votes(city: GuidePage, listings: list[Listing], language: Language) -> list[Vote]:
    sights = by_fame([each for each in listings if each.chapter == "see"], city)
    return [
        Vote(each.wikidata_id or each.name, _listed_spot(each, each.point, language))
        for each in sights
        if each.point
    ][:_MAX_GUIDE_SIGHTS]


def _listed_spot(listing: Listing, point: Point, language: Language) -> Spot:
    return Spot(
        listing.name_in(language),
        point,
        "Wikivoyage",
        kind_of_name(listing.name) or ATTRACTION,
        listing.about if language == "en" else "",
        article_url=listing.url,
        wikidata_id=listing.wikidata_id,
    )


def merge(
    rankings: Sequence[Sequence[Vote]], is_famous: Callable[[Point], bool]
) -> dict[str, Spot]:
    """Merge by reciprocal rank. The first source's wording wins; later ones fill its gaps."""
    excluded = {vote.key for votes in rankings for vote in votes if vote.spot is None}
    scores: defaultdict[str, float] = defaultdict(float)
    spots: dict[str, Spot] = {}
    vouched = set()
    for votes in rankings:
        earlier = dict(spots)
        sights = ((vote, vote.spot) for vote in votes if vote.spot and vote.key not in excluded)
        for rank, (vote, spot) in enumerate(sights):
            key = vote.key if spot.wikidata_id else _key_of(spot, earlier) or vote.key
            handicap = _GUIDE_HANDICAP if spot.source == "Wikivoyage" else 0
            scores[key] += 1 / (_RANK_DAMPING + handicap + rank)
            spots[key] = _fill_gaps(spots[key], spot) if key in spots else spot
            if not vote.is_doubtful or is_famous(spot.point):
                vouched.add(key)
    return {key: spots[key] for key in sorted(scores, key=lambda k: -scores[k]) if key in vouched}


def is_same_sight(one: Spot, other: Spot) -> bool:
    km = one.point.distance_km(other.point)
    return km <= _SAME_SIGHT_KM or (km <= _SAME_NAME_KM and fold(one.name) == fold(other.name))


def _key_of(spot: Spot, known: dict[str, Spot]) -> str | None:
    return next((key for key, other in known.items() if is_same_sight(spot, other)), None)


def _picture(page: Page, site: str) -> Picture | None:
    """Return the page's thumbnail, if it can be credited and LINE can show it."""
    if not page.thumbnail or not page.pageimage or page.thumbnail.height > _TALLEST_LINE_IMAGE:
        return None
    return Picture(page.thumbnail.source, f"{site}/wiki/File:{quote(page.pageimage)}")


def _fill_gaps(spot: Spot, other: Spot) -> Spot:
    # A guide's sentence would need its own credit.
    description = "" if other.source == "Wikivoyage" else other.description
    return replace(
        spot,
        kind=other.kind if spot.kind is ATTRACTION else spot.kind,
        description=spot.description or description,
        picture=spot.picture or other.picture,
    )
