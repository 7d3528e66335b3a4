"""`tabibot connect`: point the channel at this bot, and give it the rich menu."""

import hashlib
import os
import re
import unicodedata
from contextlib import closing

import click
from pydantic import HttpUrl, ValidationError

from config.settings import Settings
from domain.clock import utc_now
from domain.dialogue import compact_json
from providers.base import Providers
from providers.line import LineError
from providers.line_admin import LineAdmin
from providers.ngrok import Ngrok
from tabibot import line_setup
from views.rich_menu import picture_path, rich_menu
from views.wording import Words

MAX_ADDRESS_LENGTH = 500
_OUR_MENU = re.compile(r"tabibot-[0-9a-f]{16}")


def run_connect(settings: Settings, url: str | None, may_replace: bool) -> None:
    if fault := line_setup.token_fault(settings):
        raise _failure(*fault)
    with closing(Providers(settings, utc_now)) as providers:
        address = url or _find_address(providers)
        endpoint = webhook_address(address, allows_http=bool(settings.line_api_url))
        line = providers[LineAdmin]
        try:
            account = line.account()
            click.echo(f"Account    {account.name} ({account.line_id})")
            _point_webhook(line, endpoint, may_replace)
            _install_menu(line, may_replace)
            is_active = line.webhook().active
        except LineError as error:
            raise _failure(*line_setup.explain_error(error)) from None
    if is_active:
        click.echo("Connected. Send the account a message; LINE can take a minute to switch.")
    else:
        warning = f"One step is left, or the bot will get no messages.\n{line_setup.SWITCH_CURE}"
        click.secho(warning, fg="yellow", bold=True)


def webhook_address(text: str, allows_http: bool = False) -> str:
    """Make the webhook URL from a pasted address, with or without its scheme and /callback."""
    text = unicodedata.normalize("NFKC", text).strip().strip("\"'“”")
    example = "Give one such as https://bot.example.com"
    try:
        url = HttpUrl(text if "://" in text else f"https://{text}")
    except ValidationError:
        raise _failure("That is not a web address.", example) from None
    if url.scheme != "https" and not allows_http:
        raise _failure("LINE calls only public https:// addresses.", f"{example}, or run ngrok.")
    if url.username or url.password or url.query is not None or url.fragment is not None:
        raise _failure("The address must hold no password, ? or #.", example)
    endpoint = re.sub(r"(/callback|/healthz|/)+$", "", str(url), flags=re.IGNORECASE) + "/callback"
    if len(endpoint) > MAX_ADDRESS_LENGTH:
        raise _failure(f"LINE takes up to {MAX_ADDRESS_LENGTH} characters.", example)
    return endpoint


def _find_address(providers: Providers) -> str:
    port = os.environ.get("PORT") or "8000"
    tunnels = providers[Ngrok].tunnels()
    ours = next((tunnel.url for tunnel in tunnels if tunnel.leads_to(port)), None)
    if address := ours or providers.settings.deployed_address:
        return address
    raise _failure(
        f"No ngrok tunnel leads to port {port}." if tunnels else "The bot's address is not known.",
        f"Run `tabibot connect https://your-address`, or start `ngrok http {port}` first.",
    )


def _point_webhook(line: LineAdmin, endpoint: str, may_replace: bool) -> None:
    current = line.webhook().endpoint
    if not (test := line.test_webhook(endpoint)).success:
        cause, cure = line_setup.explain_failed_test(test)
        raise _failure(f"{endpoint} does not work, so nothing was changed. {cause}", cure)
    if current != endpoint:
        if current:
            click.echo(f"Until now  {line_setup.printable_address(current)}")
            question = f"That address will get no more messages. Replace it with {endpoint}?"
            if not (may_replace or _confirm(question)):
                raise _failure(
                    "Nothing was changed.", "Add --yes to replace it without being asked."
                )
        line.set_webhook(endpoint)
    click.echo(f"Webhook    {endpoint} (verified by LINE)")


def _install_menu(line: LineAdmin, may_replace: bool) -> None:
    language = line.settings.default_language
    menu, picture = rich_menu(Words(language, line.clock())), picture_path(language).read_bytes()
    # A menu cannot be edited, so its name tells whether it is this very one.
    name = f"tabibot-{hashlib.sha256(compact_json(menu).encode() + picture).hexdigest()[:16]}"
    ours = {each.id: each.name for each in line.menus() if _OUR_MENU.fullmatch(each.name)}
    shown = line.default_menu_id()
    if shown is not None and shown not in ours:
        question = "The account has a rich menu of its own. Keep it stored, and show ours instead?"
        if not (may_replace or _confirm(question)):
            click.echo("Rich menu  left as it is")
            return
    if ours.get(shown or "") != name:
        shown = line.add_default_menu(menu | {"name": name}, picture)
    for menu_id in ours:
        if menu_id != shown:  # An older one, or one that a broken run left unfinished.
            line.delete_menu(menu_id)
    click.echo(f"Rich menu  installed in {language} (DEFAULT_LANGUAGE); it shows on phones only")


def _confirm(question: str) -> bool:
    try:
        return click.confirm(question)
    except click.Abort:  # Nobody is there to answer.
        click.echo()
        return False


def _failure(cause: str, cure: str) -> click.ClickException:
    return click.ClickException(f"{cause}\n{cure}")
