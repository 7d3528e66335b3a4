"""The comparison of a reply with what its adapter reads."""

import pytest

from domain.clock import Deadline
from domain.place import Point
from domain.results import Unavailable
from providers.wikimedia import Wikipedia
from simulator.standins.wikimedia import WikipediaStandIn
from tests.contracts.traffic import Traffic
from tools.weather.sources.open_meteo import OpenMeteo


@pytest.fixture
def watcher(kit):
    watcher = Traffic(most_requests=1)
    watcher.watch(kit.context.providers.http)
    return watcher


@pytest.fixture
def forecast(kit, watcher):
    return lambda: kit.context.providers[OpenMeteo].forecast(Point(0, 0), Deadline.after(10), 1)


def test_a_series_of_nulls_counts_as_missing(sky, watcher, forecast):
    hourly = {"time": ["2027-01-02T00:00"], "uv_index": [None], "precipitation": [0]}
    sky.replies({"utc_offset_seconds": 0, "hourly": hourly})
    forecast()
    assert watcher.differences(only=["uv_index", "precipitation"]) == [
        "Open-Meteo: `hourly.uv_index` is missing or null"
    ]


def test_a_request_beyond_the_stated_number_is_not_sent(sky, watcher, forecast):
    forecast()
    with pytest.raises(Unavailable):
        forecast()
    assert len(sky.requests) == 1
    assert watcher.differences() == ["The check: needs more than its 1 requests"]


def test_a_parameter_that_mediawiki_ignores_is_named(kit, standins, watcher):
    warning = {"main": {"warnings": "Unrecognized parameter: exchars."}}
    standins[WikipediaStandIn].replies({"batchcomplete": True, "warnings": warning})
    kit.context.providers[Wikipedia].search("Kyoto", "en", Deadline.after(10))
    (difference,) = watcher.differences(only=[])
    assert "Unrecognized parameter: exchars" in difference
