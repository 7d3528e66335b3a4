"""Finds the places that a message names, and tells them from words that happen to be towns."""

import re
from dataclasses import dataclass

from agent.matcher.misspelt_days import resembles_day
from agent.matcher.names import AREAS, DOUBTFUL, GUESSED, PLACE, POINTERS, Names
from language.day_words import CLOCK_TIMES
from language.lexicon import Word, best_reading, left_over
from places.gazetteer import Mention
from places.gazetteer_file import Spelling
from places.named import VENUE
from places.query import WELL_KNOWN

FAMOUS = 5.5

_HAN_COUNTRIES = ("CN", "TW", "JP", "HK", "MO", "KR", "KP", "VN")
_SMALL_WORDS = (DOUBTFUL, "talk", "filler", "follow", "everyday", "bare_number", "joiner")
_SENTENCE_WORDS = ("talk", "asks", "grammar", "need", "have", "and")
# Before ", Country", any of these is a town's name: Sunrise, Hot Springs, Why.
_MAY_BE_TOWNS = ("everyday", "unknown", "talk", "sky", "general", "elsewhen", "currency", "chance")
_CORRECTING = frozenset({"no", "not", "not_before", "correction", "instead"})
_ONLY_POINTERS = (*POINTERS, "here premises")
_THAI = re.compile("[ก-๎]")
_HAN = re.compile("[一-鿿]+")
_NAME_OPENING = re.compile(
    r"(?:lake|mount|cape|fort|port|san|santa|saint) |บาง(?!ที|คน|ครั้ง|วัน|ส่วน)|เกาะ|ดอย|หาด|อ่าว|แหลม"
)
_UNSPACED_NAME = re.compile("[一-鿿々ヶ]{2,8}|[ァ-ヴー・]{3,15}")
_SPACED_NAME = r"[a-z'-]{2,20}(?: [a-z'-]{2,20}){0,2}|[а-я-]{4,20}(?: [а-я-]{3,20})?"
_NAME = re.compile(rf"{_SPACED_NAME}|[ก-๎]{{4,25}}|{_UNSPACED_NAME.pattern}")


