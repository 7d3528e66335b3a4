"""Kinds of sight, and which kind an English name or description speaks of."""

import re
from dataclasses import dataclass
from functools import lru_cache

from language.folding import fold


@dataclass(frozen=True, eq=False)
class Kind:
    name: str
    is_indoor: bool | None
    visit_minutes: int
    words: str
    """A pattern for the English nouns that name it."""
    classes: tuple[str, ...] = ()
    """Its Wikidata classes. A search matches these exactly, and not their subclasses."""
    suits_children: bool = False
    visit_hours: range = range(9, 17)
    """When such places are mostly open. Good for planning; never shown as opening hours."""


SKYSCRAPER = "Q11303"

# Where two fit, the first wins: an open-air museum is no museum, and a theme park no park.
KINDS = (
    Kind("open_air_museum", False, 90, "open.air .*museum|sculpture park", ("Q756102",)),
    Kind("aquarium", True, 120, "aquarium|oceanarium", ("Q2281788",), True),
    Kind("zoo", False, 150, "zoo|zoological (?:garden|park)|safari", ("Q43501",), True),
    Kind(
        "theme_park",
        False,
        240,
        "(?:theme|amusement|water) park",
        ("Q2416723", "Q194195"),
        suits_children=True,
    ),
    Kind(
        "science_museum",
        True,
        120,
        "(?:science|children's|railway|toy|natural history) (?:museum|cent(?:re|er))|planetarium",
        ("Q588140", "Q148319", "Q1970365", "Q18704634", "Q842478"),
        suits_children=True,
    ),
    Kind(
        "castle", False, 90, "castle|palace|fort|fortress|citadel", ("Q23413", "Q92026", "Q16560")
    ),
    Kind(
        "temple",
        False,
        60,
        "temple|shrine|wat|pagoda|monastery",
        ("Q44539", "Q5393308", "Q845945", "Q427287", "Q2680845"),
    ),
    Kind(
        "museum",
        True,
        90,
        "museum|gallery|memorial hall",
        ("Q33506", "Q207694", "Q17431399", "Q16735822", "Q3329412"),
    ),
    Kind(
        "church", True, 45, "cathedral|church|abbey|basilica|mosque", ("Q2977", "Q163687", "Q32815")
    ),
    Kind(
        "tower",
        True,
        60,
        "tower|skyscraper|observation deck",
        ("Q1440300", "Q11166728", SKYSCRAPER),
        visit_hours=range(10, 21),
    ),
    Kind("night_market", False, 90, "night (?:market|bazaar)", visit_hours=range(17, 23)),
    Kind("market", None, 60, "market|bazaar", ("Q330284",)),
    Kind("mall", True, 90, "shopping (?:mall|cent(?:re|er)|arcade)", visit_hours=range(11, 21)),
    Kind(
        "street",
        False,
        60,
        "old (?:street|town)|square|chinatown"
        "|(?:shopping|entertainment|historic|geisha|pedestrian) (?:street|district|area|quarter)",
        ("Q174782", "Q21000333", "Q15243209"),
        visit_hours=range(10, 22),
    ),
    Kind("hot_spring", None, 90, "hot spring|onsen", ("Q655311",), visit_hours=range(10, 21)),
    Kind("park", False, 60, "park|garden", ("Q22698", "Q22746", "Q1107656", "Q167346", "Q15835")),
    Kind("beach", False, 90, "beach", ("Q40080",)),
    Kind("waterfall", False, 60, "waterfall", ("Q34038",)),
    Kind(
        "nature",
        False,
        90,
        "lake|gorge|mountain|grove|scenic area|viewpoint",
        ("Q46169",),
    ),
    Kind("monument", False, 30, "monument|memorial|statue|gate|mausoleum|ruin", ("Q4989906",)),
    Kind("bridge", False, 20, "bridge|footbridge", ("Q12280", "Q12570", "Q158438")),
    Kind("fountain", False, 20, "fountain", ("Q483453",)),
    Kind("attraction", None, 60, "attraction|landmark|tourist destination", ("Q570116",)),
)
ATTRACTION = KINDS[-1]
KINDS_BY_NAME = {kind.name: kind for kind in KINDS}

