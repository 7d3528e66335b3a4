"""The emergency card's sentences. They must be a whole answer with no model."""

from collections.abc import Iterable

from tools.emergency.aloud import ALOUD
from tools.emergency.needs import Need
from tools.emergency.numbers import NUMBERS
from tools.emergency.results import language_in, sentences_in
from views.wording import Words, translatable

# CLDR's own names for these run to "Hong Kong SAR China".
_SHORT_NAMES = {"HK": translatable("Hong Kong"), "MO": translatable("Macao")}
_CALL: dict[Need, str] = {
    "fire": translatable("Get out, then call {number} now for the fire brigade ({country})."),
    "gas": translatable(
        "Use no flames or switches. Get out into fresh air, then call {number} ({country})."
    ),
    "ambulance": translatable("Call {number} now for an ambulance ({country})."),
    "police": translatable("Call {number} for the police ({country})."),
    "passport": translatable("Police, if it is urgent: {number} ({country})."),
}
CALL_WHERE_YOU_ARE: dict[Need, str] = {
    "fire": translatable("Get out, then call the fire brigade in the country you are in:"),
    "gas": translatable(
        "Use no flames or switches. Get out, then call the number for the country you are in:"
    ),
    "ambulance": translatable("Call an ambulance now, on the number for the country you are in:"),
    "police": translatable("Call the police on the number for the country you are in:"),
    "passport": translatable("Police, if it is urgent, in the country you are in:"),
}
MEANINGS: dict[Need, str] = {
    "fire": translatable("Fire! Call the fire brigade."),
    "gas": translatable("Gas leak! Call the fire brigade."),
    "ambulance": translatable("We need an ambulance."),
    "police": translatable("Please call the police."),
    "passport": translatable("I have lost my passport."),
}


def country_name(code: str, words: Words) -> str:
    if code in _SHORT_NAMES:
        return words(_SHORT_NAMES[code])
    return words.country(code)


def service_for(need: Need) -> Need:
    return "police" if need == "passport" else "fire" if need == "gas" else need


def number_for(need: Need, code: str) -> str:
    return str(getattr(NUMBERS[code], service_for(need)))


def speaks_local_language(code: str, words: Words) -> bool:
    """Whether the user can speak for themselves. A country that we lack has no known language."""
    own = "zh" if words.language.startswith("zh") else words.language
    return code in NUMBERS and language_in(code).partition("-")[0] == own


def aloud(need: Need, code: str) -> str:
    return str(getattr(ALOUD.get(language_in(code)), need, ""))


def sentence_for(need: Need, code: str) -> str:
    return str(getattr(sentences_in(code), need))


def call(need: Need | None, code: str, words: Words) -> str:
    """Say which number to call. With no need given, give the ambulance and the police."""
    country = country_name(code, words)
    if code not in NUMBERS:
        return words(
            "I have no checked emergency number for {country}. Ask someone there to call now."
            " 112 from a mobile phone may work, but is not guaranteed.",
            country=country,
        )
    if need:
        return words(_CALL[need], number=number_for(need, code), country=country)
    ambulance, police, *_ = NUMBERS[code]
    if ambulance == police:
        return words(
            "{number} for an ambulance or police ({country}).", number=police, country=country
        )
    return words(
        "{ambulance} for an ambulance, {police} for police ({country}).",
        ambulance=ambulance,
        police=police,
        country=country,
    )


def call_elsewhere(need: Need | None, code: str, words: Words) -> str:
    """Give the number of another country, which cannot be dialled from abroad."""
    if need is None or code not in NUMBERS:
        return call(None, code, words)
    return words(
        "If this is happening in {country}, someone there should call {number}.",
        country=country_name(code, words),
        number=number_for(need, code),
    )


def labelled(need: Need, code: str, words: Words) -> str:
    """Give one line of a list of countries: the name, the number and what to say."""
    return f"{country_name(code, words)} {number_for(need, code)} · {sentence_for(need, code)}"


def say(need: Need, code: str, words: Words) -> str:
    if speaks_local_language(code, words):
        return ""
    sound = aloud(need, code)
    sentence = sentence_for(need, code) + (f" ({sound})" if sound else "")
    return words("Say or show: {sentence}", sentence=sentence)


def joined(summary: Iterable[str], may_be_a_joke: bool, words: Words) -> str:
    """Join the lines. After laughter they are a condition, and not a command."""
    text = "\n".join(filter(None, summary))
    return words("If this is an emergency: {advice}", advice=text) if may_be_a_joke else text


def passport_steps(words: Words) -> str:
    return words(
        "Report the passport at a police station, and keep the written report. Then ask your own"
        " country's embassy or consulate for a travel document. Your foreign ministry's website"
        " lists them, with a number for out of hours."
    )
