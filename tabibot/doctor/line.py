"""The LINE token, the webhook, the push quota and the staff's IDs."""

from collections.abc import Iterator

from domain.clock import Deadline
from providers.base import Providers
from providers.line import Line, LineError
from providers.line_admin import LineAdmin
from tabibot import line_setup
from tabibot.doctor.findings import Finding


def check_account(providers: Providers, _deadline: Deadline) -> Iterator[Finding]:
    if fault := line_setup.token_fault(providers.settings):
        yield Finding("FAULT", "LINE token", *fault)
        return
    try:
        account = providers[LineAdmin].account()
    except LineError as error:
        yield Finding("FAULT", "LINE token", *line_setup.explain_error(error))
    else:
        yield Finding("ok", "LINE token", f"Opens {account.name} ({account.line_id}).")


def check_webhook(providers: Providers, deadline: Deadline) -> Iterator[Finding]:
    return _needing_token("Webhook", providers, _webhook(providers[LineAdmin], deadline))


def check_pushes(providers: Providers, _deadline: Deadline) -> Iterator[Finding]:
    return _needing_token("Pushes", providers, _pushes(providers[LineAdmin]))


def check_staff(providers: Providers, _deadline: Deadline) -> Iterator[Finding]:
    if providers.settings.staff_user_ids:
        yield from _needing_token("Staff", providers, _staff(providers[Line]))


def _staff(line: Line) -> Iterator[Finding]:
    """Look up each profile, since LINE accepts a push to a stranger and delivers nothing."""
    for position, user_id in enumerate(line.settings.staff_user_ids, 1):
        try:
            name = line.call("GET", f"profile/{user_id}").get("displayName", "")
        except LineError as error:
            if error.status != 404:
                raise
            text = f"ID {position} of STAFF_USER_IDS is not a friend of this account."
            cure = 'Have them add or unblock the bot, and send it "settings" to see their ID.'
            yield Finding("FAULT", "Staff", text, cure)
        else:
            yield Finding("ok", "Staff", f"ID {position} is {name}.")


def _needing_token(link: str, providers: Providers, check: Iterator[Finding]) -> Iterator[Finding]:
    """Run `check`, or only warn if the token is bad, which `check_account` already reports."""
    unchecked = Finding("warn", link, "Not checked, for want of a working LINE token.")
    if line_setup.token_fault(providers.settings):
        yield unchecked
        return
    try:
        yield from check
    except LineError as error:
        cause, cure = line_setup.explain_error(error)
        yield unchecked if error.status == 401 else Finding("FAULT", link, cause, cure)


def _webhook(line: LineAdmin, deadline: Deadline) -> Iterator[Finding]:
    webhook = line.webhook()
    if not webhook.endpoint:
        yield Finding("FAULT", "Webhook", "LINE has no address for it.", "Run `tabibot connect`.")
        return
    address = line_setup.printable_address(webhook.endpoint)
    if not webhook.active:
        text = "It is switched off, so LINE sends the bot nothing."
        yield Finding("FAULT", "Webhook", text, line_setup.SWITCH_CURE)
    own = line.settings.deployed_address
    if own and own.rpartition("://")[2].lower() not in webhook.endpoint.lower():
        text = f"Messages go to {address}, which is not this deployment's address."
        yield Finding("warn", "Webhook", text, "If that is not meant, run `tabibot connect`.")
    test = line.test_webhook(webhook.endpoint, max(deadline.remaining, 0.1))
    if test.success:
        yield Finding("ok", "Webhook", f"{address} passes LINE's test.")
    else:
        cause, cure = line_setup.explain_failed_test(test)
        yield Finding("FAULT", "Webhook", f"{address}: {cause}", cure)


def _pushes(line: LineAdmin) -> Iterator[Finding]:
    quota, used, allowed = line.push_quota(), line.pushes_used(), line.settings.monthly_pushes
    if quota is None:
        yield Finding("ok", "Pushes", f"{used} used this month; LINE sets no limit.")
        return
    if used >= quota:
        text = f"All {quota} of this month are used. Replies work, but scheduled messages do not."
        yield Finding("warn", "Pushes", text, "Wait for next month, or take a larger LINE plan.")
    else:
        yield Finding("ok", "Pushes", f"{used} of {quota} used this month. Replies are free.")
    if allowed > quota:
        text = f"MONTHLY_PUSHES is {allowed}, above LINE's quota of {quota}."
        yield Finding("warn", "Pushes", text, f"Set MONTHLY_PUSHES={quota}.")
