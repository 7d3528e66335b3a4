import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from config.settings import Settings
from domain.report import TurnReport
from simulator.gestures import CHATS
from simulator.page import create_page
from simulator.standins.line import InvalidLineCall, LineStandIn, Sent
from simulator.transcript import Transcript
from views import flex
from views.messages import pack
from views.view import View

OWN = {"Origin": "http://localhost"}
HELLO = {"chat": "private", "type": "text", "text": "hello"}


@pytest.fixture
def delivered():
    return []


@pytest.fixture
def transcript():
    return Transcript()


@pytest.fixture
def client(clock, delivered, transcript):
    def post_to_bot(event):
        delivered.append(event)
        return 200

    parts = Settings(), LineStandIn(clock), transcript, post_to_bot
    return create_page(*parts, offline=True).test_client()


@pytest.mark.parametrize(
    "headers",
    [{}, {"Origin": "null"}, {"Origin": "https://other.invalid"}, {"Origin": "http://localhost:1"}],
)
def test_only_its_own_page_may_send(client, delivered, headers):
    assert client.post("/api/gestures", json=HELLO, headers=headers).status_code == 403
    assert delivered == []


@pytest.mark.parametrize("path", ["/", "/main.js", "/api/entries"])
def test_another_host_name_is_refused(client, path):
    assert client.get(path, headers={"Host": "other.invalid"}).status_code == 400
    assert "default-src 'self'" in client.get(path).headers["Content-Security-Policy"]


def test_a_bad_gesture_is_named_and_not_sent(client, delivered):
    pin = {"chat": "private", "type": "pin", "latitude": 121.5, "longitude": 25}
    refusal = client.post("/api/gestures", json=pin, headers=OWN)
    assert refusal.text == "latitude: Input should be less than or equal to 90"
    assert client.post("/api/gestures", data="{", headers=OWN).status_code == 400
    assert delivered == []


def test_the_bots_name_is_a_real_mention_in_the_group(client, delivered):
    gesture = {"chat": "group", "speaker": "Mei", "type": "text", "text": "😀 @Tabibot 台北天氣"}
    assert client.post("/api/gestures", json=gesture, headers=OWN).status_code == 204
    [mentionee] = delivered[0]["message"]["mention"]["mentionees"]
    assert (mentionee["index"], mentionee["length"], mentionee["isSelf"]) == (3, 8, True)


@pytest.fixture
def chat_page(page, client):
    server = make_server("127.0.0.1", 0, client.application, threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    page.goto(f"http://127.0.0.1:{server.port}")
    page.get_by_text("You added Tabibot.").wait_for()
    yield page
    server.shutdown()


def test_any_message_of_a_member_can_be_quoted(chat_page, client, delivered):
    page = chat_page
    page.get_by_role("button", name="Group").click()
    page.get_by_text("Tabibot joined the group.").wait_for()
    for shown, gesture in {
        "Lunch?": {"type": "text", "text": "Lunch?"},
        "📍 Inn": {"type": "pin", "latitude": 35, "longitude": 135, "title": "Inn"},
        "🎤 a.m4a": {"type": "voice", "text": "a.m4a", "content": "AAAA", "mime_type": "audio/mp4"},
        "Photo": {"type": "photo", "jpeg": "AAAA"},
    }.items():
        from_mei = page.locator(".said", has=page.locator(".speaker", has_text="Mei"))
        count = from_mei.count()
        client.post(
            "/api/gestures", json={"chat": "group", "speaker": "Mei", **gesture}, headers=OWN
        )
        from_mei.nth(count).get_by_role("button", name="Quote").click()
        page.get_by_label("Message", exact=True).fill("@Tabibot this one")
        with page.expect_response("**/gestures"):
            page.get_by_title("Send", exact=True).click()
        expect(page.locator(".quoted").last).to_have_text(shown)
        assert delivered[-1]["message"]["quotedMessageId"] == delivered[-2]["message"]["id"]


def test_the_trace_folds_away_at_phone_width(chat_page, transcript, delivered):
    transcript.add_report(delivered[0]["webhookEventId"], TurnReport("fixed"))
    detail = chat_page.get_by_text("0 tokens")
    chat_page.set_viewport_size({"width": 1200, "height": 800})
    expect(detail).to_be_visible()
    chat_page.set_viewport_size({"width": 390, "height": 800})
    expect(detail).to_be_hidden()
    chat_page.get_by_text("Fixed wording").click()
    expect(detail).to_be_visible()


def test_the_words_above_a_tall_card_are_seen_at_phone_width(chat_page, transcript):
    chat_page.set_viewport_size({"width": 390, "height": 800})
    tall = View("Take an umbrella.", flex.bubble(*[flex.text("Rain")] * 40))
    transcript.add_call(
        Sent("push", CHATS["private"], pack([tall.summary], [tall]), None, ["1", "2"])
    )
    expect(chat_page.get_by_text("Take an umbrella.")).to_be_in_viewport(ratio=1)


def test_pushes_refusals_stickers_and_every_kind_of_quick_reply(chat_page, transcript, delivered):
    page = chat_page
    actions = [
        {"type": "uri", "label": "Map", "uri": f"{page.url}avatar.svg"},
        {"type": "location", "label": "Here"},
        {"type": "message", "label": "Agree", "text": "Yes please"},
    ]
    items = [{"type": "action", "action": action} for action in actions]
    briefing = [{"type": "text", "text": "Good morning", "quickReply": {"items": items}}]
    transcript.add_call(InvalidLineCall("reply", ["messages[0].text: May not be empty"], None))
    transcript.add_call(Sent("push", "U" + "9" * 32, briefing, None, ["1"]))
    transcript.add_call(Sent("push", CHATS["private"], briefing, None, ["2"]))
    page.get_by_text("LINE refused the reply call. messages[0].text").wait_for()
    page.get_by_text("Pushed to another chat: Good morning").wait_for()
    page.get_by_text("Tabibot · push").wait_for()

    with page.expect_popup() as opened:
        page.get_by_role("button", name="Map").click()
    assert opened.value.url.endswith("avatar.svg")
    page.get_by_role("button", name="Here").click()
    expect(page.get_by_text("Boston Common")).to_be_visible()
    with page.expect_response("**/gestures"):
        page.get_by_role("button", name="Agree").click()
    expect(page.locator(".quick-reply")).to_have_count(0)
    page.get_by_title("Send a sticker").click()
    with page.expect_response("**/gestures"):
        page.get_by_text("👋").click()
    said, sticker = (event["message"] for event in delivered[1:])
    assert (said["text"], sticker["keywords"]) == ("Yes please", ["Hello"])
