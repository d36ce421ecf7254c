"""The visible text of HTML and Markdown."""

import re
from functools import cache
from typing import Any

UNSEEN = "script, style, template, noscript, noembed, iframe, svg, nav, select"
BLOCKS = (
    "address, article, aside, blockquote, button, caption, center, dd, details, dir, div, dl, dt, "
    "fieldset, figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hr, li, main, "
    "menu, ol, p, pre, section, summary, table, tr, ul, x-block"
)
# A crawler may save the server's reply whole, with its headers above the page.
SERVER_HEADERS = re.compile(
    r"\A(?:HTTP/\d|[\w -]+:).*\n(?:[^<\n].*\n){0,50}?(?:Server|Content-Type):.*\n(?:[^<\n].*\n)*",
    re.IGNORECASE,
)
# Browsers show markup inside these as text, or show nothing; under other names it is parsed.
UNPARSED = re.compile(r"<(/?)(?:title|noframes|frameset|plaintext|textarea)\b", re.IGNORECASE)
STARTS_AS_HTML = re.compile(r"\s*<(?:!doctype html|html|head|body|div|p|span|h[1-6])[\s>]", re.I)
FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\n(\w[\w-]* ?[:=].*?\n)\1[ \t]*(?:\n|\Z)", re.S)
FRONT_MATTER_TITLE = re.compile(r"^title ?[:=] *(.*)", re.MULTILINE)
BLANK_LINES = re.compile(r"\n\s*\n")


def html_text(page: str) -> str:
    """The title and body, with a blank line between blocks and no break inside words."""
    from selectolax.lexbor import LexborHTMLParser

    tree = LexborHTMLParser(UNPARSED.sub(r"<\1x-block", SERVER_HEADERS.sub("", page)))
    for node in reversed(tree.css(UNSEEN)):
        node.decompose()
    for node in tree.css(BLOCKS):
        node.insert_before("\n\n")
        node.insert_after("\n\n")
    for node in tree.css("br, td, th, img"):
        node.insert_before("\n" if node.tag == "br" else " ")
    blocks = [block.strip() for block in BLANK_LINES.split(tree.text().strip())]
    title_is_heading = blocks[:1] == blocks[1:2]
    return "\n\n".join(blocks[title_is_heading:])


def markdown_text(source: str) -> str:
    """The rendered text, without link targets, and of any front matter only the title."""
    if front := FRONT_MATTER.match(source):
        titles = [title.strip("\"' ") for title in FRONT_MATTER_TITLE.findall(front[2])]
        source = "\n\n".join([*titles, source[front.end() :]])
    return html_text(_markdown().render(source))


def plain_text(text: str) -> str:
    """The text itself, unless it is really HTML, as many help desks' exports are."""
    return html_text(text) if STARTS_AS_HTML.match(text) else text


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable(["table", "strikethrough"])
