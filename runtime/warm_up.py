"""Loads what the first messages will need, while the webhook is already accepting them."""

import gc

from domain.chat import Chat
from domain.language import LANGUAGES
from runtime.components import Components
from views.wording import Words


def warm_up(components: Components) -> None:
    providers = components.providers
    components.model.warm_up()
    now = providers.clock()
    for language in LANGUAGES:
        components.assistant.recognise("Tokyo weather tomorrow", Chat("", language))
        words = Words(language, now)
        words("Done.")
        words.day(now.date())
    gc.freeze()  # What is loaded by now lives for good, so collections need not walk it.
