"""A user's list of words, such as further stop words."""

import re
from pathlib import Path

from flexdoc_cli.corpus.documents import read_text


def read_words(path: Path) -> list[str]:
    """Words between spaces, commas or lines; `#` starts a comment."""
    return re.findall(r"[^\s,;]+", re.sub(r"(?<!\S)#.*", "", read_text(path)))
