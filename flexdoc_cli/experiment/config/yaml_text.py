"""YAML as plain text, lists and mappings, with the place of every key.

Scalars stay text until the settings give them a type. So `1e-3` can be a number, `12e4` a name and
`no` a language, all of which YAML's own guesses get wrong.
"""

from dataclasses import dataclass, field
from itertools import count
from typing import Any

import yaml

from flexdoc_cli.errors import FlexdocError

MAX_DEPTH = 20
MAX_VALUES = 10_000
NULLS = ("", "~", "null", "Null", "NULL")

Key = tuple[str, ...]


@dataclass
class Parsed:
    """A YAML document, and where each of its keys was written."""

    value: Any = None
    places: dict[Key, str] = field(default_factory=dict)


def parse_yaml(text: str, source: str) -> Parsed:
    """Read `text`. `source` names it in messages."""
    parsed = Parsed()
    values_seen = count()

    def convert(node: yaml.Node, key: Key, depth: int) -> Any:
        place = _place(source, node.start_mark)
        # Aliases can repeat or contain themselves, so the limits apply to what they expand to.
        if depth > MAX_DEPTH or next(values_seen) > MAX_VALUES:
            raise _too_large(place)
        if isinstance(node, yaml.ScalarNode):
            return None if node.style is None and node.value in NULLS else node.value
        if isinstance(node, yaml.SequenceNode):
            return [convert(item, (*key, str(n)), depth + 1) for n, item in enumerate(node.value)]
        mapping: dict[str, Any] = {}
        for name_node, value_node in node.value:
            name = name_node.value
            place = _place(source, name_node.start_mark)
            if not isinstance(name, str):
                raise FlexdocError(f"{place}: a key must be a name; write `name: value`.")
            if name in mapping:
                raise FlexdocError(
                    f"{place}: the key {'.'.join((*key, name))!r} is given twice (first at "
                    f"{parsed.places[(*key, name)]}); remove one."
                )
            parsed.places[(*key, name)] = place
            mapping[name] = convert(value_node, (*key, name), depth + 1)
        return mapping

    try:
        _check_events(text, source)
        if root := yaml.compose(text, yaml.SafeLoader):
            parsed.value = convert(root, (), 0)
    except yaml.MarkedYAMLError as error:
        raise FlexdocError(
            f"{_place(source, error.problem_mark)}: not valid YAML ({error.problem}); indent with "
            "spaces, and put text that has special characters in single quotes."
        ) from None
    except (yaml.reader.ReaderError, OverflowError, UnicodeError) as error:
        raise FlexdocError(f"{source}: not valid YAML ({error}); save it as plain text.") from None
    return parsed


def _check_events(text: str, source: str) -> None:
    """Refuse tags, and nesting that would exhaust the stack while composing."""
    depth = 0
    for event in yaml.parse(text, yaml.SafeLoader):
        place = _place(source, event.start_mark)
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise _too_large(place)
        if tag := getattr(event, "tag", None):
            raise FlexdocError(f"{place}: a config holds plain values; remove the tag {tag!r}.")


def _place(source: str, mark: Any) -> str:
    return f"{source}, line {mark.line + 1}" if mark else source


def _too_large(place: str) -> FlexdocError:
    return FlexdocError(
        f"{place}: a config may nest {MAX_DEPTH} levels deep and hold {MAX_VALUES:,} values; "
        "simplify it."
    )
