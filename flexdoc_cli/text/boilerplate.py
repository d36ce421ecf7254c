"""Remove what documents say besides their subject: signatures, quoted replies and templates."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.counting import count_all
from flexdoc_cli.text.language import detect_language
from flexdoc_cli.text.mail import split_quotes, split_signature
from flexdoc_cli.text.pieces import encoded_batches
from flexdoc_cli.text.repeats import closing_shingles, template_shingles
from flexdoc_cli.text.sampling import sample_texts
from flexdoc_cli.text.shingles import delete_shingles
from flexdoc_cli.text.weighting import tfidf, unit_rows
from flexdoc_cli.threads import map_threads

_SAMPLE_CHARACTERS = 1_000_000
_LONGEST_TEXT = 4_000
_SHORT_TEXT = 120
_SOME_LETTERS = re.compile(r"(?:[\W\d]*+\w){10}")
_FEWEST_QUOTES = 5
_RELATED_QUOTES = 1.75  # 1 means that a quote is no nearer its own message than any other


@dataclass(frozen=True)
class Boilerplate:
    """What to strip from one collection's texts. Survives JSON through `dataclasses.asdict`."""

    shingles: tuple[int, ...] = ()
    keeps_quotes: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "shingles", tuple(self.shingles))

    @classmethod
    def learn(cls, texts: Sequence[str]) -> "Boilerplate":
        """Learn from a sample of the distinct texts; their order does not matter."""
        sample = sample_texts(texts, _SAMPLE_CHARACTERS, _LONGEST_TEXT)
        messages = [split_quotes(unicodedata.normalize("NFC", text)) for text in sample]
        parts = [split_signature(part) for own, quotes in messages for part in (own, *quotes)]
        closings = closing_shingles([body for body, _ in parts], [rest for _, rest in parts])
        learnt = cls(tuple(closings.tolist()))

        analyzer = Analyzer(detect_language([body for body, _ in parts]))
        replies = [(own, "\n".join(quotes)) for own, quotes in messages if quotes]
        own_texts, quotes = (learnt.strip_all([r[side] for r in replies]) for side in (0, 1))
        learnt = replace(learnt, keeps_quotes=_quotes_are_related(own_texts, quotes, analyzer))

        templates = template_shingles(learnt.strip_all(sample), analyzer)
        return replace(learnt, shingles=tuple(np.union1d(closings, templates).tolist()))

    def strip_all(self, texts: Sequence[str]) -> list[str]:
        """Each text without its boilerplate; the other texts make no difference to it."""
        stripped = self._delete([_messages(text, self.keeps_quotes) for text in texts])
        # Where next to nothing is left, the subject is in the quote or in the repeated words.
        bare = [row for row, text in enumerate(stripped) if not _SOME_LETTERS.match(text)]
        wholes = [_messages(texts[row], with_quotes=True) for row in bare]
        for row, whole, rest in zip(bare, wholes, self._delete(wholes), strict=True):
            is_lost = len(whole) <= _SHORT_TEXT and not any(map(str.isalpha, rest))
            stripped[row] = whole if is_lost else rest
        return stripped

    def _delete(self, texts: list[str]) -> list[str]:
        if not self.shingles:
            return texts
        unwanted = np.array(self.shingles, np.uint64)
        batches = map_threads(lambda b: delete_shingles(b, unwanted), encoded_batches(texts))
        return [text for batch in batches for text in batch]


def _messages(text: str, with_quotes: bool) -> str:
    """The text without greetings, signatures and headers."""
    own, quotes = split_quotes(unicodedata.normalize("NFC", text))
    messages = [own, *quotes] if with_quotes else [own]
    return "\n".join(part for message in messages for part in split_signature(message) if part)


def _quotes_are_related(own_texts: list[str], quotes: list[str], analyzer: Analyzer) -> bool:
    """Whether messages quote their own subject, as in a forum, or stock replies and old mail."""
    n = len(quotes)
    if n < _FEWEST_QUOTES:
        return True
    rows = unit_rows(tfidf(count_all([*own_texts, *quotes], analyzer), sublinear=True))
    paired = rows[:n].multiply(rows[n:]).sum()
    unpaired = ((rows[:n] @ (rows[n:].T @ np.ones(n))).sum() - paired) / (n - 1)
    return bool(paired > _RELATED_QUOTES * unpaired)
