"""Whether a text is in the script that a country's people read."""

import re

_HAN = "[\u3400-\u9fff]"
SCRIPTS = dict.fromkeys(("TW", "CN", "HK", "MO"), _HAN) | {
    "JP": f"[ぁ-ヺ]|{_HAN}",
    "KR": "[가-힣]",
    "TH": "[ก-๎]",
    "RU": "[А-я]",
}


def lacks_local_script(text: str, country_code: str) -> bool:
    """Whether the country is known to write in a script that the text has none of."""
    return country_code in SCRIPTS and not re.search(SCRIPTS[country_code], text)
