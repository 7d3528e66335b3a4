"""What every interface shares: providers, the store, the model and the tools."""

from sqlalchemy.exc import ArgumentError, DBAPIError

from agent.assistant import Assistant
from agent.matcher.matcher import Matcher
from agent.models import ModelClient
from config.settings import Settings, SettingsError
from domain.clock import Clock
from places.gazetteer import Gazetteer
from places.operator_place import OperatorPlace
from providers.base import Providers
from store.store import Store
from tools.catalogue import configured_tools
from tools.facts.service import OperatorFacts
from tools.plugins.tool import plugin_tools
from tools.toolbox import Toolbox


class Components:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self.store = open_store(settings, clock)
        self.providers = Providers(settings, clock, self.store)
        _ = self.providers[OperatorPlace].place  # A wrong BOT_LOCATION stops the start.
        self.model = ModelClient(settings)
        self.toolbox = Toolbox(configured_tools(settings), settings.direct_answers)
        self.toolbox.add(plugin_tools(self.providers, on_late=self.toolbox.add))
        choices = ["auto", "none", *(spec.name for spec in self.toolbox.specs)]
        if settings.tool_choice not in choices:
            self.close()
            raise SettingsError(f"The tool choice must be one of: {', '.join(choices)}.")
        facts = self.providers[OperatorFacts].for_instructions
        matcher = Matcher(self.providers[Gazetteer], clock, self.toolbox.tools)
        self.assistant = Assistant(settings, self.toolbox, matcher, self.model, facts)

    def close(self) -> None:
        self.toolbox.pool.shutdown(wait=False, cancel_futures=True)
        self.providers.close()
        self.model.close()
        self.store.close()


def open_store(settings: Settings, clock: Clock) -> Store:
    try:
        return Store(settings, clock)
    except (DBAPIError, ArgumentError, ValueError) as error:
        # The driver's first line names the cause, and never the password.
        cause = str(error.orig).partition("\n")[0] if isinstance(error, DBAPIError) else "malformed"
        raise SettingsError(f"The database at DATABASE_URL cannot be opened: {cause}") from None
