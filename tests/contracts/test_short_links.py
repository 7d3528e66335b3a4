"""Short map links. No real one is sure to last, so each host is asked for one that never was."""

from dataclasses import replace

import pytest

from places.link_reading import _SHORT
from tests.contracts.services import SHORT_LINKS
from tools.notebook.locating import Locator
from tools.notebook.short_links import SERVICE

HOSTS = _SHORT.replace("\\", "").split("|")


@pytest.mark.contract(SHORT_LINKS)
@pytest.mark.parametrize("host", HOSTS)
def test_a_link_that_does_not_exist_is_refused_and_gives_no_place(kit, providers, traffic, host):
    traffic.expected_status = 404
    linked = Locator(replace(kit.context, providers=providers)).link(
        f"https://{host}/tabibotNoSuch"
    )
    assert traffic.requests == 1
    for reply in traffic.replies:
        if reply.status != 404:
            target = reply.headers.get("Location")
            leads = f", and `Location` is {target[:200]!r}" if target else ""
            traffic.differs(SERVICE, f"{host}: `status` is {reply.status}, not 404{leads}")
    assert (linked.place, linked.name, linked.address) == (None, "", "")
