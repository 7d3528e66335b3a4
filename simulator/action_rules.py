"""What LINE accepts as an address and as an action."""

from urllib.parse import urlsplit

from simulator.checks import Rule, by_type, in_turn, matching, one_of, record, rule, string

_ENCODED = r"(?:[\w\-.~:/?#\[\]@!$&'()*+,;=]|%[0-9A-Fa-f]{2})+"
_QUICK_REPLY_ONLY = ("location", "camera", "cameraRoll")


def _has_target(uri: str) -> bool:
    try:
        parts = urlsplit(uri)
    except ValueError:
        return False
    target = parts.path if parts.scheme == "tel" else parts.hostname
    return bool(target) and not parts.path.lower().endswith(".apk")


def _address(schemes: str, most: int) -> Rule:
    return in_turn(
        string(most),
        matching(f"(?s)(?:{schemes}):.*", "invalid uri scheme"),
        matching(_ENCODED, "invalid uri: must be percent-encoded"),
        rule(_has_target, "invalid uri"),
    )


https_url = _address("https", 2000)
_link = _address("https|http|line|tel", 1000)


def action(label_units: int, *, needs_label: bool = False, in_quick_reply: bool = False) -> Rule:
    def kind(required: str = "", /, **fields: Rule) -> Rule:
        label = string(label_units, least=int(needs_label))
        return record(required + " label" * needs_label, label=label, **fields)

    short = string(300)
    moment = string(16)
    postback = kind(
        "data",
        data=short,
        displayText=short,
        fillInText=short,
        inputOption=one_of("closeRichMenu", "openRichMenu", "openKeyboard", "openVoice"),
    )
    opens_keyboard = rule(
        lambda it: "fillInText" not in it or it.get("inputOption") == "openKeyboard",
        "fillInText needs inputOption openKeyboard",
    )
    kinds = {
        "postback": in_turn(postback, opens_keyboard),
        "message": kind("text", text=short),
        "uri": kind("uri", uri=_link, altUri=record(desktop=_link)),
        "clipboard": kind("clipboardText", clipboardText=string(1000)),
        "datetimepicker": kind(
            "data mode",
            data=short,
            mode=one_of("date", "time", "datetime"),
            initial=moment,
            min=moment,
            max=moment,
        ),
    }
    elsewhere = rule(lambda _: False, "this action is allowed only in a quick reply")
    kinds |= dict.fromkeys(_QUICK_REPLY_ONLY, kind() if in_quick_reply else elsewhere)
    return by_type(kinds)
