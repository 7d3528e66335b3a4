"""Takes a message apart into places, days, known words and unknown ones. Nothing is dropped."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import takewhile
from pathlib import Path

from agent.matcher.mentions import MentionReader
from agent.matcher.names import PLACE, POINTERS, Names
from agent.matcher.search_words import search_words
from language.day_words import day_lexicon
from language.lexicon import Lexicon, Word, best_reading, left_over, read_vocabulary
from places.gazetteer import Gazetteer

VOCABULARY = Path(__file__).with_name("vocabulary")
DAY = "day"
ABOUTS = (
    *("air", "clothes", "sun", "snow", "rain", "wind", "temperature"),
    *("fog", "thunder", "humidity", "uv", "frost", "other"),
)
SUN_EVENTS = frozenset({"sunrise", "sunset"})
UNKNOWN = frozenset({"unknown", "everyday"})
ZONES = {
    "utc": "UTC",
    "us_eastern": "New York",
    "us_central": "Chicago",
    "us_mountain": "Denver",
    "us_pacific": "Los Angeles",
}
"""What the time tool takes for each named time zone."""
_WILL = re.compile(r"\bwill\b|\bgoing to\b", re.IGNORECASE)


@dataclass(frozen=True)
class Piece:
    """A word or phrase of the message. A place's text is its name as a tool takes it."""

    text: str
    meanings: frozenset[str]
    position: int
    """The index among the pieces."""
    start: int
    end: int
    kind: str = ""
    """For a listed place: city, region, country, landmark or airport."""
    country_code: str = ""

    def means(self, *meanings: str) -> bool:
        return not self.meanings.isdisjoint(meanings)


@dataclass(frozen=True)
class Reading:
    written: str
    pieces: tuple[Piece, ...]
    """Every letter and digit of the message is in exactly one piece."""
    has_search_words: bool = False

    @cached_property
    def meanings(self) -> frozenset[str]:
        """The meanings of all the words except days."""
        return frozenset().union(*(each.meanings for each in self.pieces if not each.means(DAY)))

    @cached_property
    def places(self) -> tuple[Piece, ...]:
        """The places in order, including "here", "there" and "home"."""
        return tuple(piece for piece in self.pieces if piece.means(PLACE, *POINTERS))

    @cached_property
    def days(self) -> tuple[Piece, ...]:
        return tuple(piece for piece in self.pieces if piece.means(DAY))

    @cached_property
    def unknown(self) -> tuple[Piece, ...]:
        return tuple(piece for piece in self.pieces if piece.means(*UNKNOWN))

    def has(self, *meanings: str) -> bool:
        return not self.meanings.isdisjoint(meanings)

    def has_day(self, *meanings: str) -> bool:
        return any(day.means(*meanings) for day in self.days)

    def has_only_days(self, *meanings: str) -> bool:
        """Whether every day word, if there are any, means nothing but these."""
        return all(day.meanings <= {DAY, *meanings} for day in self.days)

    @property
    def is_question(self) -> bool:
        is_inverted = self.written[:3].casefold() == "is "
        return self.has("asks") or is_inverted or "?" in self.written

    @property
    def is_future(self) -> bool:
        return self.has("ahead") or bool(_WILL.search(self.written))

    @property
    def abouts(self) -> list[str]:
        """What a weather question asks about. Clothes cover the temperature too."""
        covered = "temperature" if self.has("clothes") else ""
        return [about for about in ABOUTS if self.has(about) and about != covered]

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(piece.text for piece in self.places if piece.means(PLACE)))

    @property
    def locations(self) -> list[str]:
        """The places asked about. "Outside in Tokyo" is one, and "here and in Tokyo" two."""
        if self.has("and", "either", "home") and not {"spots", "weather"} <= self.meanings:
            return list(dict.fromkeys(place.text for place in self.places))
        return self.names or [place.text for place in self.places[:1]]

    def without_days(self) -> "Reading":
        """Return this reading with its day words unknown, for when they name no one day."""
        unknown = frozenset({"unknown", "elsewhen"})
        pieces = (replace(p, meanings=unknown) if p.means(DAY) else p for p in self.pieces)
        return Reading(self.written, tuple(pieces))


@cache
def request_lexicon() -> Lexicon:
    return Lexicon(read_vocabulary(VOCABULARY / "requests.toml"))


def tidy(text: str) -> str:
    """Normalise width and spacing, and remove invisible characters."""
    plain = unicodedata.normalize("NFKC", text).replace("’", "'")
    plain = plain.replace("เเ", "แ")  # Two of one Thai vowel are often typed for its double.
    return " ".join("".join(c for c in plain if unicodedata.category(c) != "Cf").split())


