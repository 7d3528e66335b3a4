from scripts.support.screenshots import draw
from views.flex import bubble, carousel, column, image, row, text


def bounds(page, words):
    return page.get_by_text(words, exact=True).bounding_box()


def test_bubbles_have_lines_widths_and_a_carousel_one_height(page):
    tall, short = bubble(text("a\nb\nc"), size="kilo"), bubble(text("a"), size="kilo")
    draw(page, [bubble(text("a")), carousel([tall, short])])
    mega, first, second = (each.bounding_box() for each in page.locator(".flex-bubble").all())
    assert (mega["width"], first["width"], second["height"]) == (300, 260, first["height"])


def test_a_row_shares_what_fixed_boxes_and_gaps_leave(page):
    parts = column(text("fixed"), width="42px"), text("one"), text("two", flex=2)
    draw(page, bubble(row(*parts, spacing="md")))
    assert [bounds(page, words)["width"] for words in ("fixed", "one", "two")] == [42, 70, 140]


def test_margin_replaces_spacing_and_absolute_parts_take_no_room(page):
    badge = text("badge", position="absolute", offsetTop="3px", offsetStart="xl")
    draw(page, bubble(column(text("a"), badge, text("b", margin="xxl"), spacing="xs")))
    a, b, badge = (bounds(page, words) for words in ("a", "b", "badge"))
    assert b["y"] - a["y"] - a["height"] == 20
    assert (badge["x"] - a["x"], badge["y"] - a["y"]) == (16, 3)


def test_long_text_is_cut_or_shrunk_as_asked(page):
    shrunk = text("shrunk " * 8, wrap=False, adjustMode="shrink-to-fit")
    draw(page, bubble(text("cut " * 99, wrap=False), text("two " * 99, maxLines=2), shrunk))
    heights = [page.get_by_text(words).bounding_box()["height"] for words in ("cut", "two")]
    assert round(heights[1] / heights[0]) == 2
    assert page.get_by_text("shrunk").evaluate("node => node.scrollWidth <= node.clientWidth")


def test_a_picture_that_cannot_load_keeps_its_room(page):
    draw(page, bubble(hero=image("https://pictures.invalid/a.png", aspectRatio="2:1")))
    assert page.locator(".is-missing").bounding_box()["height"] == 150


def test_markup_stays_text(page):
    markup = "<i>rain</i> & <img src=x>"
    draw(page, [{"type": "text", "text": markup}, bubble(text(markup))])
    assert page.get_by_text(markup).count() == 2
