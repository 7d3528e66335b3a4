"""The forms that a Russian place name takes in a sentence: в Москве, из Казани, на Пхукете."""

import re
from itertools import product

# By ending, the first that fits: the genitive, dative, accusative and prepositional.
_ENDINGS = (
    ("(?<=[нч])ий", ("его", "ему", "ий", "ем")),
    ("(?<=..)[иы]й", ("ого", "ому", "", "ом")),
    ("ая", ("ой", "ой", "ую", "ой")),
    ("ые", ("ых", "ым", "ые", "ых")),
    ("ие", ("их", "им", "ие", "их")),
    ("ия", ("ии", "ии", "ию", "ии")),
    ("я", ("и", "е", "ю", "е")),
    ("(?<=[гкхжчшщ])а", ("и", "е", "у", "е")),
    ("а", ("ы", "е", "у", "е")),
    ("ы", ("", "ам", "ы", "ах")),
    ("й", ("я", "ю", "й", "е")),
    ("ь", ("и", "я", "ю", "е")),  # The spelling does not tell Казань's gender from Стамбул's.
    ("(?:(?<=[ое]в)|(?<=ин))о", ("а", "у", "о", "е")),
    ("(?<=[бвгджзклмнпрстфхцчшщ])", ("а", "у", "", "е")),
)
# The last vowel may drop out before an ending: Египте, Ельце, Торжке, Орле. Spelling does not tell
# which names keep it (Пхукете), so both forms are made.
_FLEETING_VOWELS = (
    ("(?<=л)е(?=[кц]$)", "ь"),
    ("(?<=[аеиоуя])е(?=ц$)", "й"),
    ("(?<=..[^аеиоуыэюя])(?:[ео](?=к$)|е(?=[цт]$))|(?<=^ор)е(?=л$)", ""),
)
_CASES = range(4)
_LATIN = str.maketrans(
    dict(zip("абвгдезийклмнопрстуфыэ", "abvgdeziyklmnoprstufye", strict=True))
    | {"ж": "zh", "х": "kh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "yu", "я": "ya"}
    | {"ь": "", "ъ": ""}
)


def romanised(key: str) -> str:
    """Romanise a name for comparison, dropping each y or i that Latin spellings vary on."""
    return re.sub("y+(?=e)|[iy](?=y)", "", key.translate(_LATIN))


def case_forms(name: str) -> set[str]:
    """Return the declined forms of a Cyrillic name. Some are not Russian, which does no harm."""
    name = name.lower().replace("ё", "е")
    if not re.fullmatch("[а-я -]+", name):
        return set()
    head, on, river = name.partition("-на-")
    words = head.split()
    forms = set()
    for case, stems in product(_CASES, (words, list(map(_without_fleeting_vowel, words)))):
        declined = [
            word if (form := _declined(stem, case)) == stem else form
            for word, stem in zip(words, stems, strict=True)
        ]
        # Нижнем Новгороде, Чианг Мае, озере Байкал.
        for form in (declined, words[:-1] + declined[-1:], declined[:1] + words[1:]):
            forms.add(" ".join(form) + on + river)
    return forms - {name}


def _without_fleeting_vowel(word: str) -> str:
    changed = (re.sub(vowel, instead, word) for vowel, instead in _FLEETING_VOWELS)
    return next((each for each in changed if each != word), word)


def _declined(word: str, case: int) -> str:
    for ending, forms in _ENDINGS:
        if found := re.search(f"{ending}$", word):
            return word[: found.start()] + forms[case]
    return word
