"""The fixed prefix, which every model call pays for."""

from agent.instructions import instructions
from agent.models import chat
from agent.models.dialect import choose_dialect
from config.settings import Settings
from domain.dialogue import Prompt, compact_json
from tools.catalogue import configured_tools
from tools.toolbox import Toolbox

MAX_TOKENS = 2500
# OpenAI's o200k_base tokenizer gives 4.2 for this text.
CHARACTERS_PER_TOKEN = 4


def test_the_instructions_and_default_tools_stay_under_the_token_budget():
    settings = Settings()
    prompt = Prompt(instructions(settings, ""), Toolbox(configured_tools(settings)).specs, [])
    body = chat.request(prompt, choose_dialect(settings))
    sent = compact_json([body["messages"], body["tools"]])
    assert len(sent) < MAX_TOKENS * CHARACTERS_PER_TOKEN
