"""The guide's card: a few quoted paragraphs, then a card for each listing."""

from itertools import groupby

from domain.dialogue import ToolCall
from language.han_scripts import in_script_of
from tools.guide.excerpts import Topic
from tools.guide.results import GuideAdvice
from tools.spots.listing_rows import listing_credit, quoted_lines
from tools.spots.spot import Spot
from tools.spots.wikivoyage.pages import CREDIT, Listing
from tools.spots.wording import directions_tap
from views import actions, flex
from views.flex import Component
from views.text import clip
from views.view import View, present
from views.wording import Words, translatable

_TITLES: dict[Topic | None, str] = {
    None: translatable("📖 Travel guide"),
    "airport": translatable("✈️ Airport access"),
    "get_in": translatable("🚄 Getting there"),
    "get_around": translatable("🚇 Getting around"),
    "eat": translatable("🍽️ What to eat"),
    "see": translatable("📷 What to see"),
    "buy": translatable("🛍️ What to buy"),
    "safety": translatable("🛡️ Staying safe"),
}
# The cards of a carousel are all as tall as the tallest.
_PARAGRAPHS_BESIDE_LISTINGS = 3


@present.register
def _advice(advice: GuideAdvice, words: Words) -> View:
    page = advice.page
    name, title = in_script_of(words.language, page.title), words(_TITLES[advice.topic])
    edited = (
        words("page edited {date}", date=words.day(page.edited, "yMMMd")) if page.edited else ""
    )
    paragraphs = advice.paragraphs[: _PARAGRAPHS_BESIDE_LISTINGS if advice.venues else None]
    rows = []
    for heading, group in groupby(paragraphs, lambda each: each.heading):
        rows.append(flex.text(in_script_of(words.language, heading), weight="bold", margin="lg"))
        rows += [flex.text(in_script_of(words.language, p.text), "xs", margin="md") for p in group]
    card = flex.bubble(
        *rows,
        flex.credit(" · ".join(filter(None, (CREDIT, edited))), page.url),
        header=flex.banner(title, name),
        buttons=[flex.button(actions.link(words("Read more"), page.url))],
    )
    if advice.venues:
        venues = (_venue(n, each, words) for n, each in enumerate(advice.venues, 1))
        card = flex.carousel([card, *venues] if paragraphs else venues)
    summary = words(
        "Here is what Wikivoyage says about {place}. Times and prices may have changed.", place=name
    )
    buttons = [
        actions.tap(
            words(label),
            ToolCall.of("get_travel_guide", location=advice.place.reference, topic=topic),
        )
        for topic, label in _TITLES.items()
        if topic not in (None, advice.topic)
    ]
    missing = words("🔎 The guide does not mention that, so this is its general advice.")
    return View(f"{title}\n{summary}", card, buttons, missing if advice.misses_query else "")


def _venue(number: int, venue: Spot | Listing, words: Words) -> Component:
    if isinstance(venue, Spot):
        spot, site = venue, actions.link(words("Read more"), venue.article_url)
        rows = [
            flex.text(words("⭐ Our recommendation"), "xs", flex.AMBER, weight="bold"),
            flex.text(venue.description, "xs"),
        ]
    else:
        assert venue.point
        spot = Spot(venue.name_in(words.language), venue.point)
        site = actions.link(words("Official site"), venue.website)
        rows = [
            flex.text(in_script_of(words.language, venue.about), "xs"),
            flex.text(venue.address, "xs", flex.MUTED),
            flex.separator(margin="md"),
            *(flex.text(line, "xs", margin="md") for line in quoted_lines(venue, words)),
            listing_credit(venue, words),
        ]
    return flex.bubble(
        flex.text(f"{number}. {clip(spot.name, 60)}", "md", weight="bold"),
        *rows,
        buttons=[flex.button(directions_tap(spot, words), "primary"), flex.button(site)],
    )
