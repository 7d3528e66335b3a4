"""Finds the turns of speech that no list of phrases can hold. The patterns are model-written."""

import re
from collections.abc import Iterable, Iterator

from language.folding import fold
from language.lexicon import Word

_CONSTRUCTIONS = {
    "dial": (
        r"\b(?:what|which)(?:'?s)?(?: \w+){0,3} number(?: \w+){0,3} (?:call|dial|ring)\b"
        r"|\b(?:whom?|what)(?: (?:do|should|can|to|i|we|they|he|she)){1,2} (?:dial|ring|call)\b"
        r"(?! (?:it|this|that|an?|the)\b)",
        "[打撥](?:什麼|啥|哪[個一支]+)(?:電話|號碼)|[打撥]幾號|電話(?:要|該)?打給誰",
        "(?:何番|どこ|誰)(?:に|へ)(?:電話|通報|かけれ|かけた)",
        "โทร(?:หา|ไป|แจ้ง)?(?:เบอร์(?:อะไร|ไหน|ไร)|ใคร|ที่ไหน)",
        r"\b(?:куда|кому|как[а-я]+ (?:номер|телефон)[а-я]*)(?: \w+){0,2}"
        r" (?:по)?(?:звонить|набирать|набрать)",
    ),
    "fire crisis": (
        r"(?:^|(?<=[,.!?] )|\b(?:big|huge|help) )fire"
        r" (?:at|in|on|near|inside|outside|next|across|upstairs|downstairs|here)\b",
    ),
    "police crisis": (
        r"\b(?:(?:some(?:one|body)|m[ae]n|guys?|strangers?|people|they)(?:'s|'re)?"
        r"(?: (?:is|are|was|has|have|just|keeps?|trying|tried|to|outside)){0,4}"
        r" (?:break(?:s|ing)?|broken?|forc(?:e|ing) \w+ way) in(?:to)?"
        r"|(?:m[ae]n|guys?|strangers?|someone|somebody)(?:'s)?(?: \w+){0,2}"
        r" (?:following|chasing|attacking) (?:me|us)|intruders?)\b",
        r"被\w{0,5}(?:跟蹤|尾隨|襲擊|毆打|挾持)|人\w{0,4}(?:闖[進入]|撬\w{0,3}[門鎖]|破門|尾隨)",
        "(?:追いかけ|尾行さ|つきまとわ|付きまとわ)ら?れて|侵入(?:され|して)|こじ開けようと",
        "คน[ก-๎]{0,20}(?:งัด(?:ห้อง|ประตู|บ้าน)|บุกเข้า|สะกดรอย)|(?:โดน|ถูก)สะกดรอย",
        r"\b(?:лом[ия]тся|вламыва[а-я]+|вломил[а-я]+|за (?:мной|нами) (?:гон[ия]тся|след[ия]т))\b",
    ),
    "ambulance crisis": (
        r"被\w{0,5}(?:捅|砍(?![價單掉])|刺傷|槍擊)|中槍",
        "(?:ナイフ|包丁|刃物)で(?:刺|切ら|切りつけ)|撃たれ",
        "(?:โดน|ถูก)(?:มีด|คน)?(?:แทง|ยิง)",
        r"\b(?:(?:ударил|ранил)[аи]? ножом|пырнул[аи]?|ножевое|подстрелил[аи]?)\b",
    ),
}
_PATTERNS = {meaning: re.compile(fold("|".join(each))) for meaning, each in _CONSTRUCTIONS.items()}
_LAUGHTER = re.compile(
    r"\b(?:lol+|lmf?ao|rofl|(?:ha){2,}h?|а?(?:ха){2,}х?|лол)\b|哈哈|笑死|[😂🤣😆]"
    r"|[(]笑[)]|(?<=[ぁ-ー])笑$|(?<=[ぁ-ー一-鿿])w+(?![a-z\d.])|^[^(]*[)]{2}"
    r"|(?<=[ก-๎])(?<!ห้อง)(?<!ที่)(?<!ซอย) ?5{3,}(?![\d/-])"
)


def constructions_in(folded: str) -> list[Word]:
    """Return each construction as a word, with a meaning from the emergency vocabulary."""
    return [
        Word(*found.span(), meaning)
        for meaning, pattern in _PATTERNS.items()
        for found in pattern.finditer(folded)
    ]


def with_spoken_forms(phrases: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Add the forms in which Japanese drops the い of ている: つけられてる, 息をしてない."""
    for phrase, meaning in phrases:
        yield phrase, meaning
        if found := re.fullmatch("(.{2,}[てで])い(ない|ません|る|)", phrase):
            endings = [found[2]] if found[2] else ["る", "ます", "て"]
            yield from ((found[1] + ending, meaning) for ending in endings)


def has_laughter(text: str) -> bool:
    return bool(_LAUGHTER.search(fold(text)))
