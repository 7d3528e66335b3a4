"""How a Wikivoyage listing is quoted, on a card and to the model: always with its date."""

from domain.results import Facts, given
from language.han_scripts import in_script_of
from tools.spots.wikivoyage.pages import CREDIT, Listing
from views import flex
from views.flex import Component
from views.wording import Words

QUOTE_RULE = "Quoted; may be out of date. Give the date. Never say it is open now or on a holiday."


def listing_facts(listing: Listing) -> Facts:
    return given(
        name=listing.name,
        hours=listing.hours,
        price=listing.price,
        notes=listing.notes,
        dated=str(listing.edited or "undated"),
    )


def quoted_lines(listing: Listing, words: Words) -> list[str]:
    marked = (("🕒", listing.hours), ("🎫", listing.price), ("ℹ️", listing.notes))
    return [f"{mark} {in_script_of(words.language, text)}" for mark, text in marked if text]


def dated(listing: Listing, words: Words) -> str:
    return words.day(listing.edited, "yMMMd") if listing.edited else words("undated")


def listing_credit(listing: Listing, words: Words) -> Component | None:
    return flex.credit(f"{CREDIT} · {dated(listing, words)}", listing.url)
