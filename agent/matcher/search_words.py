"""The words of a search for places. "Good", "find" and 家 mean this little nowhere else."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from language.day_words import number_lexicon
from language.lexicon import NUMBER, Lexicon, Word, best_reading, read_vocabulary
from language.specialities import specialities

_OTHER_SUBJECTS = frozenset({"weather", "sky", "time", "alerts", "rate"})


def query_meaning(query: str) -> str:
    """Return the meaning of a word that asks for this speciality."""
    return "query=" + query.replace(" ", "_")


def query_in(meaning: str) -> str:
    return meaning.partition("query=")[2].replace("_", " ")


def search_phrases() -> Iterator[tuple[str, str]]:
    yield from read_vocabulary(Path(__file__).with_name("vocabulary") / "searches.toml")
    for each in specialities().values():
        meaning = " ".join(("spots", *each.traits, query_meaning(each.name)))
        yield from ((phrase, meaning) for phrase in each.phrases())


@cache
def _lexicons() -> tuple[Lexicon, Lexicon]:
    """Return the words for kinds of place, and the words around them."""
    phrases = list(search_phrases())
    kinds = Lexicon(pair for pair in phrases if "spots" in pair[1].split())
    others = (pair for pair in phrases if "spots" not in pair[1].split())
    return kinds, Lexicon(others, {NUMBER: number_lexicon()})


def search_words(folded: str, requests: list[Word]) -> list[Word]:
    """Return these words, if the message names a kind of place and has no other subject."""
    kinds, others = _lexicons()
    found = kinds.find(folded)
    if not found and not any(word.meaning.startswith("spots") for word in requests):
        return []
    found += others.find(folded)
    said = {each for word in best_reading([*found, *requests]) for each in word.meaning.split()}
    is_search = not said.isdisjoint(("spots", "not_spots")) and said.isdisjoint(_OTHER_SUBJECTS)
    return found if is_search else []
