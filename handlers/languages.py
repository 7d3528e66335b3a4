"""Chooses the language to answer a message in."""

import unicodedata
from dataclasses import replace

from domain.language import Language
from handlers.exchange import Exchange, with_chat
from language.detection import detect_language, has_other_script
from language.folding import fold
from places.gazetteer import Gazetteer

# Smaller places share their names with too many ordinary words.
_WELL_KNOWN = 4.7


def in_language(exchange: Exchange, language: Language | None) -> Exchange:
    """Switch to the language that the user wrote in, unless the chat has chosen one."""
    preferences = exchange.chat.preferences
    if language is None or language == preferences.written_language:
        return exchange
    chat = replace(exchange.chat, language=preferences.chosen_language or language)
    return replace(with_chat(exchange, chat), new_language=language)


def in_language_of(exchange: Exchange, text: str) -> Exchange:
    """Switch to the language of this text, unless the chat has chosen one."""
    known = exchange.chat.preferences.written_language
    return in_language(exchange, language_of(text, known, exchange.context.providers[Gazetteer]))


def language_of(text: str, known: Language | None, gazetteer: Gazetteer) -> Language | None:
    """Detect the text's language, ignoring place names, which travellers copy from local signs."""
    detected = detect_language(text, known)
    if detected == known and not has_other_script(text):
        return detected
    letters = list(" ".join(unicodedata.normalize("NFKC", text[:200]).split()))
    folded = fold("".join(letters))
    if len(folded) != len(letters):
        return detected
    for mention in gazetteer.mentions(folded):
        if mention.prominence >= _WELL_KNOWN:
            letters[mention.start : mention.end] = " " * (mention.end - mention.start)
    rest = "".join(letters)
    is_one_kanji = sum(map(str.isalpha, rest)) == 1 and any("一" <= each <= "鿿" for each in rest)
    likeliest = known or detected
    return likeliest if is_one_kanji else detect_language(rest, likeliest)
