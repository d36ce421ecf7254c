"""From texts to the rows that the topic model reads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.boilerplate import Boilerplate
from flexdoc_cli.text.counting import TermCounts, count_known, count_terms
from flexdoc_cli.text.language import detect_language
from flexdoc_cli.text.passages import count_words, cut_passages
from flexdoc_cli.topics.embeddings import Embeddings, embed, fingerprint, require_same_model
from flexdoc_cli.topics.rows import PassageRows
from flexdoc_cli.topics.settings import TopicSettings

PASSAGE_MODES = ("auto", "on", "off")


@dataclass(frozen=True)
class Cutter:
    """Cuts each text of more than `long_words` words into passages; none, if that is None."""

    long_words: int | None = None
    passage_words: int = TopicSettings.passage_words

    @classmethod
    def of(cls, mode: str, settings: TopicSettings) -> "Cutter":
        if mode not in PASSAGE_MODES:
            raise FlexdocError(f"passages={mode!r}: choose from {', '.join(PASSAGE_MODES)}.")
        long_words = {"auto": settings.long_words, "on": settings.passage_words}.get(mode)
        return cls(long_words, settings.passage_words)

    def cut(self, texts: Sequence[str]) -> tuple[list[str], np.ndarray, np.ndarray]:
        """The passages, each one's document, and their spans."""
        lengths = np.fromiter(map(len, texts), int, len(texts))
        most = np.inf if self.long_words is None else self.long_words
        cuts = {
            row: cut_passages(texts[row], self.passage_words)
            for row in np.flatnonzero(lengths > 2 * most).tolist()
            if count_words(texts[row]) > most
        }
        sizes = np.ones(len(texts), int)
        sizes[list(cuts)] = list(map(len, cuts.values()))
        document = np.repeat(np.arange(len(texts)), sizes)
        spans = np.column_stack([np.zeros_like(document), lengths[document]])
        spans[np.isin(document, list(cuts))] = np.reshape(list(chain(*cuts.values())), (-1, 2))
        places = zip(document.tolist(), *spans.T.tolist(), strict=True)
        return [texts[row][start:end] for row, start, end in places], document, spans


class Encoded(NamedTuple):
    """What `Encoder.learn` made of its texts. `passages` are without their boilerplate."""

    encoder: "Encoder"
    rows: PassageRows
    passages: list[str]
    counts: TermCounts


@dataclass(frozen=True, eq=False)
class Encoder:
    """Cuts, strips, counts and embeds texts, each one whatever others come with it."""

    cutter: Cutter
    boilerplate: Boilerplate
    analyzer: Analyzer
    terms: list[str]
    embeddings: Embeddings = None
    fingerprint: tuple[float, ...] = ()

    @classmethod
    def learn(
        cls,
        texts: Sequence[str],
        cutter: Cutter,
        language: str,
        stop_words: tuple[str, ...],
        embeddings: Embeddings,
    ) -> Encoded:
        """Find the boilerplate, the language if it is "auto", and the terms."""
        passages, document, spans = cutter.cut(texts)
        boilerplate = Boilerplate.learn(passages)
        passages = boilerplate.strip_all(passages)
        language = detect_language(passages) if language == "auto" else language
        analyzer = Analyzer(language, stop_words=stop_words).pinned()
        counts = count_terms(passages, analyzer)
        vectors = embed(embeddings, passages)
        rows = PassageRows(counts.matrix, np.zeros(len(passages)), vectors, document, spans)
        encoder = cls(
            cutter, boilerplate, analyzer, counts.terms, embeddings, fingerprint(embeddings)
        )
        return Encoded(encoder, rows, passages, counts)

    def encode(self, texts: Sequence[str], n_dimensions: int) -> PassageRows:
        """`n_dimensions` is the length of the fitted vectors."""
        require_same_model(self.embeddings, self.fingerprint)
        passages, document, spans = self.cutter.cut(texts)
        passages = self.boilerplate.strip_all(passages)
        counts, unknown = count_known(passages, self.analyzer, self.terms)
        vectors = embed(self.embeddings, passages, n_dimensions)
        return PassageRows(counts, unknown, vectors, document, spans)


def checked_texts(texts: Iterable[Any]) -> list[str]:
    """A list of strings. Missing values, as pandas has them, become empty documents."""
    if isinstance(texts, str | bytes) or getattr(texts, "ndim", 1) != 1:
        raise FlexdocError(
            f"expected a list of texts, not a {type(texts).__name__}; give one string for each "
            "document, such as [text] or table['text']."
        )
    checked = list(texts)
    for row, text in enumerate(checked):
        if not isinstance(text, str):
            if str(text) not in ("None", "nan", "<NA>"):
                raise FlexdocError(
                    f"document {row} is of type {type(text).__name__}; give each as a string."
                )
            checked[row] = ""
    return checked
