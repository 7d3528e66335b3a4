"""Finds the places that a message names, and tells them from words that happen to be towns."""

import re
from dataclasses import dataclass, field

from language.lexicon import Word, left_over
from places.gazetteer import Gazetteer, Mention
from places.gazetteer_file import Entry, Spelling
from places.nearness import area_covers

PLACE = "place"
POINTERS = ("here", "there", "home")
WELL_KNOWN = 5.0

_DOUBTFUL = "doubtful"
_GUESSED = f"{PLACE} talk"
_NAMED = (PLACE, _GUESSED, _DOUBTFUL)
_SMALL_WORDS = (_DOUBTFUL, "talk", "filler", "follow", "everyday", "bare_number", "joiner")
_THAI = re.compile("[ก-๎]")
_CODE_AFTER = re.compile(r",? ?\b([A-Za-z]{2})\b(?!')")
# Orange County is not Orange, nor Virginia Beach Virginia.
_FEATURE_AFTER = re.compile(r" (?:county|beach|valley|lake|islands?|falls|heights|bay|hills)\b")
_NAME_OPENING = re.compile(
    r"(?:lake|mount|cape|fort|port|san|santa|saint) |บาง(?!ที|คน|ครั้ง|วัน|ส่วน)|เกาะ|ดอย|หาด|อ่าว|แหลม"
)
_BETWEEN_NAMES = re.compile(r"(?:[ ,、の的县省州市府]|ประเทศ|จังหวัด)*")
_UNSPACED_NAME = re.compile("[一-鿿]{2,6}|[ァ-ヴー・]{3,15}")
_NAME = re.compile(r"[a-z'-]{2,20}(?: [a-z'-]{2,20}){0,2}|[а-я-]{4,20}|[ก-๎]{4,25}|[一-鿿]{2,6}")


