"""What the users send, and what the stand-in model says to it."""

import random

from domain.dialogue import ToolCall
from simulator.standins.line import LineStandIn
from simulator.standins.openai_prompt import SeenPrompt
from simulator.webhooks import Event, Source, group, user

PLACES = ("Taipei", "京都", "Osaka", "花蓮", "Bangkok", "札幌", "London", "Москва", "Seoul", "台南")
CRIES = ("救命", "助けて", "call an ambulance", "ช่วยด้วย", "Помогите")
OPEN_QUESTION = "tell me a story"
MESSAGES = (
    "{} weather",
    "{} sights",
    "{} time",
    "{} earthquake",
    "Will it rain in {} tomorrow, do I need an umbrella?",
    OPEN_QUESTION,
    "how much is that in our money",
    "what is the news",
)
MODEL_CALLS = {
    "money": ToolCall.of("convert_currency", amount=100, source="USD", target="TWD"),
    "news": ToolCall.of("search_web", query="news"),
}


def person(number: int) -> Source:
    return user(f"U{number:032x}")


def member(chat: int, number: int) -> Source:
    return group(f"C{chat:032x}", f"U{number:032x}")


def chat_of(number: int) -> Source:
    """Return a private chat, or for one number in five a group."""
    return person(number) if number % 5 else member(number, number)


def saying(line: LineStandIn, source: Source, text: str) -> Event:
    return line.events.text(source, text if source["type"] == "user" else f"Tabibot {text}")


def pin(line: LineStandIn, source: Source, rng: random.Random) -> Event:
    """Return a pin somewhere in Japan, whose weather is unlikely to be cached."""
    return line.events.location(source, rng.uniform(33, 37), rng.uniform(133, 139))


def anything(line: LineStandIn, source: Source, rng: random.Random) -> Event:
    kind = rng.random()
    if source["type"] == "user" and kind < 0.05:
        return pin(line, source, rng)
    if source["type"] == "user" and kind < 0.1:
        event = line.events.audio(source, 3000)
        line.add_content(event["message"]["id"], b"voice", "audio/x-m4a", 1)
        return event
    if kind < 0.2:
        return line.events.postback(source, 'find_places {"location":"Kyoto","category":"food"}')
    return saying(line, source, rng.choice(MESSAGES).format(rng.choice(PLACES)))


def needing_nothing(line: LineStandIn, source: Source, rng: random.Random) -> Event:
    """Return a tap or a keyword whose answer needs neither the model nor a provider."""
    if rng.random() < 0.5:
        return line.events.postback(source, 'get_current_time {"location":"London"}')
    return saying(line, source, f"{rng.choice(PLACES)} time")


def play(prompt: SeenPrompt) -> str | ToolCall:
    wanted = (call for word, call in MODEL_CALLS.items() if prompt.user_text.endswith(word))
    return "A sample answer." if prompt.tool_results else next(wanted, "A sample story.")
