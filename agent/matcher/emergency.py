"""Recognises a cry for help, or a request for emergency numbers.

A word that is not in the vocabulary never turns a cry into something else. At most it leaves a
weak plea to the model, and the card is then the answer if there is no model.
"""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, cached_property
from pathlib import Path

from agent.matcher.match import Match
from domain.chat import Chat, Turn
from domain.dialogue import ToolCall
from language.folding import fold
from language.lexicon import Lexicon, Word, best_reading, left_over, read_vocabulary
from places.gazetteer import Gazetteer
from places.named import NamedPlace, places_named
from tools.alerts.hazards import is_alarm
from tools.emergency.needs import (
    NEED_WORDS,
    NEEDS,
    is_police_matter,
    meanings_of,
    needs_among,
    needs_in,
)
from tools.emergency.patterns import constructions_in, has_laughter, with_spoken_forms
from tools.emergency.results import EMERGENCY, emergency_call, hospitals_call

ANSWER_WINDOW = timedelta(minutes=30)
MAX_STRAY_WORDS = 2
_CRISES = tuple(f"{need} crisis" for need in NEEDS)
_SERVICES = tuple(f"{need} service" for need in NEEDS)
_WEAK = ("plea", "help", "accident")
_SIGNS = frozenset({*_CRISES, *_SERVICES, "cry", "numbers", "dial", *_WEAK, "hospital", "passport"})
_AILMENTS = ("harm", "symptom", "flames")
_POLICE_MATTERS = ("astray", "person")
_ASIDES = ("errand", "supposed", "harmless")
# About one word, in scripts with and without spaces.
_WORD = re.compile(r"[a-zа-я\d'-]+|[ก-๎]{1,8}|[ぁ-ー]{1,6}|\w{1,3}")
# The next word may be any verb, which only a model can tell.
_HELP_TO_DO = re.compile(
    r"help (?:me|us) [a-z]|помогите (?:мне |нам )?(?:[а-я]+(?:ть|ти|ться)|с)\b"
)
_NEW_CLAUSE = re.compile(r"[,.!?;。、]|\b(?:and|but|now|и|но|сейчас)\b|现在|今|ตอนนี้")


@cache
def _lexicon() -> Lexicon:
    own = Path(__file__).with_name("vocabulary") / "emergency.toml"
    return Lexicon(with_spoken_forms(read_vocabulary(NEED_WORDS, own)))


@dataclass(frozen=True)
class _Message:
    written: str
    folded: str
    found: list[Word]
    """Every known phrase, overlapping ones too."""
    gazetteer: Gazetteer

    @cached_property
    def words(self) -> list[Word]:
        """The phrases that count. Only a harmless phrase can hide a cry."""
        masks = [word for word in self.found if word.meaning == "harmless"]
        cries = [
            word
            for word in self.found
            if word.meaning in ("cry", "dial", *_CRISES)
            and not any(mask.start < word.end and word.start < mask.end for mask in masks)
        ]
        others = best_reading(word for word in self.found if word.meaning not in ("filler", "dial"))
        return [*cries, *others]

    @cached_property
    def meanings(self) -> set[str]:
        return meanings_of(self.words, self.folded)

    def has(self, *meanings: str) -> bool:
        return not self.meanings.isdisjoint(meanings)

    @property
    def has_real_crisis(self) -> bool:
        """Whether some crisis is not in the same clause as "what if", "last year" or the like."""
        supposed = [word.start for word in self.words if word.meaning == "supposed"]
        return any(
            all(_NEW_CLAUSE.search(self.folded, *sorted((at, word.start))) for at in supposed)
            for word in self.words
            if word.meaning in _CRISES
        )

    @property
    def names_a_service(self) -> bool:
        """Whether it names one, or smoke. "Don't call the police" counts: it may be a threat."""
        unrelated = [word for word in self.found if word.meaning == "unrelated"]
        return self.has(*_SERVICES, "flames") or any(
            not any(each.start <= word.start < each.end for each in unrelated)
            for word in self.found
            if word.meaning in ("ambulance service", "police service")
        )

    @cached_property
    def places(self) -> list[NamedPlace]:
        return places_named(self.written, self.gazetteer)

    @cached_property
    def stray_words(self) -> int:
        """The number of words that are neither in the vocabulary nor places."""
        names = [Word(place.start, place.end, "") for place in self.places]
        gaps = left_over(self.folded, best_reading([*self.found, *names]))
        return sum(len(_WORD.findall(self.folded, gap.start, gap.end)) for gap in gaps)

    @property
    def is_keywords(self) -> bool:
        is_sentence = self.has(*_CRISES, *_AILMENTS, *_POLICE_MATTERS, *_ASIDES)
        return not is_sentence and not self.stray_words and len(self.places) <= 1

    @property
    def location(self) -> str | None:
        """The place asked about, or where the writer says that they are. No other name counts."""
        places = (each for each in self.places if not each.is_denied)
        names = [each.name for each in places if each.is_where_they_are or self.is_keywords]
        return names[0] if len(names) == 1 else None


