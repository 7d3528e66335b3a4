"""What is known about an IP address."""

from tools.ip_lookup.results import LocalAddress, NotAnAddress, PublicAddress, Scope
from views import flex
from views.view import View, present
from views.wording import Words, translatable

_SCOPES: dict[Scope, str] = {
    "loopback": translatable("{address} always means the device itself, so it has no location."),
    "private": translatable(
        "{address} is used only inside private networks, so it has no location."
    ),
    "reserved": translatable("{address} is reserved for special use, so it has no location."),
}


@present.register
def _local(result: LocalAddress, words: Words) -> View:
    return View(words(_SCOPES[result.scope], address=result.address))


@present.register
def _malformed(_error: NotAnAddress, words: Words) -> View:
    return View(words("That is not an IP address. Send one like 8.8.8.8."))


@present.register
def _public(result: PublicAddress, words: Words) -> View:
    country = words.country(result.country_code)
    place = ", ".join(dict.fromkeys(filter(None, (result.city, result.region, country))))
    moment = result.local_time
    details = {
        words("Network"): result.network,
        words("Organisation"): result.organisation,
        words("Domain"): result.domain,
        words("Postcode"): result.postcode,
        words("Coordinates"): result.coordinates,
        words("Calling code"): result.calling_code,
        words("Time zone"): moment and str(moment.tzinfo),
        words("Time there"): moment and f"{words.day(moment.date())} {words.time(moment)}",
    }
    card = flex.bubble(
        *(
            flex.row(flex.text(label, color=flex.MUTED, flex=2), flex.text(value, flex=3))
            for label, value in details.items()
            if value
        ),
        flex.credit(words("An estimate of where the network is, not where a person is.")),
        flex.caption("ipwho.is"),
        header=flex.banner(result.address, place),
    )
    if place:
        where = words("{address} seems to be in {place}.", address=result.address, place=place)
    else:
        where = words("The location of {address} is not known.", address=result.address)
    whose = result.network and words("Its network is {network}.", network=result.network)
    return View(words.sentences(where, whose), card)
