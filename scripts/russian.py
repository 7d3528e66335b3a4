"""The forms that a Russian place name takes in a sentence: в Москве, из Казани, на Пхукете."""

import re

# By ending, the first that fits: the genitive, dative, accusative and prepositional.
_ENDINGS = (
    ("(?<=[нч])ий", ("его", "ему", "ий", "ем")),
    ("(?<=..)[иы]й", ("ого", "ому", "", "ом")),
    ("(?<=ор)ел", ("ла", "лу", "ел", "ле")),
    ("ец", ("ца", "цу", "ец", "це")),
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
    for case in _CASES:
        declined = [_declined(word, case) for word in words]
        # Нижнем Новгороде, Чианг Мае, озере Байкал.
        for form in (declined, words[:-1] + declined[-1:], declined[:1] + words[1:]):
            forms.add(" ".join(form) + on + river)
    return forms - {name}


def _declined(word: str, case: int) -> str:
    for ending, forms in _ENDINGS:
        if found := re.search(f"{ending}$", word):
            return word[: found.start()] + forms[case]
    return word
