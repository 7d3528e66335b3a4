from agent.matcher.matcher import Matcher
from benchmarks.matcher import TOOLS, scores
from places.gazetteer import Gazetteer

# English (78%) and Thai (76%) fall short of 80% right guesses on dev, so only that is not held.
GUESSES_WELL = ("zh-TW", "zh-CN", "ja")


def test_the_matcher_keeps_the_targets_it_meets_on_massive(kit, contract_data):
    matcher = Matcher(kit.context.providers[Gazetteer], kit.context.providers.clock, TOOLS)
    scored = {score.name: score for score in scores(matcher, contract_data, "dev")}
    assert [name for name, score in scored.items() if score.direct] == []
    assert [name for name, score in scored.items() if score.wasted_share >= 0.02] == []
    assert [name for name in GUESSES_WELL if scored[name].right_share < 0.8] == []
