"""Reads a correction: "not Osaka, Kobe", 明日じゃなくてあさって, "sorry, I meant Friday".

A denial is read only when one place or day is denied and exactly one other takes its place.
Otherwise it is an unknown word, and the message is the model's.
"""

from dataclasses import replace

from agent.matcher.names import PLACE
from agent.matcher.reading import DAY, Piece, Reading
from language.day_words import TIMES_OF_DAY

AMENDS = "amends"
"""Stands for every word that a correction uses up."""
DENIALS = ("not", "not_before")
_LINKS = ("located", "joiner")
_PAUSES = frozenset(",.!、。")


def corrected(reading: Reading) -> Reading:
    """Return the reading without what it denies, and with the words that say so accounted for."""
    if not reading.has(*DENIALS, "correction", "no"):
        return reading
    used = [piece for piece in reading.pieces if _opens_correction(reading, piece)]
    denials = [p for p in reading.pieces if p.means(*DENIALS) and p not in used]
    if len(denials) == 1 and (denied := _denied(reading, denials[0])):
        used += [*denials, denied]
    elif denials or not used:
        return reading
    used += [piece for piece in reading.pieces if piece.means("instead")]
    amends = frozenset({AMENDS})
    pieces = (replace(p, meanings=amends, kind="") if p in used else p for p in reading.pieces)
    return Reading(reading.written, tuple(pieces))


def _opens_correction(reading: Reading, piece: Piece) -> bool:
    """Whether this is "I meant" or a "no," that comes before every place and day."""
    named = [*reading.places, *reading.days]
    if not named or any(each.position < piece.position for each in named):
        return False
    is_no = piece.means("no") and _PAUSES.intersection(reading.written[piece.end : piece.end + 1])
    return piece.means("correction") or bool(is_no)


def _denied(reading: Reading, denial: Piece) -> Piece | None:
    """Return the place or day that a denial is about, if just one other is given instead."""
    at, follows_it = denial.position, denial.means("not_before")
    side = reading.pieces[:at][::-1] if follows_it else reading.pieces[at + 1 :]
    denied = next((piece for piece in side if not piece.means(*_LINKS)), None)
    if denied is None or not denied.means(PLACE, DAY) or reading.has("and", "either", "compare"):
        return None
    if _PAUSES.intersection(_between(reading, denial, denied)):
        return None
    kin = reading.days if denied.means(DAY) else reading.places
    others = [piece for piece in kin if piece != denied]
    if len(others) != 1 or (follows_it and others[0].position < at):
        return None
    # "Not tomorrow night" and "not next week Friday" each deny one day, and give none.
    is_whole_day = not denied.means("this_week", "next_week") or not others[0].means("weekday")
    is_timed = denied.means(*TIMES_OF_DAY) or others[0].means(*TIMES_OF_DAY)
    is_apart = follows_it or _is_set_apart(reading, denied, others[0])
    return denied if is_whole_day and not is_timed and is_apart else None


def _is_set_apart(reading: Reading, denied: Piece, other: Piece) -> bool:
    """Whether the two are not one phrase, as "not Friday the 8th" and "not Soho in London" are."""
    first, second = sorted((denied.position, other.position))
    words = reading.pieces[first + 1 : second]
    if _PAUSES.intersection(_between(reading, denied, other)):
        return True
    if words:
        return not all(word.means(*_LINKS) for word in words)
    return denied.means(PLACE) or not any(map(str.isdigit, denied.text + other.text))


def _between(reading: Reading, one: Piece, other: Piece) -> str:
    return reading.written[min(one.end, other.end) : max(one.start, other.start)]
