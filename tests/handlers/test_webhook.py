import base64
import hmac
import json

import pytest
import sqlalchemy as sa

from simulator.webhooks import signed, standby, user
from tests.support.bot import ALICE, BOB


def post_raw(bot, body, signature=None):
    signature = signature or base64.b64encode(hmac.digest(b"test-secret", body, "sha256")).decode()
    return bot.client.post(
        "/callback", data=body, headers={"X-Line-Signature": signature}
    ).status_code


def test_lines_verify_call_gets_200_only_when_signed(bot):
    body = b'{"destination":"U00000000000000000000000000000000","events":[]}'
    assert post_raw(bot, body, "Rt6SDYXDhyEdtR21K8t6A4SyUVp1tcrWb2titz3O+0E=") == 200
    assert bot.client.post("/callback", data=body).status_code == 400


@pytest.mark.parametrize("signature", ["AAAA", "é", " "])
def test_a_forged_signature_gets_400_and_no_answer(bot, line, signature):
    body, _ = signed([line.events.text(user(ALICE), "help")], line.channel_secret)
    assert post_raw(bot, body, signature) == 400
    assert line.sent == []


@pytest.mark.parametrize("style", [{"ensure_ascii": False}, {"ensure_ascii": True, "indent": 3}])
def test_the_signature_is_over_the_raw_body(bot, line, style):
    body = json.dumps({"events": [line.events.text(user(ALICE), "🌧")]}, **style).encode()
    assert post_raw(bot, body) == 200
    assert len(line.sent) == 1


@pytest.mark.parametrize(("size", "status"), [(1_000_000, 200), (1_000_001, 413), (3_000_000, 413)])
def test_the_size_limit(bot, size, status):
    assert post_raw(bot, b'{"events":[]}'.ljust(size)) == status


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"{}", b'{"events":5}', b"\xff\xfe", b"[" * 100_000], ids=range(6)
)
def test_a_signed_body_that_is_no_webhook_gets_400(bot, body):
    assert post_raw(bot, body) == 400


def test_odd_events_do_not_harm_their_neighbours(bot, line):
    text = line.events.text(user(BOB), "help")
    odd = [
        None,
        "text",
        {},
        {"type": "message"},
        line.events.event("somethingNew", user(BOB)),
        text | {"source": {"type": "spaceship"}},
        text | {"timestamp": "soon"},
        text | {"message": {"type": "text", "id": "1", "text": ["x"]}},
        text | {"webhookEventId": "a\0b"},
    ]
    assert bot.post(*odd, line.events.text(user(ALICE), "help")).status_code == 200
    assert [each.chat_id for each in line.sent] == [ALICE]


def test_an_event_with_only_the_essential_fields_is_answered_once(chat):
    event = chat.events.text(chat.source, "Paris time")
    for field in ("webhookEventId", "deliveryContext", "mode"):
        del event[field]
    del event["message"]["quoteToken"]
    assert "Paris" in chat.sends(event).text
    assert not chat.sends(event)


def test_text_that_no_database_takes_is_still_answered(either_database, chat, model):
    model.says("Odd\0 indeed.")
    assert chat.says("half \ud83c a pair \0 and a nul").text == "Odd indeed."


def test_events_that_cannot_be_stored_get_5xx(bot, line):
    with bot.components.store.engine.begin() as connection:
        connection.execute(sa.text("DROP TABLE events"))
    assert bot.post(line.events.text(user(ALICE), "help")).status_code == 503


def test_standby_mode_is_silent(chat, bot):
    assert not chat.sends(standby(chat.events.text(chat.source, "Reykjavik weather")))
    assert "Reykjavik" not in bot.everything_stored()


def test_a_line_emoji_does_not_reach_the_model(chat, model):
    model.says("Hello.")
    chat.says("😀()Osaka, what fun", emojis=["()"])
    assert model.prompts[-1].user_text.endswith("😀 Osaka, what fun")


def test_a_new_friend_is_welcomed_in_their_profiles_language(chat, line):
    line.profiles[ALICE] = {"language": "zh-Hant"}
    assert "東京天氣" in chat.sends(chat.events.follow(chat.source)).text
    assert "語音" in chat.sends(chat.events.sticker(chat.source)).text


def test_the_welcome_needs_no_profile(chat):
    assert "Tokyo weather" in chat.sends(chat.events.follow(chat.source)).text
