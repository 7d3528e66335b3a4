"""Takes a message apart into places, a day, known words and whatever is left."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import get_args

from agent.matcher.mentions import PLACE, POINTERS, MentionReader
from domain.categories import Category
from domain.dialogue import ToolCall
from language.day_words import day_lexicon
from language.lexicon import Lexicon, Word, best_reading, left_over, read_vocabulary
from places.gazetteer import Gazetteer

VOCABULARY = Path(__file__).with_name("vocabulary")
COMMAND = "command "


@dataclass(frozen=True)
class Piece:
    text: str
    meanings: frozenset[str]
    position: int
    """The index among the words, to tell which place a time belongs to."""


@dataclass(frozen=True)
class Reading:
    meanings: frozenset[str]
    """The meanings of all the words except days."""
    places: tuple[Piece, ...]
    """The places in order, including "here", "there" and "home"."""
    days: tuple[Piece, ...]
    has_unknown: bool

    def has(self, *meanings: str) -> bool:
        return not self.meanings.isdisjoint(meanings)

    def has_day(self, *meanings: str) -> bool:
        return any(not day.meanings.isdisjoint(meanings) for day in self.days)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(p.text for p in self.places if p.text not in POINTERS))

    @property
    def locations(self) -> list[str]:
        """The place names or, if there are none, the first "here", "there" or "home"."""
        return self.names or [place.text for place in self.places[:1]]

    @property
    def is_keywords(self) -> bool:
        return not self.has_unknown and not self.has("talk")


@cache
def request_lexicon() -> Lexicon:
    return Lexicon(read_vocabulary(VOCABULARY / "requests.toml"))


@cache
def _command_lexicon() -> Lexicon:
    commands = read_vocabulary(VOCABULARY / "commands.toml")
    polite = [pair for pair in read_vocabulary(VOCABULARY / "requests.toml") if pair[1] == "filler"]
    return Lexicon([*polite, *((phrase, COMMAND + meaning) for phrase, meaning in commands)])


def tidy(text: str) -> str:
    """Normalise width and spacing, and remove invisible characters."""
    plain = unicodedata.normalize("NFKC", text).replace("’", "'")
    plain = plain.replace("เเ", "แ")  # Two of one Thai vowel are often typed for its double.
    return " ".join("".join(c for c in plain if unicodedata.category(c) != "Cf").split())


def read_command(folded: str) -> ToolCall | None:
    """Return the tool call, if the message is a command and nothing else."""
    reading = best_reading(_command_lexicon().find(folded))
    commands = {word.meaning for word in reading if word.meaning.startswith(COMMAND)}
    if len(commands) != 1 or left_over(folded, reading):
        return None
    name, _, action = commands.pop().removeprefix(COMMAND).partition(" ")
    return ToolCall.of(name, action=action or None)


def read_request(written: str, folded: str, gazetteer: Gazetteer) -> Reading:
    requests, days = request_lexicon().find(folded), day_lexicon().find(folded)
    leads = [word.end for word in requests if word.meaning == "located"]
    located = frozenset(end + step for end in leads for step in (0, 1))
    requests = _without_everyday_names(
        requests, located, left_over(folded, best_reading([*requests, *days]))
    )
    # Rare letters, such as ß, fold into two, and then positions differ.
    aligned = written if len(written) == len(folded) else folded
    finder = MentionReader(gazetteer, aligned, folded, located)
    # Of words with the same span, the first wins: "Sun" is a day before it is a town.
    clear_days = [word for word in days if word.meaning not in ("joiner", "bare_number")]
    words = finder.resolve(best_reading([*clear_days, *requests, *days, *finder.mentions()]))

    day_words = {word for word in days if word.meaning != "joiner"}
    places, dated = [], []
    meanings: set[str] = set()
    for position, word in enumerate(words):
        text = word.meaning if word.meaning in POINTERS else finder.name(word)
        text = text.replace("\u0e4d\u0e32", "\u0e33")  # NFKC splits the Thai vowel ำ in two.
        piece = Piece(text, frozenset(word.meaning.split()), position)
        if word in day_words:
            dated.append(piece)
        else:
            meanings |= piece.meanings
        if PLACE in piece.meanings or word.meaning in POINTERS:
            places.append(piece)
    day_pieces, has_stray = _day_pieces(dated)
    has_unknown = bool(has_stray or meanings & {"unknown", "everyday"} or left_over(folded, words))
    return Reading(frozenset(meanings), tuple(places), day_pieces, has_unknown)


def _without_everyday_names(
    words: list[Word], located: frozenset[int], gaps: list[Word]
) -> list[Word]:
    """Let words such as Split and น่าน be places after "in", or beside a bare keyword."""
    said = {meaning for word in best_reading(words) for meaning in word.meaning.split()}
    is_keyword = not gaps and "talk" not in said and not said.isdisjoint(("weather", "spots"))
    return [w for w in words if w.meaning != "everyday" or not (is_keyword or w.start in located)]


def _day_pieces(pieces: Sequence[Piece]) -> tuple[tuple[Piece, ...], bool]:
    """Return the pieces of the day phrase, and whether a number or a "to" is left over."""
    at = {piece.position: piece for piece in pieces}
    kept, has_stray = [], False
    for piece in pieces:
        beside = [at.get(piece.position + step) for step in (-1, 1)]
        if "to" in piece.meanings and not all(beside):
            has_stray |= piece.text.isalpha() and bool(beside[1])  # "Until Friday" is no Friday.
        elif "bare_number" in piece.meanings and not any(b and "to" in b.meanings for b in beside):
            has_stray = True
        else:
            kept.append(piece)
    return tuple(kept), has_stray


_SUBJECTS = frozenset({"weather", "sky", "time", "spots", "alerts", "emergency"})


def is_plain(reading: Reading) -> bool:
    """Return whether the message is only keywords for one subject, in at most one place."""
    return (
        reading.is_keywords
        and len(reading.locations) <= 1
        and len(reading.meanings & _SUBJECTS) <= 1
        and len(reading.meanings.intersection(get_args(Category))) <= 1
        and not reading.has("elsewhen", "not_weather", "not_clock", "symptom", "1", "2", "3")
    )
