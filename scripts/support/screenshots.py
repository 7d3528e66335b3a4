"""Draws views and messages in headless Chromium, with the simulator's own renderer."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import simulator
from scripts.support.cards import as_messages

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_STATIC = Path(simulator.__file__).parent / "static"
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_ORIGIN = "http://127.0.0.1/"  # Answered from the files, so nothing needs to listen.
_SHEET = """<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="messages.css">
<style>
  body { margin: 0; }
  main { display: inline-flex; flex-wrap: wrap; gap: 24px; padding: 16px;
         background: var(--wallpaper); }
  section { display: grid; gap: 6px; align-content: start; justify-items: start; }
  .flex-carousel { flex-wrap: wrap; }
  .quick-replies { flex-wrap: wrap; max-width: 300px; }
</style><main></main>"""
_DRAW = """async (answers) => {
  const { element } = await import("./dom.js");
  const { shrinkToFit } = await import("./flex.js");
  const { drawMessage, drawQuickReplies } = await import("./messages.js");
  const main = document.querySelector("main");
  main.replaceChildren(...answers.map((messages) =>
    element("section", "", ...messages.map(drawMessage), drawQuickReplies(messages))));
  shrinkToFit(main);
  const placeholder = Object.assign(new Image(), { src: "placeholder.svg" });
  await Promise.all([placeholder.decode(), document.fonts.ready]);
}"""


@contextmanager
def browser():
    from playwright.sync_api import sync_playwright

    assert CHROMIUM, "chromium is not on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)


def new_page(chromium, width=1280, height=900, scale=1):
    """A page that can reach only this machine."""
    page = chromium.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)
    page.route(lambda url: not url.startswith(("http://127.0.0.1:", "blob:")), _from_files)
    return page


def _from_files(route):
    url = route.request.url
    if url == _ORIGIN:
        route.fulfill(body=_SHEET, content_type="text/html")
    elif url.startswith(_ORIGIN) and (file := _STATIC / Path(url).name).is_file():
        route.fulfill(path=file)
    else:
        route.abort()


def draw(page, views_or_messages):
    answers = (
        views_or_messages if isinstance(views_or_messages, list | tuple) else [views_or_messages]
    )
    page.goto(_ORIGIN)
    page.evaluate(_DRAW, [as_messages(answer) for answer in answers])


def screenshot(views_or_messages, path, *, columns=3, scale=1.5):
    """Saves a PNG with each view, card, message or list of messages in a column of its own."""
    with browser() as chromium:
        page = new_page(chromium, width=324 * columns + 8, scale=scale)
        draw(page, views_or_messages)
        page.locator("main").screenshot(path=path)