@dataclass(frozen=True)
class MentionReader:
    names: Names
    located: frozenset[int]
    """The positions just after "in", 在, ที่ and the like."""
    expects_place: bool

    @property
    def folded(self) -> str:
        return self.names.folded

    def mentions(self, known: list[Word]) -> list[Word]:
        """Return every listed name, except a rare spelling that is only `known` words."""
        found = [
            Word(mention.start, mention.end, self._meaning(mention))
            for mention in self.names.gazetteer.mentions(self.folded)
            if not self._is_prose(mention, known)
        ]
        # ニューヨーク市 is the famous one, whichever village also bears the longer name.
        suffixed = {
            Word(word.start, word.end + 1, DOUBTFUL)
            for word in found
            if word.meaning == PLACE and self.folded.startswith("市", word.end)
        }
        return [word for word in found if word not in suffixed]

    def resolve(self, words: list[Word]) -> list[Word]:
        """Resolve doubtful names, so that every word left meaning a place can be trusted."""
        may_be_pair = any(
            word.meaning in ("time nuance", "time apart")
            or word.meaning.startswith("unknown not")
            or not CLOCK_TIMES.isdisjoint(word.meaning.split())
            for word in words
        )
        words = self.names.with_qualifiers(self._without_syllables(words), may_be_pair)
        words = self.names.with_addresses(self._with_town_before_area(self._without_doubt(words)))
        gaps = left_over(self.folded, words)
        # 金閣寺附近 and "nearest cafe in Foo" are not about where the user is.
        named = {gap.end for gap in gaps}
        is_elsewhere = any(gap.start in self.located for gap in gaps)
        words = [
            word._replace(meaning="beside")
            if word.meaning in _ONLY_POINTERS and (is_elsewhere or word.start in named)
            else word
            for word in words
        ]
        likely = [gap for gap in gaps if self._is_introduced(gap)] or gaps
        if len(likely) == 1 and self._is_unlisted_place(likely[0], words):
            return sorted([*words, likely[0]._replace(meaning=GUESSED)])
        return words

    def _meaning(self, mention: Mention) -> str:
        if mention.spelling == Spelling.CURATED:
            return PLACE
        # GeoNames' other names include airport codes, nicknames and words of every language.
        name, is_alias = self.folded[mention.start : mention.end], not mention.spelling
        if is_alias and len(name) == 2 and mention.prominence < FAMOUS and _HAN.fullmatch(name):
            abroad = self.names.gazetteer.named(name)[0].entry.country_code not in _HAN_COUNTRIES
            if abroad:  # A translation, such as 環球 for Universal City, is first of all a word.
                return "everyday"
        if mention.prominence < WELL_KNOWN:
            return DOUBTFUL
        if is_alias and name.isascii():
            return GUESSED if len(name) > 5 else DOUBTFUL
        return PLACE

    def _is_prose(self, mention: Mention, known: list[Word]) -> bool:
        """Whether known words spell a town only when run together, as "in an" spells Inan."""
        start, end = mention.start, mention.end
        if mention.spelling != Spelling.ALIAS or " " not in self.folded[start:end]:
            return False
        inside = best_reading(each for each in known if start <= each.start < end)
        return not any(gap.end > start for gap in left_over(self.folded[:end], inside))

    def _without_syllables(self, words: list[Word]) -> list[Word]:
        """Drop small words found inside an unlisted Thai name, since Thai has no spaces."""
        gaps = [gap for gap in left_over(self.folded, words) if _THAI.match(self.folded, gap.start)]
        starts, ends = {gap.start for gap in gaps}, {gap.end for gap in gaps}
        return [
            word
            for word in words
            if word.end not in starts
            or not (
                (word.start in ends and _says([word], *_SMALL_WORDS, *_SENTENCE_WORDS))
                or (word.start in self.located and word.meaning in set(_SMALL_WORDS) - {"talk"})
            )
        ]

    def _without_doubt(self, words: list[Word]) -> list[Word]:
        """Drop small towns, except after "in" or in a question that is otherwise understood."""
        doubtful = [word for word in words if word.meaning == DOUBTFUL]
        if not doubtful or _says(words, PLACE):
            return [word for word in words if word not in doubtful]
        gaps = left_over(self.folded, words)
        is_all_that_is_left = (
            len(doubtful) == 1 and not gaps and _says(words, "weather", "sky", "time")
        )
        # "In Grand Something" is not Grand.
        openings = {word.start - step for word in (*gaps, *doubtful) for step in (0, 1)}
        kept = []
        for word in words:
            if word not in doubtful:
                kept.append(word)
            elif word.start in self.located and word.end not in openings:
                kept.append(word._replace(meaning=PLACE))
            elif is_all_that_is_left and not self.names.of(word).isascii():
                kept.append(word._replace(meaning=GUESSED if _says(words, "time") else PLACE))
        return kept

    def _with_town_before_area(self, words: list[Word]) -> list[Word]:
        """Join an unlisted town, or one named like a word, to the country or state beside it."""
        gaps = left_over(self.folded, words)
        if len(gaps) > 1:
            return words
        towns = [gap for gap in gaps if self._is_name(gap)] or [
            word
            for word in words
            if not gaps and _says([word], *_MAY_BE_TOWNS)
            if _CORRECTING.isdisjoint(word.meaning.split())
            if _says([word], "everyday") or self._is_set_apart(word)
        ]
        for area in words if towns else ():
            if area.meaning in (PLACE, GUESSED) and self.names.kind(area) in AREAS:
                for town in towns:
                    is_in_order = town in gaps or town < area or _says([town], "everyday")
                    if is_in_order and (joined := self.names.town_in(town, area)):
                        outside = (w for w in words if not joined.start <= w.start < joined.end)
                        return sorted([*outside, joined])
        return words

    def _is_set_apart(self, word: Word) -> bool:
        return word.start in self.located or self.folded.startswith(",", word.end)

    def _is_introduced(self, gap: Word) -> bool:
        return gap.start in self.located or bool(_NAME_OPENING.match(self.folded, gap.start))

    def _is_name(self, gap: Word) -> bool:
        text = self.folded[gap.start : gap.end]
        is_one_kanji = len(text) == 1 and self.folded.startswith("の天", gap.end)  # 堺の天気
        is_word = (is_one_kanji and _HAN.match(text)) or _NAME.fullmatch(text)
        return bool(is_word) and not (resembles_day(text) or VENUE.fullmatch(text))

    def _is_unlisted_place(self, gap: Word, words: list[Word]) -> bool:
        """Return whether an unknown word stands where a place would, to be looked up online."""
        if _says(words, PLACE, "unknown", "everyday", *POINTERS):
            return False
        after = [word for word in words if word.start >= gap.end]
        if self._is_introduced(gap):
            is_asked = _says(words, "weather", "sky", "time", "spots", "alerts")
        elif _UNSPACED_NAME.fullmatch(self.folded, gap.start, gap.end):
            is_asked = _says(after, "weather", "beside") or (
                _says(words, "now") and _says(after, "time")
            )
        else:  # "Bibury weather", but not "long time" or "what foul weather".
            is_keyword = any(word.meaning in ("weather", "weather ahead") for word in words)
            is_asked = is_keyword and not _says(words, *_SENTENCE_WORDS)
        return (is_asked or (self.expects_place and not words)) and self._is_name(gap)


def _says(words: list[Word], *meanings: str) -> bool:
    return any(word.meaning.partition(" ")[0] in meanings for word in words)
