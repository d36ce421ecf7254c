"""Problems that the user can mend."""

from collections.abc import Iterable
from difflib import get_close_matches


class FlexdocError(ValueError):
    """Bad input or settings. The message names the place, the cause and the remedy."""


class FlexdocWarning(UserWarning):
    """The work went on, but the user should know something about its result."""


def suggest(wrong: str, valid: Iterable[str]) -> str:
    """A remedy for a misspelt name: the nearest valid one, or else all of them."""
    names = list(valid)
    nearest = get_close_matches(wrong, names, n=1)
    if nearest:
        return f"did you mean {nearest[0]!r}?"
    return "choose from " + ", ".join(map(repr, names)) + "."
