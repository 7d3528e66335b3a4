"""Looking up an IP address."""

from tools.context import ToolContext
from tools.ip_lookup.results import LocalAddress, PublicAddress, local_scope, parse_address
from tools.ip_lookup.service import IpWhois, may_use_ipwhois
from tools.tool import tool


# A network's name is whatever its owner registered.
@tool(has_outside_text=True, may_end_turn=True, is_configured=may_use_ipwhois)
def lookup_ip(context: ToolContext, address: str) -> LocalAddress | PublicAddress:
    """Location and network of an IP address."""
    parsed = parse_address(address)
    if scope := local_scope(parsed):
        return LocalAddress(str(parsed), scope)
    return context.providers[IpWhois].locate(parsed, context.deadline)
