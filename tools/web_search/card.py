"""The sources of a web search, as links."""

from tools.web_search.results import WIKIPEDIA, WebPage, WebResults
from views import actions, flex
from views.text import clip
from views.view import View, present
from views.wording import Words


@present.register
def _results(results: WebResults, words: Words) -> View:
    query = clip(results.query, 60)
    if results.service == WIKIPEDIA:
        credit = words("Only Wikipedia was searched (CC BY-SA). It may be out of date.")
    else:
        credit = words("Searched with {service}", service=results.service)
    card = flex.bubble(
        *map(_source, results.pages),
        flex.credit(credit),
        header=flex.banner(words("Sources"), query),
    )
    return View(words("Pages I found for “{query}”.", query=query), card)


def _source(page: WebPage) -> flex.Component:
    link = actions.link(page.site, page.url)
    return flex.column(
        flex.text(page.title, color=flex.BRAND if link else flex.INK, weight="bold", maxLines=2),
        flex.caption(" · ".join(filter(None, (page.site, page.published)))),
        paddingTop="4px",
        paddingBottom="4px",
        **({"action": link} if link else {}),
    )
