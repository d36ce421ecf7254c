"""The embedded collection: the docstrings of the installed SciPy, classed by subpackage."""

import inspect
import re
from collections import Counter
from importlib import import_module

from flexdoc_cli.corpus.collection import Collection

MIN_WORDS = 25
# A paragraph in more docstrings than this is a notice that SciPy adds to many.
MAX_REPEATS = 4
SECTION = re.compile(r"^(\w[\w ]*)\n-{3,}\n", re.MULTILINE)
SENTENCE_START = re.compile(r"[A-Z][\w-]*,? ")
NAME = re.compile(r"(?::\w+:)?(?<!`)(`+)(\w+)\1(?!`)")
# Formulas, code, citations, links, and dotted names, which would give the class away.
MARKUP = re.compile(
    r"\s*(?::[\w:]+:`[^`]*`|``.*?``|`[^`]*`_*|\[[\w.-]+\]_|\S*(?:scipy\.|://)\S*)", re.DOTALL
)


def docstrings(name: str, *, subpackages: list[str], per_class: int) -> Collection:
    """Up to `per_class` functions of each subpackage, evenly spaced through the alphabet."""
    ids, classes, texts = [], [], []
    for subpackage in subpackages:
        documents = _documents(subpackage)
        count = min(per_class, len(documents))
        for step in range(count):
            text, function = documents[step * len(documents) // count]
            ids.append(f"{subpackage}.{function}")
            classes.append(subpackage)
            texts.append(text)
    return Collection(name, ids, classes, texts)


def _documents(subpackage: str) -> list[tuple[str, str]]:
    """Each distinct text of some length, with its function's name."""
    module = import_module(f"scipy.{subpackage}")
    prose = {
        name: _prose(inspect.getdoc(member) or "")
        for name in sorted(module.__all__)
        if inspect.isroutine(member := getattr(module, name))
    }
    repeats = Counter(paragraph for paragraphs in prose.values() for paragraph in paragraphs)
    names = {
        "\n\n".join(part for part in paragraphs if repeats[part] <= MAX_REPEATS): name
        for name, paragraphs in prose.items()
    }
    return [(text, name) for text, name in names.items() if len(text.split()) >= MIN_WORDS]


def _prose(docstring: str) -> list[str]:
    """The paragraphs of the summary and notes: no parameter lists, examples or directives."""
    summary, *rest = SECTION.split(docstring.partition("**Array API Standard Support")[0])
    notes = [body for title, body in zip(rest[::2], rest[1::2], strict=True) if title == "Notes"]
    return [
        " ".join(MARKUP.sub("", NAME.sub(r"\2", paragraph)).split())
        for section in (summary, *notes)
        for paragraph in re.split(r"\n\s*\n", section.lstrip("\n"))
        if SENTENCE_START.match(paragraph) and ">>>" not in paragraph
    ]