def _read(written: str, gazetteer: Gazetteer) -> _Message:
    folded = fold(written)
    found = [*_lexicon().find(folded), *constructions_in(folded)]
    return _Message(written, folded, found, gazetteer)


def match_emergency(written: str, chat: Chat, gazetteer: Gazetteer, now: datetime) -> Match | None:
    """Return the calls that an emergency needs, or None if the message is about something else."""
    message = _read(written, gazetteer)
    if any(word.meaning in _SIGNS for word in message.found):
        if _is_urgent(message):
            calls = _calls(message)
            # People laugh from nerves too, so the calls stay. The model only gets a say.
            return Match(calls, message.is_keywords and not has_laughter(written), calls)
        if _may_be_urgent(message):
            return Match(without_model=_calls(message))
    if is_alarm(written, must_be_exclaimed=True):
        # The card is for a chat that is waiting for staff, where only an emergency is answered.
        alerts = ToolCall.of("get_alerts", location="here")
        return Match((alerts,), True, (alerts, emergency_call(None, ())))
    last = chat.turns[-1] if chat.turns else None
    return _with_country(message, last) if last and now - last.at <= ANSWER_WINDOW else None


def calls_for_trouble(written: str, gazetteer: Gazetteer, is_request: bool) -> tuple[ToolCall, ...]:
    """Return the card for an injury, a theft or a missing person that is told with no cry.

    So does any message that names a service, fire or smoke, whatever else it holds. A mere
    symptom counts too, unless the message `is_request`: "how much snow fell?".
    """
    message = _read(written, gazetteer)
    is_ill = message.has("symptom") and not is_request
    is_trouble = is_ill or message.has("harm", "accident") or is_police_matter(message.meanings)
    return _calls(message) if is_trouble or message.names_a_service else ()


def _is_urgent(message: _Message) -> bool:
    if message.has("cry", "numbers") or message.has_real_crisis:
        return True
    if message.has("supposed"):
        return False
    if message.has(*_AILMENTS) and message.has("hospital"):
        return True
    weak = [word for word in message.words if word.meaning in (*_WEAK, *_SERVICES, "dial")]
    if weak and (message.has(*_AILMENTS) or is_police_matter(message.meanings)):
        return True
    if message.has("errand"):
        return False
    has_lost_passport = "passport" in needs_among(message.meanings)
    is_shouted = any(w.meaning != "help" and message.folded.startswith("!", w.end) for w in weak)
    if is_shouted or (weak and (message.has("disaster") or has_lost_passport)):
        return True
    if message.stray_words:
        is_brief = message.stray_words <= MAX_STRAY_WORDS and not _HELP_TO_DO.search(message.folded)
        return is_brief and message.has("plea", "ambulance service")
    return message.has("plea", *_SERVICES) or has_lost_passport or len(weak) > 1


def _may_be_urgent(message: _Message) -> bool:
    """Whether the card is the best answer that can be given with no model."""
    if message.has(*_CRISES) or "passport" in needs_among(message.meanings):
        return True
    if message.has("errand", "supposed"):
        return False
    if message.has("dial") or (message.has(*_SERVICES) and "!" in message.folded):
        return True
    if message.has("police service"):
        return message.stray_words <= MAX_STRAY_WORDS or message.has("plea", "help")
    is_command = message.folded.strip("!?./ ") == "help"
    return message.has("plea", "ambulance service") or (
        message.has("help") and message.is_keywords and not is_command
    )


def _calls(message: _Message) -> tuple[ToolCall, ...]:
    needs = needs_among(message.meanings)
    if message.has("flames") and message.has("harm", "symptom"):
        needs.append("ambulance")
    calls = [emergency_call(message.location, needs)]
    if message.has("disaster"):
        calls.append(ToolCall.of("get_alerts", location=message.location or "here"))
    if message.has("hospital"):
        calls.append(hospitals_call((message.is_keywords and message.location) or "here"))
    return tuple(calls)


def _with_country(message: _Message, last: Turn) -> Match | None:
    """Repeat the emergency card just shown, if the message says where the writer is."""
    call = next((call for call in last.calls if call.name == EMERGENCY), None)
    if call is None or message.has("errand", "disaster", "hospital") or not message.location:
        return None
    needs = emergency_call(None, needs_in(last.question)).values
    calls = (call.with_values(**{**needs, **call.values, "location": message.location}),)
    return Match(calls, message.is_keywords, calls)
