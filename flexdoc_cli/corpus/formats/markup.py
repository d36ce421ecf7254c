"""The visible text of HTML and Markdown."""

import re
from functools import cache
from typing import Any

from flexdoc_cli.corpus.limits import MAX_HTML_DEPTH, Unreadable, reading

UNSEEN = {"script", "style", "template", "noscript", "noembed", "iframe", "svg", "nav", "select"}
BLOCKS = (
    "address article aside blockquote button caption center dd details dir div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr li main menu ol p pre section "
    "summary table tr ul x-block"
)
BREAKS = dict.fromkeys(BLOCKS.split(), "\n\n") | {"br": "\n", "td": " ", "th": " ", "img": " "}
# A crawler may save the server's reply whole, with its headers above the page.
SERVER_HEADERS = re.compile(
    r"\A(?=HTTP/\d|[\w -]+:)(?=(?:[^<\n].*\n){0,50}(?:Server:|Content-Type: *text/))"
    r"(?:[^<\n].*\n)+",
    re.IGNORECASE,
)
# These have rules of their own, such as that markup inside is text; renamed, they are plain blocks.
UNPARSED = re.compile(r"<(/?)(?:title|body|noframes|frameset|plaintext|textarea)\b", re.IGNORECASE)
STARTS_AS_HTML = re.compile(r"\s*<(?:!doctype html|html|head|body|div|p|span|h[1-6])[\s>]", re.I)
FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\n(\w[\w-]* ?[:=].*?\n)\1[ \t]*(?:\n|\Z)", re.S)
FRONT_MATTER_TITLE = re.compile(r"^title ?[:=] *(.*)", re.MULTILINE)
BLANK_LINES = re.compile(r"\n\s*\n")


class _TextCollector:
    """Takes the parser's events. A tree would be slow to build, or cut short, if deeply nested."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._unseen = self._depth = 0

    def start(self, tag: str, attributes: object) -> None:
        self._depth += 1
        if self._depth > MAX_HTML_DEPTH:
            raise Unreadable(f"too large: tags are nested more than {MAX_HTML_DEPTH:,} deep")
        self._unseen += tag in UNSEEN
        self._pieces.append(BREAKS.get(tag, ""))

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._unseen -= tag in UNSEEN
        self._pieces.append("" if tag == "br" else BREAKS.get(tag, ""))

    def data(self, text: str) -> None:
        if not self._unseen:
            self._pieces.append(text)

    def close(self) -> str:
        return "".join(self._pieces)


def html_text(page: str) -> str:
    """The title and body, with a blank line between blocks and no break inside words."""
    from lxml import etree

    page = UNPARSED.sub(r"<\1x-block", SERVER_HEADERS.sub("", page))
    page = page.replace("<![CDATA[", "").replace("]]>", "")
    parser = etree.HTMLParser(target=_TextCollector(), encoding="utf-8", huge_tree=True)
    with reading("HTML"):
        text = etree.fromstring(page.encode(errors="replace") or b" ", parser)
    blocks = [block.strip() for block in BLANK_LINES.split(text.strip())]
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
