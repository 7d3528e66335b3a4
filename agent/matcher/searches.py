"""Reads a search for places: what it looks for, and whether a list of them is the whole answer."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, get_args

from agent.matcher.dish_names import STYLE
from agent.matcher.names import PLACE, POINTERS
from agent.matcher.reading import Piece, Reading
from agent.matcher.search_words import query_in, query_meaning
from domain.categories import Category

_KINDS = (*get_args(Category), "any")
_LINKS = ("joiner", "grammar")
_BARE = frozenset({"spots", "eat", "drink", "verb", "cafe", "bar", PLACE})
_THAI = re.compile("[ก-๎]")
_HAN_OR_KANA = re.compile("[ぁ-ヿ一-鿿]")


@dataclass(frozen=True)
class Search:
    reading: Reading

    @cached_property
    def kinds(self) -> list[str]:
        """The categories named. "Any" is a service that no category holds."""
        named = [kind for kind in _KINDS if self.reading.has(kind)]
        implied = {"eat": "food", "outlet": "shopping"}
        return named or [kind for word, kind in implied.items() if self.reading.has(word)][:1]

    @cached_property
    def queries(self) -> list[str]:
        return sorted(filter(None, map(query_in, self.reading.meanings)))

    @property
    def category(self) -> str | None:
        return next(iter(self.kinds), None)

    def arguments(self) -> dict[str, Any]:
        """Return the arguments that the message sets, apart from the place."""
        reading, category = self.reading, self.category
        arguments: dict[str, Any] = {}
        if category:
            arguments["category"] = None if category == "any" else category
            arguments["query"] = next(iter(self.queries), None)
        if reading.has("indoor", "rain") and category in (None, "sights"):
            arguments["indoor"] = True
        if reading.has("kids") and category in (None, "sights") and not self.queries:
            arguments["query"] = "kids"
        if reading.has("open") and reading.has_only_days("now"):
            arguments["open_now"] = True
        return arguments

    @property
    def is_meant(self) -> bool:
        """Whether it looks for a place, unlike "I love sushi" and "we are at the hotel"."""
        reading = self.reading
        if len(self.kinds) > 1 or self._has_landmark():
            return False
        if reading.has("venue") or (reading.has("anything") and not self.kinds):
            is_near = reading.has("venue") and reading.has("here")
            is_clean = not reading.unknown and (is_near or not reading.has("talk"))
            return is_clean and bool(reading.places) and not self._names_before_kinds()
        return self._is_asked() or reading.has("follow", "topic", "not_spots")

    @property
    def is_only_a_thing(self) -> bool:
        """Whether it names a dish or the like, and no word says that a place for it is wanted."""
        return self.names_no_place and not self._is_asked()

    @property
    def names_no_place(self) -> bool:
        """Whether its words are all for things ("sushi", "coffee") and none for a place."""
        words = [piece for piece in self.reading.pieces if piece.means("spots")]
        things = ("eat", "drink", *map(query_meaning, self.queries))
        return all(word.means(*things) for word in words)

    @property
    def may_name_a_style(self) -> bool:
        """Whether a place's name may be the cooking, as in "a Sichuan restaurant near me"."""
        names = [piece for piece in self.reading.pieces if not piece.means("spots")]
        return any(p.means(STYLE) and (p.kind == "country" or not p.means(PLACE)) for p in names)

    @property
    def is_plain(self) -> bool:
        """Whether it asks only to be shown such places, and not what they are like or cost."""
        reading = self.reading
        is_near = reading.locations == ["here"]
        if len(self.kinds) > 1 or len(self.queries) > 1 or self._has_landmark():
            return False
        if self.queries and self._may_be_one_name():
            return False
        if reading.has("diet", "kids", "compare", "either") or self._has_two_wishes():
            return False
        if reading.has("venue") and (self.category == "sights" or not is_near):
            return False
        # "What's nearby?" may be after sights, food or what is on.
        if reading.has("vague", "anything") and not reading.has("eat", *_KINDS):
            return False
        # "What to eat in Osaka" asks for its dishes, and "thanks for the cafes" for nothing.
        is_about_dishes = self.names_no_place and not self.queries and not self._is_sought()
        if (is_about_dishes or reading.has("nuance", "thanks", "listing")) and not is_near:
            return False
        is_open = any(p.means("nuance") and not p.means("eat", "food") for p in reading.pieces)
        if is_open or self._asks_what_it_has():
            return False
        # Any other question word is "how", "how much" or the like, except in "where is the".
        after = {each.position + 1 for each in reading.pieces if each.means("where", "what")}
        return all(p.meanings != {"asks"} or p.position in after for p in reading.pieces)

    @property
    def is_request(self) -> bool:
        """Whether a sentence asks for places. "Is the ramen nearby good?" does not."""
        reading = self.reading
        is_told = any({"filler", "asks"} <= piece.meanings for piece in reading.pieces)
        if self.category != "sights" and any(p.kind == "country" for p in reading.places):
            return False
        # "What is sushi in Kyoto?" asks for no list, but "what is the nearest cafe?" does.
        is_near = any(
            place.means("here") and not place.means("premises") for place in reading.places
        )
        is_which = reading.has("what") and is_near
        return is_told or is_which or reading.has("seek", "where", "have", "need", "listing")

    @property
    def may_mean_these_premises(self) -> bool:
        return all(place.means("premises") for place in self.reading.places)

    def _asks_what_it_has(self) -> bool:
        """Whether it ends by asking what is on offer there: 附近的電影院有什麼."""
        pieces = self.reading.pieces
        last = max(piece.position for piece in pieces if piece.means("spots"))
        after = {meaning for piece in pieces[last + 1 :] for meaning in piece.meanings}
        return {"have", "what"} <= after or (last > 0 and pieces[last].means("anything"))

    def _is_sought(self) -> bool:
        return self.reading.has("seek", "where") or self.reading.meanings <= _BARE

    def _is_asked(self) -> bool:
        reading = self.reading
        is_placed = bool(reading.places) and not reading.unknown
        return is_placed or reading.has("seek", "where", "here")

    def _may_be_one_name(self) -> bool:
        """Whether a place and a kind may be a style or a firm: 札幌ラーメン, банк Москвы."""
        for pair in pairwise(self.reading.pieces):
            if any(p.means(PLACE) for p in pair) and any(p.means("spots") for p in pair):
                is_keywords = pair[0].end < pair[1].start and _HAN_OR_KANA.match(pair[0].text)
                if not is_keywords and not any(p.means("anything") for p in pair):
                    return True
        return False

    def _has_two_wishes(self) -> bool:
        pieces = self.reading.pieces
        return any(piece.means("and") for piece in pieces[1:]) or (
            self.reading.has("eat") and self.category not in ("food", "cafe")
        )

    def _names_before_kinds(self) -> list[tuple[Piece, Piece]]:
        return [
            (name, kind)
            for name, kind in pairwise(self.reading.pieces)
            if name.means(PLACE) and kind.means("spots") and not kind.means(*POINTERS)
        ]

    def _has_landmark(self) -> bool:
        """Whether a kind of place says where to look: "at the cafe", 駅の近く, ใกล้ๆโรงแรม."""
        solid = [piece for piece in self.reading.pieces if not piece.means(*_LINKS)]
        for first, second in pairwise(solid):
            between = self.reading.written[first.end : second.start]
            if first.means("located") and second.means("spots"):
                return True
            if first.means("here") and second.means("venue") and _THAI.match(second.text):
                return True
            if first.means("spots") and second.means("here") and _HAN_OR_KANA.match(first.text):
                is_owner = between in ("の", "的")
                if is_owner or (not between and (first.means("venue") or second.means("anything"))):
                    return True
        return False
