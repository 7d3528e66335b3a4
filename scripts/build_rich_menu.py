"""Redraws the rich menu's pictures: python -m scripts.build_rich_menu

Needs Chromium and the Noto Sans fonts, CJK and Thai included.
"""

from html import escape

from domain.clock import utc_now
from domain.language import LANGUAGES
from scripts.support.screenshots import browser, new_page
from views import flex
from views.rich_menu import COLUMNS, ROWS, TILE_HEIGHT, TILE_WIDTH, menu_buttons, picture_path
from views.wording import Words

# Han characters are drawn differently in each region.
FONTS = {
    "zh-TW": "Noto Sans CJK TC",
    "zh-CN": "Noto Sans CJK SC",
    "ja": "Noto Sans CJK JP",
    "th": "Noto Sans Thai",
}
# A colour, and strokes on a grid of 48.
ICONS = {
    "weather": (
        flex.BRAND,
        "M11.5 23a8 8 0 1 1 14-7M18 4v1M5 17H4M8 7l1 1M28 7l-1 1"
        "M17 41a7 7 0 0 1 0-14h1a10 10 0 0 1 19.5 2A6 6 0 0 1 37 41z",
    ),
    "sights": (
        flex.GREEN,
        "M9 14h6l3-5h12l3 5h6a4 4 0 0 1 4 4v17a4 4 0 0 1-4 4H9a4 4 0 0 1-4-4V18a4 4 0 0 1 4-4z"
        "M17 26a7 7 0 1 0 14 0a7 7 0 1 0-14 0",
    ),
    "trip": (
        flex.AMBER,
        "M10 15h28a4 4 0 0 1 4 4v17a4 4 0 0 1-4 4H10a4 4 0 0 1-4-4V19a4 4 0 0 1 4-4z"
        "M18 15V9h12v6M14 15v25M34 15v25",
    ),
    "emergency": (flex.RED, "M13 35V26a11 11 0 0 1 22 0v9M9 35h30v6H9zM24 4v4M8 11l3 3M40 11l-3 3"),
    "settings": (flex.MUTED, "M7 12h34M7 24h34M7 36h34M16 7v10M32 19v10M21 31v10"),
    "help": (flex.BRAND, "M15 16a9 9 0 1 1 14 7.5c-3 2-5 3.5-5 7.5M24 40v.5"),
}
STYLE = f"""
body {{ margin: 0; height: 100vh; display: grid; background: {flex.LINE_COLOUR};
  grid: repeat({ROWS}, 1fr) / repeat({COLUMNS}, 1fr); padding: 10px; box-sizing: border-box; }}
div {{ margin: 10px; border-radius: 44px; background: {flex.WHITE}; color: {flex.INK};
  display: grid; place-content: center; justify-items: center; gap: 26px;
  font-size: 58px; font-weight: 700; line-height: 84px; white-space: nowrap; }}
svg {{ width: 132px; padding: 38px; border-radius: 50%; fill: none; stroke: {flex.WHITE};
  stroke-width: 3.4; stroke-linecap: round; stroke-linejoin: round; }}
"""


def page_for(words: Words) -> str:
    tiles = "".join(
        f'<div><svg viewBox="0 0 48 48" style="background: {ICONS[icon][0]}">'
        f'<path d="{ICONS[icon][1]}"/></svg>{escape(label)}</div>'
        for icon, (label, _call) in menu_buttons(words).items()
    )
    font = FONTS.get(words.language, "Noto Sans")
    return f"<!doctype html><style>{STYLE}</style><body style=\"font-family: '{font}'\">{tiles}"


def main() -> None:
    with browser() as chromium:
        page = new_page(chromium, COLUMNS * TILE_WIDTH, ROWS * TILE_HEIGHT)
        for language in LANGUAGES:
            page.set_content(page_for(Words(language, utc_now())))
            page.screenshot(path=picture_path(language))


if __name__ == "__main__":
    main()
