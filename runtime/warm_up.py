"""Loads what the first messages will need, while the webhook is already accepting them."""

import gc

from domain.chat import Chat
from domain.language import LANGUAGES
from runtime.components import Components
from views.wording import Words

# By default they come every few messages, and mostly walk objects that a turn is still using.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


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
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
