"""What the guide says on a topic, and what the model is told of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.chat import ShownSpot
from domain.place import Place
from domain.results import Facts, ToolResult, given
from tools.guide.excerpts import Topic
from tools.spots.listing_rows import QUOTE_RULE, listing_facts
from tools.spots.spot import MAX_ABOUT_FACT, Spot
from tools.spots.wikivoyage.pages import GuidePage, Listing, Paragraph


@dataclass(frozen=True)
class GuideAdvice(ToolResult):
    place: Place
    topic: Topic | None
    page: GuidePage
    paragraphs: tuple[Paragraph, ...]
    listings: tuple[Listing, ...] = ()
    """Each has a point, and a numbered card."""
    misses_query: bool = False
    missing_terms: tuple[str, ...] = ()
    recommended: tuple[Spot, ...] = ()
    """The operator's own, whose cards come before the listings'."""

    @property
    def venues(self) -> list[Spot | Listing]:
        return [*self.recommended, *self.listings]

    def facts(self) -> Facts:
        ours = (
            given(name=s.name, our_recommendation=s.description or True) for s in self.recommended
        )
        listed = (given(**listing_facts(v), about=v.about[:MAX_ABOUT_FACT]) for v in self.listings)
        cards, missing = [*ours, *listed], ", ".join(self.missing_terms)
        return given(
            wikivoyage_page=self.page.title,
            page_edited=str(self.page.edited or "undated"),
            excerpts=[f"{p.heading}: {p.text}" if p.heading else p.text for p in self.paragraphs],
            cards={f"#{number}": card for number, card in enumerate(cards, 1)},
            query=missing and f"NOT mentioned: {missing}. Say so if it matters.",
            rule=QUOTE_RULE,
        )

    def places(self) -> Sequence[Place]:
        return (self.place,)

    def shown(self) -> Sequence[ShownSpot]:
        return [ShownSpot(each.name, each.point) for each in self.venues]
