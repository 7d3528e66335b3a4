"""Fixed wording, dates and figures in a chat's language and units."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import cache, lru_cache
from pathlib import Path

from babel import Locale
from babel.dates import format_skeleton
from babel.messages.pofile import read_po
from babel.numbers import format_decimal
from babel.units import format_unit

from domain.chat import Units
from domain.language import HAN_LANGUAGES, Language

CATALOGUE_FOLDERS = [Path(__file__).with_name("locales")]


def translatable(message: str) -> str:
    """Mark a message for extraction without translating it. Pass it to `words` when used."""
    return message


def add_translations(folder: Path) -> None:
    """Read this folder's `<language>.po` files too. Each feature keeps its own."""
    if folder.is_dir() and folder not in CATALOGUE_FOLDERS:
        CATALOGUE_FOLDERS.append(folder)
        catalogue.cache_clear()


@cache
def catalogue(language: Language) -> dict[str, str]:
    """Return a language's translations by their English. English itself has none."""
    translations: dict[str, str] = {}
    for path in (folder / f"{language}.po" for folder in CATALOGUE_FOLDERS):
        if path.exists():
            with path.open("rb") as file:
                translations |= {
                    str(each.id): str(each.string) for each in read_po(file) if each.id
                }
    return translations


@cache
def _locale(language: Language) -> Locale:
    return Locale.parse(language, sep="-")


@dataclass(frozen=True)
class Words:
    language: Language
    now: datetime
    units: Units = "celsius"

    def __call__(self, message: str, /, **values: object) -> str:
        """Translate a literal message and fill it in: `words("Rain from {time}", time=...)`."""
        return catalogue(self.language).get(message, message).format(**values)

    @property
    def locale(self) -> Locale:
        return _locale(self.language)

    @property
    def is_han(self) -> bool:
        """Whether the language is Chinese or Japanese, which share punctuation and many names."""
        return self.language in HAN_LANGUAGES

    def country(self, code: str) -> str:
        """Return a country's name, or its code if it has none."""
        return str(self.locale.territories.get(code, code))

    def day(self, day: date, skeleton: str = "MMMEd") -> str:
        """Format a date, by default with its weekday: "Mon, Jan 4", "1月4日(月)"."""
        return _format_date(day, skeleton, self.language)

    def time(self, moment: datetime) -> str:
        """Format a 24-hour time in the moment's own zone."""
        return f"{moment:%H:%M}"

    def number(self, value: float) -> str:
        return format_decimal(value, "#,##0.##", self.locale)

    def distance(self, kilometres: float) -> str:
        metres = max(10, round(kilometres * 100) * 10)
        if metres < 1000:
            return format_unit(metres, "length-meter", "short", locale=self.locale)
        return format_unit(round(kilometres, 1), "length-kilometer", "short", locale=self.locale)

    def sentences(self, *sentences: str) -> str:
        """Join sentences, with no space between them in Chinese and Japanese."""
        gap = "" if self.is_han else " "
        return gap.join(filter(None, sentences))


@lru_cache(1024)
def _format_date(day: date, skeleton: str, language: Language) -> str:
    return format_skeleton(skeleton, day, locale=_locale(language))