def retyped(text: str) -> str:
    """Put back the Thai vowel ำ, which `tidy` splits in two."""
    return text.replace("\u0e4d\u0e32", "\u0e33")


def read_request(
    written: str,
    folded: str,
    gazetteer: Gazetteer,
    expects_place: bool = False,
    *,
    may_be_search: bool = True,
) -> Reading:
    """Read a tidied message. With `expects_place`, it answers the question "which place?"."""
    requests, days = request_lexicon().find(folded), day_lexicon().find(folded)
    searching = search_words(folded, requests) if may_be_search else []
    requests = [*searching, *requests]
    leads = [word.end for word in requests if word.meaning == "located"]
    located = frozenset(end + step for end in leads for step in (0, 1))
    if any(word.meaning.startswith("everyday") for word in requests):
        gaps = left_over(folded, best_reading([*requests, *days]))
        requests = _without_everyday_names(requests, located, gaps)
    # Rare letters, such as ß, fold into two, and then positions differ.
    names = Names(gazetteer, written if len(written) == len(folded) else folded, folded)
    finder = MentionReader(names, located, expects_place)
    # Of words with the same span, the first wins: "Sun" is a day before it is a town.
    clear_days = [word for word in days if word.meaning not in ("joiner", "bare_number")]
    known = [*clear_days, *requests, *days]
    words = finder.resolve(best_reading([*known, *finder.mentions(known)]))
    words = sorted([*words, *(gap._replace(meaning="unknown") for gap in left_over(folded, words))])

    day_words = {word for word in days if word.meaning != "joiner"}
    pieces = []
    for position, word in enumerate(words):
        meanings = frozenset(word.meaning.split()) | ({DAY} if word in day_words else set())
        pointer = next((each for each in POINTERS if each in meanings), "")
        text = pointer or next((ZONES[each] for each in meanings & ZONES.keys()), names.of(word))
        piece = Piece(retyped(text), meanings, position, word.start, word.end)
        if entry := names.best_known(word):
            piece = replace(piece, kind=entry.kind, country_code=entry.country_code)
        pieces.append(piece)
    return Reading(names.written, tuple(_without_strays(_with_range(pieces))), bool(searching))


def _without_everyday_names(
    words: list[Word], located: frozenset[int], gaps: list[Word]
) -> list[Word]:
    """Let words such as Split and น่าน be places after "in", or beside a bare keyword."""
    said = {meaning for word in best_reading(words) for meaning in word.meaning.split()}
    is_sentence = not said.isdisjoint(("talk", "grammar", "praise", "sky", "temperature"))
    is_keyword = not gaps and not is_sentence and not said.isdisjoint(("weather", "spots"))
    return [
        word
        for word in words
        if not word.meaning.startswith("everyday") or not (is_keyword or word.start in located)
    ]


def _with_range(pieces: list[Piece]) -> list[Piece]:
    """Read "between 2 and 5pm" and 兩點到五點之間 as one range of days or hours."""
    between = next((piece for piece in pieces if piece.means("between")), None)
    if not between:
        return pieces
    solid = [piece for piece in pieces if not piece.means("joiner")]
    at = solid.index(between)
    for side in (solid[at + 1 :], solid[:at][::-1]):
        run = list(takewhile(lambda piece: piece.means(DAY, "and"), side))
        links = [piece for piece in run[1:-1] if piece.means("and", "to")]
        if len(links) == 1:
            ranged = list(pieces)
            ranged[between.position] = replace(between, meanings=frozenset({"joiner"}))
            ranged[links[0].position] = replace(links[0], text="-", meanings=frozenset({DAY, "to"}))
            return ranged
    return pieces


def _without_strays(pieces: Sequence[Piece]) -> Iterator[Piece]:
    """Take a number or a "to" out of the day phrase, unless it stands inside a range."""
    at = {piece.position: piece for piece in pieces if piece.means(DAY)}
    for piece in pieces:
        before, after = (at.get(piece.position + step) for step in (-1, 1))
        meaning = ""
        if piece.means("to") and not (before and after):
            # "Until Friday" is no Friday, and "time to Tokyo" is not Tokyo's time.
            meaning = "unknown" if after else "talk"
            meaning = meaning if piece.text[0].isalpha() else "filler"
        elif piece.means("bare_number") and not any(p and p.means("to") for p in (before, after)):
            meaning = "unknown"
        yield replace(piece, meanings=frozenset({meaning})) if meaning else piece
