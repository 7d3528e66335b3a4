"""Picks the few paragraphs of a page that answer a topic, within what the model can be sent."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from language.folding import fold
from tools.spots.wikivoyage.pages import Chapter, GuidePage, Paragraph
from tools.spots.wikivoyage.reading import sentences
from views.text import clip

Topic = Literal["venue", "airport", "get_in", "get_around", "eat", "see", "buy", "safety"]

# In bytes, which track tokens in every script.
MAX_BYTES = 1800
_PARAGRAPH_BYTES = 480
_MOST_CUES = 4
_WAYS = (
    r"train|rail|\bline\b|subway|metro|\bbus|shuttle|taxi|express|\bmin|[$€£¥฿₩₽] ?\d"
    r"|电车|铁|捷运|巴士|公车|バス|タクシー|出租车|计程车|\d ?[分円元]|поезд|автобус|такси|метро"
)
_FARES = (
    r"\bpass|card\b|ticket|fare|best way|[$€£¥฿₩₽] ?\d"
    r"|票|卡|一日|カード|運賃|\d ?[円元]|билет|проездн|карт"
)
_CUES = {"airport": re.compile(fold(_WAYS)), "get_around": re.compile(fold(_FARES))}
# Subheadings that few visitors need.
_SIDE_ISSUE = re.compile(r"other|private|general aviation|parking|by car|bicycle|其他|その他")


def chapters_of(topic: Topic | None) -> tuple[Chapter, ...]:
    if topic is None or topic == "venue":
        return ("intro",)
    return ("see", "do") if topic == "see" else (topic,)


def excerpts(
    page: GuidePage, topic: Topic | None, query: str, budget: int = MAX_BYTES
) -> list[Paragraph]:
    """Return the best paragraphs, shortened and in the page's order."""
    terms = query_terms(query)
    pool = [each for each in page.paragraphs if each.chapter in chapters_of(topic)]
    if topic is None and terms:
        pool = [each for each in page.paragraphs if mentions(each.text, terms)] or pool
    cues = _CUES.get(topic or "")

    def worth(index: int) -> float:
        each = pool[index]
        is_opening = index == 0 or pool[index - 1].heading != each.heading
        found = set(cues.findall(fold(each.text))) if cues else ()
        return (
            10 * mentions(f"{each.heading} {each.text}", terms)
            + min(len(found), _MOST_CUES)
            + (is_opening if cues else 0)
            - 5 * bool(_SIDE_ISSUE.search(fold(each.heading)))
            - 2 * index / len(pool)
        )

    # A list of dishes says more in many short items than in a few long ones.
    longest = _PARAGRAPH_BYTES // 2 if topic == "eat" else _PARAGRAPH_BYTES
    chosen = {}
    for index in sorted(range(len(pool)), key=worth, reverse=True):
        text = _shorten(pool[index].text, terms, longest)
        if (budget := budget - len(text.encode())) < 0:
            break
        chosen[index] = replace(pool[index], text=text)
    return [chosen[index] for index in sorted(chosen)]


def query_terms(query: str) -> list[str]:
    return [word for word in re.findall(r"[^\s,、;|]+", fold(query)) if len(word.encode()) > 2]


def mentions(text: str, terms: Sequence[str]) -> int:
    """Count the terms that are in the text."""
    folded = fold(text) if terms else ""
    return sum(term in folded for term in terms)


def _shorten(text: str, terms: Sequence[str], longest: int) -> str:
    """Keep a run of whole sentences, from the one that best fits the query. "…" marks a cut."""
    if len(text.encode()) <= longest:
        return text
    parts = sentences(text)
    first = max(range(len(parts)), key=lambda index: mentions(parts[index], terms))
    last = first + 1
    while last < len(parts) and len(" ".join(parts[first : last + 1]).encode()) <= longest:
        last += 1
    kept = " ".join(parts[first:last])
    kept = clip(kept, len(kept.encode()[:_PARAGRAPH_BYTES].decode(errors="ignore")))
    return f"{'… ' if first else ''}{kept}{' …' if last < len(parts) else ''}"
