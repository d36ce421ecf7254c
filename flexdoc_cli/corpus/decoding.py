"""Bytes into text."""

from flexdoc_cli.corpus.limits import Unreadable
from flexdoc_cli.errors import FlexdocError

BYTE_ORDER_MARK = "\ufeff"


def detect_encoding(data: bytes) -> str:
    import chardet

    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
        # These two look like ASCII, and would turn ordinary `+` and `~` into other letters.
        exclude_encodings=("utf-7", "hz"),
    )["encoding"]
    if encoding is None:
        raise Unreadable("unsupported: not text, or text in an encoding that needs --encoding")
    return encoding


def decode(data: bytes, encoding: str | None) -> str:
    """The text, with `\\n` for every kind of line end."""
    encoding = encoding or detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise wrong_encoding(encoding) from None
    return text.removeprefix(BYTE_ORDER_MARK).replace("\r\n", "\n").replace("\r", "\n")


def wrong_encoding(encoding: str) -> Unreadable:
    return Unreadable(f"not valid {encoding} text; name the right encoding with --encoding")


def is_encoding(name: str) -> bool:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        return False
    return True


def check_encoding(name: str | None) -> None:
    if name is not None and not is_encoding(name):
        raise FlexdocError(
            f"--encoding {name}: no such encoding; try utf-8, utf-16, windows-1252 or shift-jis."
        )
