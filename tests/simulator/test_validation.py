import copy
import random

import pytest
import yaml

from scripts.support.cards import assert_valid, texts
from simulator.validation import message_faults

WORD = {"type": "text", "text": "hi"}
ICON = {"type": "icon", "url": "https://example.com/a.png"}
SHARE = {"type": "location", "label": "Here"}


def box(*contents, layout="vertical", **style):
    return {"type": "box", "layout": layout, "contents": list(contents), **style}


def bubble(*contents, **fields):
    return {"type": "bubble", "body": box(*contents), **fields}


def flex(container, alt="alt"):
    return {"type": "flex", "altText": alt, "contents": container}


def card(*contents):
    return flex(bubble(*contents))


def carousel(*bubbles):
    return flex({"type": "carousel", "contents": list(bubbles)})


def say(text, **fields):
    return {"type": "text", "text": text, **fields}


def quick(*actions):
    return say("hi", quickReply={"items": [{"type": "action", "action": it} for it in actions]})


def button(**action):
    return {"type": "button", "action": {"label": "Go", **action}}


def link(uri):
    return card(button(type="uri", uri=uri))


def emoji_at(index):
    return say("😀$", emojis=[{"index": index, "productId": "p", "emojiId": "001"}])


PIN = {"type": "location", "title": "t", "address": "a", "latitude": 0, "longitude": -150.0}
PICTURE = {**ICON, "type": "image"}

# The last message that LINE takes, the first that it refuses, and why.
EDGES = [
    (say("😀" * 2500), say("😀" * 2501), "between 0 and 5000"),
    (say("."), say(""), "May not be empty"),
    (emoji_at(2), emoji_at(1), "that of a $"),
    (say("{{x}}", type="textV2"), say("{x}", type="textV2"), "brace"),
    (flex(bubble(), "a" * 1500), flex(bubble(), "a" * 1501), "altText"),
    (quick(*[SHARE] * 13), quick(*[SHARE] * 14), "between 1 and 13"),
    (quick(SHARE), quick(), "between 1 and 13"),
    (quick(SHARE | {"label": "a" * 20}), quick(SHARE | {"label": "a" * 21}), "label"),
    (quick(SHARE), card(button(**SHARE)), "only in a quick reply"),
    (
        card(button(type="postback", data="a" * 300)),
        card(button(type="postback", data="a" * 301)),
        "data",
    ),
    (
        link("https://example.com/" + "%E6%9D%B1" * 108),
        link("https://example.com/" + "%E6%9D%B1" * 109),
        "1000",
    ),
    (link("https://example.com/%E6%9D%B1"), link("https://example.com/東"), "percent-encoded"),
    (link("tel:119"), link("mailto:a@example.com"), "invalid uri scheme"),
    (link("https://example.com/apk"), link("https://example.com/a.apk"), "invalid uri"),
    (card(PICTURE), card(PICTURE | {"url": "http://example.com/a.png"}), "invalid uri scheme"),
    (
        card(PICTURE | {"aspectRatio": "1:3"}),
        card(PICTURE | {"aspectRatio": "1:3.1"}),
        "three times",
    ),
    (card(WORD), card(say("")), "must be non-empty text"),
    (card(say(" a")), card(say(" \u3000\n")), "non-empty"),
    (
        card({"type": "text", "contents": [say("a", type="span")]}),
        card({"type": "text"}),
        "needs text",
    ),
    (card(say("あ" * 9900)), card(say("あ" * 10_000)), "30 KB"),
    (carousel(*[bubble(say("あ" * 8000))] * 2), carousel(*[bubble(say("あ" * 8400))] * 2), "50 KB"),
    (carousel(*[bubble()] * 12), carousel(*[bubble()] * 13), "between 1 and 12"),
    (carousel(bubble(), bubble(size="mega")), carousel(bubble(), bubble(size="kilo")), "same size"),
    (card(box(ICON, layout="baseline")), card(box(ICON)), "contents[0].type"),
    (card(box(WORD, layout="baseline")), card(box(box(), layout="baseline")), "icon, text, filler"),
    (card(WORD | {"color": "#11223344"}), card(WORD | {"color": "#123"}), "#RRGGBB"),
    (card(WORD | {"size": "3xl"}), card(WORD | {"size": "xxxl"}), "size"),
    (card(box(width="12.5%")), card(box(width="12")), "width"),
    (card(WORD | {"flex": 2}), card(WORD | {"flex": 1.5}), "integer"),
    (card(WORD | {"maxLines": 2}), card(WORD | {"max_lines": 2}), "unknown field"),
    (PIN, PIN | {"address": ""}, "May not be empty"),
]


@pytest.mark.parametrize(("taken", "refused", "reason"), EDGES, ids=[edge[2] for edge in EDGES])
def test_each_limit_is_exact(taken, refused, reason):
    assert message_faults([taken]) == []
    [fault] = message_faults([refused])
    assert reason in fault


@pytest.mark.parametrize("count", [0, 6])
def test_a_request_holds_one_to_five_messages(count):
    assert message_faults([WORD] * count) == ["messages: Size must be between 1 and 5"]


def test_a_fault_names_its_place():
    assert message_faults([WORD, card(WORD, say(""))]) == [
        "messages[1].contents.body.contents[1].text: must be non-empty text"
    ]


def test_endless_nesting_is_a_fault_not_a_crash():
    nested = box()
    for _ in range(2000):
        nested = box(nested)
    assert message_faults([card(nested)]) == ["messages: boxes are nested too deeply"]


def test_a_value_of_the_wrong_type_anywhere_is_a_fault_not_a_crash():
    chance = random.Random(3)
    for _ in range(1000):
        message = node = copy.deepcopy(chance.choice(EDGES)[0])
        while True:
            key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not node[key] or not isinstance(node[key], dict | list) or chance.random() < 0.2:
                break
            node = node[key]
        node[key] = chance.choice([None, [[]], {"odd": []}, -999.5])
        assert message_faults([message]), message


def test_card_helpers_read_in_order_and_refuse_what_line_would():
    spans = {"type": "text", "contents": [say("1", type="span"), say("2", type="span")]}
    shown = bubble(spans, button(type="message", text="x"), header=box(WORD))
    assert texts(shown) == ["hi", "12", "Go"]
    assert_valid(shown)
    with pytest.raises(AssertionError, match="non-empty"):
        assert_valid(bubble(say("")))


def test_every_flex_field_and_choice_in_lines_schema_is_known(contract_data):
    text = (contract_data / "reference/line-openapi/messaging-api.yml").read_text("utf-8")
    schemas = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))["components"][
        "schemas"
    ]
    hosts = {
        "FlexBubble": lambda fields: flex(bubble() | fields),
        "FlexBox": lambda fields: card(box() | fields),
        "FlexText": lambda fields: card(WORD | fields),
        "FlexSpan": lambda fields: card(WORD | {"contents": [say("a", type="span") | fields]}),
        "FlexButton": lambda fields: card(button(type="message", text="x") | fields),
        "FlexImage": lambda fields: card(PICTURE | fields),
        "FlexIcon": lambda fields: card(box(ICON | fields, layout="baseline")),
        "FlexSeparator": lambda fields: card({"type": "separator"} | fields),
    }
    for name, host in hosts.items():
        for field, schema in schemas[name]["allOf"][1]["properties"].items():
            [fault] = message_faults([host({field: None})])
            assert f".{field}" in fault and "unknown field" not in fault
            for choice in schema.get("enum", ()):
                assert message_faults([host({field: choice})]) == []
