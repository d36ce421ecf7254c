"""`--seeds`: a file that names topics by a few words or example documents.

# A name, a colon, and items between commas; or one item on each line that starts with a dash.
Billing: invoice, refund
Delivery:
- T-1042
- examples/late.txt
- My parcel left the depot, but it never came.
"""

import json
import logging
import os
import re
import warnings
from collections.abc import Iterator
from pathlib import Path

from flexdoc_cli.corpus.documents import read_documents, read_text
from flexdoc_cli.errors import FlexdocError, FlexdocWarning
from flexdoc_cli.report.terminal_table import harmless
from flexdoc_cli.topics.documents import Documents

log = logging.getLogger("flexdoc")

_ITEM = re.compile(r"[-*•](?:\s+|$)(.*)")
_TOPIC = re.compile(r"""("[^"]+"|'[^']+'|[^:：]+?)\s*[:：](.*)""")
_SEPARATOR = re.compile(r"[,;\t，、；]")
_FILE_NAME = re.compile(r"\S+\.(?:txt|md|html?|pdf|docx|eml)", re.IGNORECASE)
_EXAMPLE = "such as `Billing: invoice, refund`"


def parse_guides(text: str, place: str) -> dict[str, list[str]]:
    """Each topic's items, as written. A name that is given twice gets the items of both."""
    parse = _parse_json if text.lstrip().startswith("{") else _parse_lines
    guides = parse(text, place)
    if not guides:
        raise FlexdocError(f"{place} names no topic; write a line for each, {_EXAMPLE}.")
    for name, items in guides.items():
        if not items:
            raise FlexdocError(f"{place}: give the topic {name!r} some words, {_EXAMPLE}.")
    return guides


def _parse_json(text: str, place: str) -> dict[str, list[str]]:
    remedy = 'write it as {"Billing": ["invoice", "refund"]}'
    try:
        # Ids are text, even if they are written as numbers.
        pairs = json.loads(text, object_pairs_hook=tuple, parse_int=str, parse_float=str)
    except (ValueError, RecursionError) as error:
        raise FlexdocError(f"{place} is damaged JSON ({error}); {remedy}.") from None
    guides: dict[str, list[str]] = {}
    for name, value in pairs:
        items = value if isinstance(value, list) else [value]
        if not (name.strip() and all(isinstance(item, str) for item in items)):
            raise FlexdocError(f"{place}: {name!r} is not a name with words; {remedy}.")
        guides.setdefault(name.strip(), []).extend(_cleaned(items))
    return guides


def _parse_lines(text: str, place: str) -> dict[str, list[str]]:
    guides: dict[str, list[str]] = {}
    items: list[str] | None = None
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        if not line or line.startswith("#") or line == "---":
            continue
        if items is not None and (item := _ITEM.fullmatch(line)):
            items += _cleaned([item[1]])
        elif (topic := _TOPIC.fullmatch(line)) and (name := next(_cleaned([topic[1]]), "")):
            items = guides.setdefault(name, [])
            items += _cleaned(_SEPARATOR.split(topic[2].strip().strip("[]")))
        elif items is not None:
            items += _cleaned(_SEPARATOR.split(line))
        else:
            raise FlexdocError(
                f"{place}, line {number}: start with a topic's name and a colon, {_EXAMPLE}."
            )
    return guides


def _cleaned(items: list[str]) -> Iterator[str]:
    return filter(None, (item.strip().strip("\"'").strip() for item in items))


def read_guides(path: Path, documents: Documents) -> dict[str, list[str]]:
    """Each topic's words and texts. An item is a document's id, else a file's path, else text."""
    rows = {id_: row for row, id_ in enumerate(documents.ids)}
    guides = parse_guides(read_text(path), str(path))
    for name, items in guides.items():
        n_documents = 0
        for place, item in enumerate(items):
            if item in rows:
                text, problem = documents.texts[rows[item]], documents.problems[rows[item]]
            elif os.path.isfile(path.parent / item):  # noqa: PTH113  (Path fails on a long text)
                example = read_documents([path.parent / item])
                text, problem = "\n".join(example.texts), example.problems[0]
            else:
                if _FILE_NAME.fullmatch(item):
                    warnings.warn(
                        f"{path}: {item!r} is neither an id nor a file, so it is read as words; "
                        "write a path from the seeds file's folder.",
                        FlexdocWarning,
                        stacklevel=2,
                    )
                continue
            if problem:
                raise FlexdocError(f"{path}: the example {item} is unreadable ({problem}).")
            items[place] = text
            n_documents += 1
        log.info(
            "Seeds for %s: %d by id or path, %d as words or text",
            harmless(name),
            n_documents,
            len(items) - n_documents,
        )
    return guides
