"""Find what only looks like words in UTF-8: web links, mail addresses and HTML entities."""

import re
import string

# Each pattern starts with a literal, which makes the search fast; what precedes it is added after.
_LINK_REST = rb"[!#-&(-+\--;=?-~]*"
_LINKS = [re.compile(rb"://" + _LINK_REST), re.compile(rb"www\.(?<!\wwww\.)\w" + _LINK_REST)]
_SCHEME = string.ascii_letters.encode()
_ENTITY = re.compile(rb"&(?:lt|gt|amp|quot|nbsp);")
_DOMAIN = re.compile(rb"(@(?<=\w@)[\w-]++(?:\.[\w-]++)+)")
_MAILBOX = (string.ascii_letters + string.digits + "._%+-$").encode()


def split_addresses(data: bytes) -> tuple[list[bytes], list[bytes]]:
    """The stretches of text between mail addresses, without links and entities; the addresses."""
    for pattern in _LINKS:
        *before, last = pattern.split(data)
        data = b" ".join([*(part.rstrip(_SCHEME) for part in before), last])
    *parts, last = _DOMAIN.split(_ENTITY.sub(b" ", data))
    stretches = [part.rstrip(_MAILBOX) for part in parts[::2]]
    addresses = [
        part[len(stretch) :].lstrip(b".-") + domain
        for part, stretch, domain in zip(parts[::2], stretches, parts[1::2], strict=True)
    ]
    return [*stretches, last], addresses
