import pytest

from config.settings import Settings
from domain.results import NothingFound, Unavailable
from simulator.standins.ipwhois import IpWhoisStandIn
from tools.catalogue import configured_tools
from tools.ip_lookup.results import NotAnAddress
from tools.ip_lookup.service import IpWhois
from tools.ip_lookup.tool import lookup_ip


@pytest.fixture
def service(standins):
    return standins[IpWhoisStandIn]


@pytest.mark.parametrize(
    "typed", [" ８．８．８．８ ", "8。8。8。8。", "8.8.8.8:53", "[::FFFF:8.8.8.8]:443"]
)
def test_an_address_is_read_as_people_type_it(kit, service, typed):
    assert kit.run("lookup_ip", address=typed).address == "8.8.8.8"
    assert service.requests[0].path == "/8.8.8.8"


def test_addresses_with_no_location_never_leave_the_bot(kit, service):
    kinds = {
        "loopback": ["127.0.0.1", "::1"],
        "private": ["192.168.1.1", "100.64.0.1", "fe80::1%en0", "::ffff:10.0.0.1"],
        "reserved": ["0.0.0.0", "224.0.0.1", "203.0.113.5", "255.255.255.255", "2001:db8::1"],
    }
    for kind, addresses in kinds.items():
        assert {kit.run("lookup_ip", address=each).scope for each in addresses} == {kind}
    for typed in ["", "example.com", "8.8.8", "8.8.8.256", "010.0.0.1", "8.8.8.8/../x"]:
        assert isinstance(kit.run("lookup_ip", address=typed), NotAnAddress)
    assert not service.requests


@pytest.mark.parametrize(
    ("message", "error"), [("Reserved range", NothingFound), ("Monthly limit hit", Unavailable)]
)
def test_a_failure_with_status_200(kit, service, message, error):
    service.replies({"success": False, "message": message})
    assert isinstance(kit.run("lookup_ip", address="8.8.8.8"), error)


def test_the_recorded_reply(kit, service, recorded):
    service.replies(recorded("ip/ipwho-is.json"))
    facts = kit.run("lookup_ip", address="8.8.8.8").facts()
    assert (facts["city"], facts["network"]) == ("Mountain View", "Google LLC (AS15169)")
    assert facts["local_time"] == "Sat 2027-01-02 01:00"
    assert (facts["postcode"], facts["coordinates"]) == ("94039", "37.3861, -122.0839")
    assert (facts["organisation"], facts["domain"]) == ("Google LLC", "google.com")


def test_commercial_use_leaves_out_the_tool_and_its_probe(kit, configure):
    configure.update(commercial_use=True, ipwhois_url=Settings().ipwhois_url)
    assert lookup_ip not in configured_tools(kit.context.settings)
    assert list(kit.context.providers[IpWhois].probes()) == []


def test_commercial_use_keeps_a_service_of_the_operators_own(kit, configure):
    configure["commercial_use"] = True
    assert kit.run("lookup_ip", address="8.8.8.8").postcode
