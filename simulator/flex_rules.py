"""What LINE accepts as a Flex container."""

from collections.abc import Sequence
from typing import Any

from simulator.action_rules import action, https_url
from simulator.checks import (
    Fault,
    Rule,
    array,
    boolean,
    by_type,
    in_turn,
    integer,
    json_size,
    matching,
    one_of,
    record,
    rule,
    string,
    under,
)

# LINE does not say how it measures a KB; these take the smaller one, of raw UTF-8.
MAX_BUBBLE_BYTES = 30_000
MAX_CAROUSEL_BYTES = 50_000

_NUMBER = r"\d+(?:\.\d+)?"
_PIXELS = f"{_NUMBER}px"
_PERCENT = f"{_NUMBER}%"
_GAPS = "none|xs|sm|md|lg|xl|xxl"
_SIZES = "xxs|xs|sm|md|lg|xl|xxl|3xl|4xl|5xl"


def _measure(*forms: str) -> Rule:
    pattern = "|".join(forms)
    examples = pattern.replace(_NUMBER, "N").replace("-?", "").replace("|", ", ")
    return matching(pattern, f"must be one of {examples}")


def _is_not_too_tall(ratio: str) -> bool:
    width, height = map(float, ratio.split(":"))
    return 0 < height <= 3 * width


_colour = matching("#[0-9A-Fa-f]{6}(?:[0-9A-Fa-f]{2})?", "must be #RRGGBB or #RRGGBBAA")
_gap = _measure(_GAPS, _PIXELS)
_length = _measure(_PIXELS, _PERCENT)
_padding = _measure(_GAPS, _PIXELS, _PERCENT)
_offset = _measure(_GAPS, f"-?{_PIXELS}", f"-?{_PERCENT}")
_font_size = _measure(_SIZES, _PIXELS)
_ratio = in_turn(
    matching(f"{_NUMBER}:{_NUMBER}", "must be width:height"),
    rule(_is_not_too_tall, "the height may be at most three times the width"),
)
_tap = action(40)
_flex = integer(0)
_align = one_of("start", "end", "center")
_gravity = one_of("top", "bottom", "center")
_shrink = one_of("shrink-to-fit")
_SIDES = ("Top", "Bottom", "Start", "End")
_PLACEMENT = {
    "margin": _gap,
    "position": one_of("relative", "absolute"),
    **{f"offset{side}": _offset for side in _SIDES},
}
_TEXT_STYLE = {
    "text": in_turn(string(30_000, 0), rule(str.strip, "must be non-empty text")),
    "size": _font_size,
    "color": _colour,
    "weight": one_of("regular", "bold"),
    "style": one_of("normal", "italic"),
    "decoration": one_of("none", "underline", "line-through"),
}

_components: dict[str, Rule] = {}
_stacked = array(by_type(_components, "box button image text separator filler"), 0, 10_000)
_on_baseline = array(by_type(_components, "icon text filler"), 0, 10_000)


def _children(box: dict[str, Any]) -> Sequence[Fault]:
    check = _on_baseline if box["layout"] == "baseline" else _stacked
    return under(".contents", check(box["contents"]))


_gradient = record(
    "angle startColor endColor",
    angle=matching(f"{_NUMBER}deg", "must be such as 90deg"),
    centerPosition=_measure(_PERCENT),
    **dict.fromkeys(("startColor", "centerColor", "endColor"), _colour),
)
_box = record(
    "layout contents",
    layout=one_of("horizontal", "vertical", "baseline"),
    contents=rule(lambda contents: isinstance(contents, list), "must be an array"),
    flex=_flex,
    spacing=_gap,
    backgroundColor=_colour,
    background=by_type({"linearGradient": _gradient}),
    borderColor=_colour,
    borderWidth=_measure("none|light|normal|medium|semi-bold|bold", _PIXELS),
    cornerRadius=_gap,
    action=_tap,
    justifyContent=one_of(
        "center", "flex-start", "flex-end", "space-between", "space-around", "space-evenly"
    ),
    alignItems=one_of("center", "flex-start", "flex-end"),
    **dict.fromkeys(("width", "maxWidth", "height", "maxHeight"), _length),
    **{f"padding{side}": _padding for side in ("All", *_SIDES)},
    **_PLACEMENT,
)
_text = record(
    contents=array(by_type(_components, "span"), 0, 10_000),
    flex=_flex,
    align=_align,
    gravity=_gravity,
    wrap=boolean,
    lineSpacing=_measure(_PIXELS),
    maxLines=integer(0),
    action=_tap,
    adjustMode=_shrink,
    scaling=boolean,
    **_TEXT_STYLE,
    **_PLACEMENT,
)
_has_words = rule(lambda text: text.get("text") or text.get("contents"), "needs text or contents")
_components.update(
    box=in_turn(_box, _children),
    text=in_turn(_text, _has_words),
    span=record("text", **_TEXT_STYLE),
    button=record(
        "action",
        action=action(40, needs_label=True),
        flex=_flex,
        color=_colour,
        style=one_of("primary", "secondary", "link"),
        height=one_of("sm", "md"),
        gravity=_gravity,
        adjustMode=_shrink,
        scaling=boolean,
        **_PLACEMENT,
    ),
    image=record(
        "url",
        url=https_url,
        flex=_flex,
        align=_align,
        gravity=_gravity,
        size=_measure(_SIZES, "full", _PIXELS, _PERCENT),
        aspectRatio=_ratio,
        aspectMode=one_of("fit", "cover"),
        backgroundColor=_colour,
        action=_tap,
        animated=boolean,
        **_PLACEMENT,
    ),
    video=record(
        "url previewUrl altContent",
        url=https_url,
        previewUrl=https_url,
        altContent=by_type(_components, "box image"),
        aspectRatio=_ratio,
        action=_tap,
    ),
    icon=record(
        "url", url=https_url, size=_font_size, aspectRatio=_ratio, scaling=boolean, **_PLACEMENT
    ),
    separator=record(margin=_gap, color=_colour),
    filler=record(flex=_flex),
)

_block = by_type(_components, "box")
_block_style = record(backgroundColor=_colour, separator=boolean, separatorColor=_colour)
_bubble = in_turn(
    record(
        size=one_of("nano", "micro", "deca", "hecto", "kilo", "mega", "giga"),
        direction=one_of("ltr", "rtl"),
        header=_block,
        hero=by_type(_components, "box image video"),
        body=_block,
        footer=_block,
        styles=record(**dict.fromkeys(("header", "hero", "body", "footer"), _block_style)),
        action=_tap,
    ),
    rule(lambda it: it.keys() & {"header", "hero", "body", "footer"}, "needs at least one block"),
    json_size(MAX_BUBBLE_BYTES),
)
_carousel = in_turn(
    record("contents", contents=array(by_type({"bubble": _bubble}), 1, 12)),
    rule(
        lambda it: len({bubble.get("size", "mega") for bubble in it["contents"]}) == 1,
        "bubbles must all be the same size",
    ),
    json_size(MAX_CAROUSEL_BYTES),
)

flex_container = by_type({"bubble": _bubble, "carousel": _carousel})
