"""The embedded collection: the docstrings of the installed SciPy, classed by subpackage."""

import inspect
import re
from importlib import import_module

from flexdoc_cli.corpus.collection import Collection

MIN_WORDS = 25
SECTION = re.compile(r"^(\w[\w ]*)\n-{3,}\n", re.MULTILINE)
PROSE_SECTIONS = {"Notes"}
# Formulas, code, citations, cross-references, and dotted names, which would give the class away.
MARKUP = re.compile(r":[\w:]+:`[^`]*`|``.*?``|`[^`]*`_*|\[[\w.-]+\]_|\S*(?:scipy\.|://)\S*", re.S)
SHARED_NOTICE = re.compile(r"\*\*Array API Standard Support.*", re.DOTALL)


def docstrings(name: str, *, subpackages: list[str], per_class: int) -> Collection:
    """Up to `per_class` functions of each subpackage, evenly spaced through the alphabet."""
    ids, labels, texts = [], [], []
    for subpackage in subpackages:
        module = import_module(f"scipy.{subpackage}")
        by_text = {
            _prose(inspect.getdoc(member) or ""): member_name
            for member_name in sorted(module.__all__)
            if inspect.isroutine(member := getattr(module, member_name))
        }
        long_enough = [text for text in by_text if len(text.split()) >= MIN_WORDS]
        count = min(per_class, len(long_enough))
        for step in range(count):
            text = long_enough[step * len(long_enough) // count]
            ids.append(f"{subpackage}.{by_text[text]}")
            labels.append(subpackage)
            texts.append(text)
    return Collection(name, ids, labels, texts)


def _prose(docstring: str) -> str:
    """The summary and notes, without parameter lists, examples, tables or directives."""
    summary, *rest = SECTION.split(SHARED_NOTICE.sub("", docstring))
    sections = zip(rest[::2], rest[1::2], strict=True)
    text = "\n\n".join([summary, *(body for title, body in sections if title in PROSE_SECTIONS)])
    paragraphs = [
        " ".join(MARKUP.sub("", paragraph).split())
        for paragraph in re.split(r"\n\s*\n", text)
        if paragraph.lstrip("\n")[:1].isalpha() and ">>>" not in paragraph
    ]
    return "\n\n".join(paragraphs)
