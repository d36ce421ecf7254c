"""E-mail and Usenet messages, alone or in an mbox."""

import re
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import parsedate_to_datetime

from flexdoc_cli.corpus.decoding import decode, is_encoding
from flexdoc_cli.corpus.formats.markup import html_text
from flexdoc_cli.corpus.limits import Unreadable, reading

KEPT_HEADERS = ("From", "To", "Date", "Subject", "Message-ID")
MAX_HEADER_CHARACTERS = 10_000
ENVELOPE = re.compile(rb"(?:\A|\n)From \S+ .{0,99}\d:\d\d.{0,99}\n(?=[\w-]+:)")
QUOTED_FROM = re.compile(rb"\n>(>*From )")
END_OF_HEADERS = re.compile(rb"\n\r?\n")


def split_mailbox(data: bytes) -> list[bytes]:
    """The messages of an mbox; anything else is one message."""
    if not ENVELOPE.match(data):
        return [data]
    return [QUOTED_FROM.sub(rb"\n\1", message) for message in ENVELOPE.split(data)[1:]]


def read_message(data: bytes, encoding: str | None) -> tuple[str, dict[str, str]]:
    """The subject and body as one text, and the main headers. Attachments are not read."""
    with reading("e-mail"):
        message = _parse(data)
        raw = {name.lower(): value for name, value in reversed(list(message.raw_items()))}
        headers = {name: _header(raw.get(name.lower(), ""), encoding) for name in KEPT_HEADERS}
        headers["Date"] = _iso_date(headers["Date"])
        return f"{headers['Subject']}\n\n{_body(message, encoding)}".strip(), headers


def _parse(data: bytes) -> Message:
    # The parser goes line by line, so it is spared the body unless that has parts.
    head, *body = END_OF_HEADERS.split(data, maxsplit=1)
    message = message_from_bytes(head)
    if message.get_content_maintype() in ("multipart", "message") or message.get_payload():
        return message_from_bytes(data)
    message.set_payload(b"".join(body))
    return message


def _body(part: Message, encoding: str | None) -> str:
    kind = part.get_content_type()
    if kind == "multipart/encrypted" or kind.endswith("pkcs7-mime"):
        raise Unreadable("encrypted: save a decrypted copy")
    if part.is_multipart():
        children = [child for child in part.get_payload() if isinstance(child, Message)]
        inline = (child for child in children if child.get_content_disposition() != "attachment")
        texts = [text for child in inline if (text := _body(child, encoding)).strip()]
        # Alternatives say the same, and the plainest comes first.
        return "\n\n".join(texts[:1] if kind == "multipart/alternative" else texts)
    if kind not in ("text/plain", "text/html", "text/enriched") and "multipart" not in kind:
        return ""
    payload = part.get_payload(decode=True)
    assert isinstance(payload, bytes)
    text = _decoded(payload, part.get_content_charset(), encoding)
    return html_text(text) if kind == "text/html" else text


def _header(value: str, encoding: str | None) -> str:
    if not value.isascii():
        value = decode(value.encode("ascii", "surrogateescape"), encoding)
    value = " ".join(value[:MAX_HEADER_CHARACTERS].split())
    try:
        words = decode_header(value)
    except HeaderParseError:
        return value
    return "".join(
        word if isinstance(word, str) else _decoded(word, charset or "raw-unicode-escape", None)
        for word, charset in words
    )


def _decoded(data: bytes, declared: str | None, encoding: str | None) -> str:
    """Mailers write `us-ascii` when they do not know, so that declares nothing."""
    if declared and declared != "us-ascii" and is_encoding(declared):
        return data.decode(declared, "replace").replace("\r\n", "\n")
    return decode(data, encoding)


def _iso_date(date: str) -> str:
    try:
        return parsedate_to_datetime(date).strftime("%Y-%m-%d %H:%M:%S")
    except (ValueError, OverflowError):
        return date
