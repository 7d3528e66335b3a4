"""Tells a shared map link from a question that has one in it."""

import re

from language.folding import fold
from places.link_reading import parse_map_link
from tools.notebook.drafts import MAX_ADDRESS, MAX_TITLE
from tools.notebook.map_links import split_map_link
from tools.tool import Arguments
from views.text import clip

_MOST_WORDS = 6
_MOST_UNSPACED_LETTERS = 20
_APP_HEADING = re.compile(r"^\[[^]]{1,20}\]")  # As in "[네이버 지도]".
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u9fff]")
# A name is written with capitals, so any other small word may be saying something.
_SMALL_WORD = re.compile(r"(?<![\w'’])[a-zа-яё][\w'’]*")
_FILLER = re.compile(
    "a|an|the|of|and|de|la|no|at|in|out|look|looks|see|check|this|that|one|here|there|place|spot"
    "|go|eat|meet|try|good|great|nice|lunch|dinner|вот|это|этот|эта|здесь|тут|сюда|место|смотри"
)
_ASKS = re.compile(
    r"[?!]|\b(?:how|what|when|where|which|who|why|is|are|can|could|do|does|will|should|i|me|my|our"
    r"|please|save|add|note|remember|remind|plan|near\w*|around|from|to|directions?|route|weather"
    r"|rain|open|help|today|tonight|tomorrow"
    r"|как\w*|что|где|когда|сколько|ли|я|наш\w*|мо[йя]|сохран\w+|добав\w+|запи\w+|напомн\w+|рядом"
    r"|маршрут|погод\w+|помо\w+|сегодня|завтра)\b|"
    + fold(
        "嗎|呢|怎|如何|什麼|哪|幾|多[少久遠]|有沒有|請|幫|救|我|存|記[下住得]|加[入到]|提醒|附近|路線"
        "|天氣|下雨|今天|明天|了$|ですか|ますか|かな|どう|どこ|いつ|何|教え|して|助け|保存|近く|周辺"
        "|行き方|まで|天気|今日|明日|私|泊ま|ไหม|มั้ย|ยังไง|อย่างไร|อะไร|ไหน|เท่าไ|กี่|ช่วย|บันทึก|เซฟ"
        "|ใกล้|แถว|อากาศ|วันนี้|พรุ่งนี้|เรา|어떻게|날씨|저장|근처|까지|[요까줘]$"
    )
)


def shared_link(message: str, is_from_staff: bool = False) -> Arguments | None:
    """Return the link, if the message is only that with a name, an address or a few words.

    A few words from staff are likely an instruction, so theirs must be the place's own name.
    """
    link, rest = split_map_link(message)
    if not link or split_map_link(rest)[0]:
        return None
    lines = [each for line in rest.splitlines() if (each := _APP_HEADING.sub("", line).strip())]
    # An app shares a place as its name and its address, each on a line, and then the link.
    is_from_app = len(lines) > 1 and any(map(str.isdigit, lines[1]))
    address = lines.pop(1) if is_from_app else ""
    words = " ".join(lines)
    known = parse_map_link(link)
    if fold(words) not in fold(f"{known.name}, {known.address}"):
        if is_from_staff and not (is_from_app and len(lines) == 1):
            return None
        is_long = (
            len(words.split()) > _MOST_WORDS
            or len(_UNSPACED.findall(words)) > _MOST_UNSPACED_LETTERS
        )
        is_prose = not all(map(_FILLER.fullmatch, _SMALL_WORD.findall(words)))
        if is_long or (is_prose and not is_from_app) or _ASKS.search(fold(words).rstrip("!")):
            return None
    if len(address) > MAX_ADDRESS or _ASKS.search(fold(address)):
        return None
    # Only an app's own heading is surely a name. Other words may be "look at this".
    is_named = is_from_app or bool(_APP_HEADING.match(rest.strip()))
    return {"url": link, "name": clip(words, MAX_TITLE) if is_named else "", "address": address}