@dataclass(frozen=True)
class MentionReader:
    gazetteer: Gazetteer
    written: str
    folded: str
    """The folded text, of the same length as `written`."""
    located: frozenset[int]
    """The positions just after "in", 在, ที่ and the like."""
    _compounds: dict[Word, str] = field(default_factory=dict)

    def mentions(self) -> list[Word]:
        found = [
            Word(m.start, m.end, self._meaning(m)) for m in self.gazetteer.mentions(self.folded)
        ]
        # ニューヨーク市 is the famous one, whichever village also bears the longer name.
        suffixed = {
            Word(word.start, word.end + 1, _DOUBTFUL)
            for word in found
            if word.meaning == PLACE and self.folded.startswith("市", word.end)
        }
        return [word for word in found if word not in suffixed]

    def resolve(self, words: list[Word]) -> list[Word]:
        """Resolve doubtful names, so that every word left meaning a place can be trusted."""
        words = self._without_doubt(self._with_qualifiers(self._without_syllables(words)))
        gaps = left_over(self.folded, words)
        # 金閣寺附近 and "nearest cafe in Foo" are not about where the user is.
        named = {gap.end for gap in gaps}
        is_elsewhere = any(gap.start in self.located for gap in gaps)
        words = [
            word._replace(meaning="beside")
            if word.meaning in POINTERS and (is_elsewhere or word.start in named)
            else word
            for word in words
        ]
        located = [gap for gap in gaps if self._is_introduced(gap)]
        likely = located if located and not _asks(words, "spots") else gaps
        if len(likely) == 1 and self._is_unlisted_place(likely[0], words):
            return sorted([*words, likely[0]._replace(meaning=_GUESSED)])
        return words

    def name(self, word: Word) -> str:
        return self._compounds.get(word) or self.written[word.start : word.end]

    def _meaning(self, mention: Mention) -> str:
        if mention.spelling == Spelling.CURATED:
            return PLACE
        if mention.prominence < WELL_KNOWN:
            return _DOUBTFUL
        # GeoNames' other names include airport codes, nicknames and words of every language.
        name = self.folded[mention.start : mention.end]
        if mention.spelling == Spelling.ALIAS and name.isascii():
            return _GUESSED if len(name) > 5 else _DOUBTFUL
        return PLACE

    def _without_syllables(self, words: list[Word]) -> list[Word]:
        """Drop small words found inside an unlisted Thai name, since Thai has no spaces."""
        gaps = [gap for gap in left_over(self.folded, words) if _THAI.match(self.folded, gap.start)]
        starts, ends = {gap.start for gap in gaps}, {gap.end for gap in gaps}
        return [
            word
            for word in words
            if word.end not in starts
            or word.meaning not in _SMALL_WORDS
            or not (word.start in ends or (word.start in self.located and word.meaning != "talk"))
        ]

    def _with_qualifiers(self, words: list[Word]) -> list[Word]:
        """Merge each place with the state or country beside it."""
        result: list[Word] = []
        last: Word | None = None
        for word in words:
            if last and word.start < last.end:
                continue
            if word.meaning in _NAMED:
                if last and (name := self._joined(last, word)):
                    del result[result.index(last) :]
                    word = self._compound(last.start, word.end, name)
                elif code := self._code_after(word, words):
                    word = self._compound(word.start, code.end(), f"{self.name(word)}, {code[1]}")
                elif feature := _FEATURE_AFTER.match(self.folded, word.end):
                    word = Word(word.start, feature.end(), _GUESSED)
                last = word
            result.append(word)
        return result

    def _compound(self, start: int, end: int, name: str) -> Word:
        word = Word(start, end, PLACE)
        self._compounds[word] = name
        return word

    def _joined(self, first: Word, second: Word) -> str | None:
        """Return "inner, outer" if one name lies in the other: 英國倫敦, "portland maine"."""
        if not _BETWEEN_NAMES.fullmatch(self.folded, first.end, second.start):
            return None
        names = self.name(first), self.name(second)
        entries = {name: [match.entry for match in self.gazetteer.named(name)] for name in names}
        for inner, outer in (names, names[::-1]):
            if any(_holds(area, entry) for area in entries[outer][:3] for entry in entries[inner]):
                return f"{inner}, {outer}"
        return None

    def _code_after(self, place: Word, words: list[Word]) -> re.Match[str] | None:
        """Find the state or country code after a place, as in "paris tx" and "Portland, OR"."""
        found = _CODE_AFTER.match(self.written, place.end)
        if not found or not self.written[place.start].isascii():
            return None
        is_a_word = any(
            word.start == found.start(1) and word.meaning not in _NAMED for word in words
        )
        stands_out = found[1].isupper() and not self.written.isupper()
        ends_it = found[0].startswith(",") and not self.written[found.end() :].strip(" ?.!")
        is_code = stands_out or ends_it or not is_a_word
        return found if is_code and self.gazetteer.coded(found[1]) else None

    def _without_doubt(self, words: list[Word]) -> list[Word]:
        """Drop small towns, except after "in" or in a question that is otherwise understood."""
        doubtful = [word for word in words if word.meaning == _DOUBTFUL]
        if not doubtful or _asks(words, PLACE):
            return [word for word in words if word not in doubtful]
        gaps = left_over(self.folded, words)
        is_all_that_is_left = (
            len(doubtful) == 1 and not gaps and _asks(words, "weather", "sky", "time")
        )
        # "In Grand Something" is not Grand.
        openings = {word.start - step for word in (*gaps, *doubtful) for step in (0, 1)}
        kept = []
        for word in words:
            if word not in doubtful:
                kept.append(word)
            elif word.start in self.located and word.end not in openings:
                kept.append(word._replace(meaning=PLACE))
            elif is_all_that_is_left:
                # "Fair weather" and "tea time" may be only English.
                is_sure = not self.name(word).isascii() and not _asks(words, "time")
                kept.append(word._replace(meaning=PLACE if is_sure else _GUESSED))
        return kept

    def _is_introduced(self, gap: Word) -> bool:
        return gap.start in self.located or bool(_NAME_OPENING.match(self.folded, gap.start))

    def _is_unlisted_place(self, gap: Word, words: list[Word]) -> bool:
        """Return whether an unknown word stands where a place would, to be looked up online."""
        if _asks(words, PLACE, "unknown", *POINTERS):
            return False
        if self._is_introduced(gap):
            is_asked = _asks(words, "weather", "sky", "time", "spots", "alerts")
            return is_asked and bool(_NAME.fullmatch(self.folded, gap.start, gap.end))
        after = [word for word in words if word.start >= gap.end]
        is_asked = _asks(after, "weather", "beside") or (
            _asks(words, "now") and _asks(after, "time")
        )
        return is_asked and bool(_UNSPACED_NAME.fullmatch(self.folded, gap.start, gap.end))


def _asks(words: list[Word], *meanings: str) -> bool:
    return any(word.meaning.partition(" ")[0] in meanings for word in words)


def _holds(area: Entry, entry: Entry) -> bool:
    """Return whether `entry` lies in `area`. A town does not hold a larger neighbour."""
    is_wide = area.kind == "country" or (area.kind == "region" and not area.reach_km)
    is_larger = entry.kind != "country" and (is_wide or area.prominence > entry.prominence)
    return (
        is_larger and area != entry and area_covers(area, entry, entry.country_code, entry.division)
    )
