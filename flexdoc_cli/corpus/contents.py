"""The documents in one file that is not a table: one, or an mbox's many."""

import re
from typing import NamedTuple

from flexdoc_cli.corpus.decoding import decode
from flexdoc_cli.corpus.formats.markup import SERVER_HEADERS, html_text, markdown_text, plain_text
from flexdoc_cli.corpus.limits import Unreadable, check_document_size

TEXT_READERS = {
    **dict.fromkeys([".txt", ".text"], plain_text),
    **dict.fromkeys([".md", ".markdown"], markdown_text),
    **dict.fromkeys([".html", ".htm", ".xhtml", ".shtml", ".xml"], html_text),
}
MAIL_SUFFIXES = (".eml", ".mbox", ".mbx")
# Formats that are not prose, although some would pass for text, and what to do about each.
UNSUPPORTED = {
    suffix: remedy
    for suffixes, remedy in {
        ".doc .rtf .odt .pages .ppt .pptx .odp .epub .ps": "save it as DOCX, PDF or text",
        ".xls .xlsb .ods .numbers .parquet": "save it as xlsx or CSV",
        ".msg .pst .ost": "export it as .eml or mbox",
        ".7z .rar .gz .bz2 .xz .zip .tar .tgz": "unpack it first",
        ".mat .svm .svmlight .libsvm": "a matrix can only be the dataset of an experiment",
        ".png .jpg .jpeg .gif .bmp .tif .tiff .webp .heic .svg .eps .ico": "an image has no text",
        ".mp3 .wav .mp4 .mov .css .js .exe .dll .bin": "it is not a document",
    }.items()
    for suffix in suffixes.split()
}
HEADER_BLOCK = re.compile(rb"(?:From .*\n)?(?:[A-Za-z][\w.-]*:.*\n(?:[ \t].*\n)*){2,}+")
MAIL_HEADER = re.compile(rb"^(?:From|Subject|Received):", re.IGNORECASE | re.MULTILINE)


class Content(NamedTuple):
    text: str
    problem: str | None = None
    headers: dict[str, str] | None = None


def check_supported(suffix: str) -> None:
    if suffix in UNSUPPORTED:
        raise Unreadable(f"unsupported format {suffix}: {UNSUPPORTED[suffix]}")


def is_document(data: bytes) -> bool:
    """Whether the bytes start as a PDF or as mail."""
    return data.startswith(b"%PDF-") or _is_mail(data)


def read_contents(data: bytes, suffix: str, encoding: str | None) -> list[Content]:
    """Read by the suffix if that is known, and else by how the file starts."""
    if suffix not in TEXT_READERS and _is_mail(data):
        return _messages(_with_line_feeds(data), encoding)
    check_document_size(len(data))
    if suffix == ".pdf" or data.startswith(b"%PDF-"):
        from flexdoc_cli.corpus.formats.pdf import pdf_text

        return [Content(pdf_text(data))]
    if suffix == ".docx":
        from flexdoc_cli.corpus.formats.office import docx_text

        return [Content(docx_text(data))]
    text = decode(data, encoding)
    # Mail that an editor saved again, as UTF-16 for one, shows its headers only now.
    if suffix in MAIL_SUFFIXES or (suffix not in TEXT_READERS and _is_mail(text.encode())):
        return _messages(text.encode(), "utf-8")
    default = html_text if SERVER_HEADERS.match(text) else plain_text
    return [Content(TEXT_READERS.get(suffix, default)(text))]


def _is_mail(data: bytes) -> bool:
    block = HEADER_BLOCK.match(_with_line_feeds(data[: 2**16]))
    return bool(block and MAIL_HEADER.search(block[0]))


def _with_line_feeds(data: bytes) -> bytes:
    """Old Macintosh mailers end their lines with a carriage return alone."""
    return data if b"\n" in data else data.replace(b"\r", b"\n")


def _messages(data: bytes, encoding: str | None) -> list[Content]:
    from flexdoc_cli.corpus.formats.mail import read_message, split_mailbox

    contents = []
    for message in split_mailbox(data):
        try:
            check_document_size(len(message))
            text, headers = read_message(message, encoding)
            contents.append(Content(text, None, headers))
        except Unreadable as reason:
            contents.append(Content("", str(reason)))
    return contents