# A description's subject is what comes before its first preposition or conjunction.
_AFTER_SUBJECT = re.compile(r"\b(?:in|of|at|near|on|from|for|by|to|located|that|which|and)\b|[(;]")
_VAGUE = re.compile(r"(?:building|(?:architectural )?structure|complex|place)?")
_NO_SIGHT = re.compile(
    r"\b(?:station|airport|university|college|school|company|operator|chain|organi[sz]ation|hotel"
    r"|hospital|headquarters|office|residential|stadium|city|town|village|ward|municipality"
    r"|battle|siege|incident|attack|fire|disaster|festival|event|sect|defunct|demolished|destroyed"
    r"|closed|proposed|planned|(?:science|industrial|business|technology|baseball|car) park"
    r"|(?:stock|financial) market|former (?:\w+ )?(?:park|zoo|museum|aquarium|market|tower))\b"
    r"(?<!old town)(?! (?:museum|park|gate)\b)"
)
_CHILDREN = re.compile(
    r"\b(?:kids?|child(?:ren)?|family|families|toddlers?)\b|亲子|小孩|带娃|儿童|子供|子ども|子连|เด็ก|\bдет[еиьс]|ребен"
)
_QUARTER = re.compile(r"(?:neighbou?rhood|quarter|(?<!administrative )district)$")
_OFFICIAL_DISTRICT = re.compile(r"\b(?:district|ward|ku|gu|qu|borough|county)\b|区$")
# Folded endings of Chinese and Japanese names, which have no English noun in them.
_ENDINGS = {
    "aquarium": "水族馆",
    "zoo": "动物园",
    "science_museum": "科学馆",
    "museum": "博物馆|美术馆",
    "temple": "寺|庙|神社|大社|神宫|稻荷",
    "night_market": "夜市",
    "street": "老街",
    "park": "公园|庭园",
}
# How the other languages ask for a kind, besides the endings above.
_ASKED_AS = {
    "aquarium": "海洋馆|อควาเรียม|พิพิธภัณฑ์สัตว์น้ำ|океанариумы?|аквариумы?",
    "zoo": "สวนสัตว์|зоопарки?",
    "theme_park": "游乐园|主题乐园|遊園地|テーマパーク|สวนสนุก|парки? развлечений",
    "castle": "城堡|お?城|ปราสาท|วัง|зам(?:ок|ки)|двор(?:ец|цы)",
    "temple": "寺庙|寺院|お寺|วัด|ศาลเจ้า|храмы?",
    "museum": "พิพิธภัณฑ์|музе[йи]",
    "night_market": "ตลาดกลางคืน|ตลาดนัดกลางคืน",
    "market": "市场|ตลาด|рын(?:ок|ки)",
    "hot_spring": "温泉|น้ำพุร้อน|онсэны?",
    "park": "สวนสาธารณะ|парки?",
    "beach": "海滩|沙滩|ビーチ|ชายหาด|пляжи?",
    "waterfall": "瀑布|滝|น้ำตก|водопады?",
}
_NARROWER = {"museum": "science_museum", "market": "night_market"}


def _subject(description: str) -> str:
    return _AFTER_SUBJECT.split(fold(description), maxsplit=1)[0].strip()


def kind_named(text: str) -> Kind | None:
    """Return the kind that English text names. The last noun wins: a palace museum is a museum."""
    folded = fold(text)
    found = ((re.search(rf"\b(?:{kind.words})e?s?\b", folded), kind) for kind in KINDS)
    ends = {kind: match.end() for match, kind in found if match}
    return max(ends, key=ends.__getitem__, default=None)


def kind_of_name(name: str) -> Kind | None:
    """Return the kind of a name as a user writes it: "Osaka Castle", 清水寺."""
    folded = fold(name)
    ends = (
        k for k in KINDS if k.name in _ENDINGS and re.search(f"(?:{_ENDINGS[k.name]})$", folded)
    )
    return kind_named(name) or next(ends, None)


def is_no_sight(description: str) -> bool:
    return bool(_NO_SIGHT.search(_subject(description)))


def kind_of_sight(name: str, description: str) -> Kind | None:
    """Return the kind that a description states. A district named after a park has none."""
    subject = _subject(description)
    if _VAGUE.fullmatch(subject):
        subject = _subject(name)
    if is_no_sight(subject):
        return None
    # Gion is "a district of Kyoto" too, but an administrative one says so in its name.
    is_quarter = _QUARTER.search(subject) and not _OFFICIAL_DISTRICT.search(fold(name))
    return KINDS_BY_NAME["street"] if is_quarter else kind_named(subject)


def is_skyscraper(description: str) -> bool:
    """Whether it is only a tall building, as far as the description says."""
    return "skyscraper" in _subject(description) and "observation" not in fold(description)


def is_about_children(text: str) -> bool:
    return bool(_CHILDREN.search(fold(text)))


@lru_cache(256)
def kinds_asked_for(query: str) -> tuple[Kind, ...]:
    """Return the kinds that "temples" or "kids" asks for. A name like "Osaka Castle" has none."""
    folded = fold(query)
    if is_about_children(query):
        return tuple(kind for kind in KINDS if kind.suits_children)
    asked = {kind.name for kind in KINDS if re.fullmatch(f"(?:{kind.words})e?s?", folded)}
    for table in (_ENDINGS, _ASKED_AS):
        asked |= {name for name, words in table.items() if re.fullmatch(fold(words), folded)}
    asked |= {narrow for wide, narrow in _NARROWER.items() if wide in asked}
    return tuple(kind for kind in KINDS if kind.name in asked)
