from agent.matcher.matcher import Matcher
from benchmarks.matcher import TOOLS, scores
from places.gazetteer import Gazetteer

# The target is 80%. Those below it are held where they stand, so that they cannot slip.
# Making no guess when an unknown word touches the place or the day costs a few right ones.
FLOORS = {"zh-TW": 0.8, "zh-CN": 0.78, "ja": 0.8, "en": 0.78, "th": 0.73}
DIRECT_FLOOR = 0.38


def test_the_matcher_keeps_the_targets_it_meets_on_massive(kit, contract_data):
    matcher = Matcher(kit.context.providers[Gazetteer], kit.context.providers.clock, TOOLS)
    scored = {score.name: score for score in scores(matcher, contract_data, "dev")}
    assert [name for name, score in scored.items() if score.direct] == []
    assert [name for name, score in scored.items() if score.wasted_share >= 0.02] == []
    assert [name for name, score in scored.items() if score.direct_share < DIRECT_FLOOR] == []
    assert [name for name, floor in FLOORS.items() if scored[name].right_share < floor] == []
