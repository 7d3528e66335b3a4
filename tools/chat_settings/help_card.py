"""The welcome and the help card, which the operator's own greeting and questions lead."""

from collections.abc import Iterator

from domain.dialogue import ToolCall
from language.detection import detect_language
from language.folding import fold
from tools.chat_settings.card import settings_button
from tools.chat_settings.results import Help
from views import actions, flex
from views.menu import everyday_buttons
from views.text import clip
from views.view import View, present
from views.wording import Words

_MESSAGE_UNITS = 300
_ROWS_ON_A_SCREEN = 9


def welcome(about: Help, words: Words) -> View:
    if about.has_location:
        ours = words(
            "Hi, I’m {name}! Ask me about the weather here, or places to go nearby.",
            name=about.bot_name,
        )
    else:
        ours = words(
            "Hi, I’m {name}! Ask me about the weather, the time or places to go. "
            "Try “Tokyo weather”.",
            name=about.bot_name,
        )
    text = words.sentences(_greeting(about, ours, words), _group_hint(about, words))
    card = flex.bubble(flex.caption(words("Things to try")), *_suggestions(about))
    return View(text, card if about.suggestions else None, everyday_buttons(words))


@present.register
def _help(about: Help, words: Words) -> View:
    suggested = {fold(each) for each in about.suggestions}
    rows = [
        flex.row(flex.text(icon, flex=0), flex.text(example), spacing="md")
        for icon, example in _examples(about, words)
        if fold(example) not in suggested
    ]
    if suggested:  # The operator's questions take the room of the last examples.
        rows = rows[: _ROWS_ON_A_SCREEN - len(suggested)]
    call_staff = actions.tap(words("Talk to staff"), ToolCall.of("call_staff"))
    week = actions.tap(words("The week"), ToolCall.of("show_week"))
    entries = actions.tap(words("Staff’s changes"), ToolCall.of("show_entries"))
    card = flex.bubble(
        *_suggestions(about),
        flex.column(*rows, spacing="md", margin="lg" if about.suggestions else "none"),
        flex.credit(_group_hint(about, words)),
        header=flex.banner(about.bot_name, words("Things to try")),
        buttons=[
            flex.button(week if about.is_for_staff else call_staff if about.has_staff else None),
            flex.button(entries if about.is_for_staff else None),
            flex.button(settings_button(words("Settings"), "show")),
        ],
    )
    ours = words("I can help with the weather, the time, places to go and your trip.")
    return View(_greeting(about, ours, words), card, everyday_buttons(words)[:-1])


def _greeting(about: Help, ours: str, words: Words) -> str:
    """Lead with the operator's words, and add ours if none of theirs is in the chat's language."""
    written = {detect_language(line) for line in about.greeting.splitlines()}
    is_readable = words.language in written or written == {None}
    return about.greeting if is_readable else f"{about.greeting}\n{ours}".strip()


def _group_hint(about: Help, words: Words) -> str:
    hint = words(
        "In a group I answer only when you mention me, reply to me or start with “{name}”.",
        name=about.bot_name,
    )
    return "" if about.is_private else hint


def _suggestions(about: Help) -> Iterator[flex.Component]:
    """Yield a button for each question. They are boxes, since LINE's buttons cannot wrap text."""
    for question in about.suggestions:
        # In a group, the bot would not hear a question that lacks its name.
        said = question if about.is_private else f"{about.bot_name} {question}"
        yield flex.column(
            flex.text(question, color=flex.BRAND, weight="bold"),
            action=_say(question, said),
            backgroundColor=flex.PANEL,
            cornerRadius="8px",
            paddingAll="10px",
        )


def _say(label: str, text: str) -> actions.Action:
    label = clip(label, actions.MAX_LABEL_UNITS)
    return {"type": "message", "label": label, "text": clip(text, _MESSAGE_UNITS)}


def _examples(about: Help, words: Words) -> Iterator[tuple[str, str]]:
    """Yield things to say. With a place of its own, the bot names no other."""
    is_local = about.has_location
    if about.is_for_staff and about.has_model:
        yield "✏️", words("Staff: “Breakfast is now at 7:30”")
        yield "⭐", words("Staff: share a location, then “Recommend this café”")
    yield "🌤", words("Weather tomorrow") if is_local else words("Osaka weather tomorrow")
    yield "🏯", words("Sights nearby") if is_local else words("Kyoto sights")
    yield "⚠️", words("Any weather warnings?") if is_local else words("Taipei weather warnings")
    if not is_local:
        yield "🕒", words("London time")
    yield "📍", words("Share a location to see what is nearby")
    if not about.has_model:
        return
    yield "🚃", words("How do I get to the airport?")
    yield "📒", words("Send a booking, and I will keep it in your notebook")
    yield "📖", words("What should we eat in this town?")
    if not is_local:
        yield "🧳", words("We’re in Osaka from Monday to Friday")
    yield "⏰", words("Send us the weather every day at 7:00")
    yield "💱", words("How much is 10,000 yen?")
    yield "📷", words("Send a voice note, or a photo of a menu")
