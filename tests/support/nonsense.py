"""Words that mean nothing, in each language's script."""

_LETTERS = {
    "zh-TW": "魑魅魍魎饕餮",
    "zh-CN": "魑魅魍魉饕餮",
    "ja": "ヌヘモヨゾプ",
    "th": "ฆฌฎฏฐฑ",
    "en": "qxzvkj",
    "ru": "щъфэжц",
}


def nonsense(chance, language, length):
    return "".join(chance.choices(_LETTERS[language], k=length))
