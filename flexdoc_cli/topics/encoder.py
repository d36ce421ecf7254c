"""From texts to the rows that the topic model reads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.boilerplate import Boilerplate
from flexdoc_cli.text.counting import TermCounts, count_known, count_terms
from flexdoc_cli.text.language import detect_language
from flexdoc_cli.text.passages import Cutter
from flexdoc_cli.topics.embeddings import Embeddings, embed, fingerprint, require_same_model
from flexdoc_cli.topics.rows import PassageRows
from flexdoc_cli.topics.settings import TopicSettings

PASSAGE_MODES = ("auto", "on", "off")


class Encoded(NamedTuple):
    """What `Encoder.learn` made of its texts. `passages` are without their boilerplate."""

    encoder: "Encoder"
    rows: PassageRows
    passages: list[str]
    counts: TermCounts


@dataclass(frozen=True, eq=False)
class Encoder:
    """Cuts, strips, counts and embeds texts, each one whatever others come with it."""

    cutter: Cutter | None
    boilerplate: Boilerplate
    analyzer: Analyzer
    terms: list[str]
    embeddings: Embeddings = None
    fingerprint: tuple[float, ...] = ()

    @classmethod
    def learn(
        cls,
        texts: Sequence[str],
        passage_mode: str,
        language: str,
        stop_words: tuple[str, ...],
        embeddings: Embeddings,
        settings: TopicSettings,
    ) -> Encoded:
        """Find the boilerplate, the language if it is "auto", and the terms."""
        cutter = _cutter(passage_mode, texts, language, settings)
        passages, document, spans = _cut(cutter, texts)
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
        passages, document, spans = _cut(self.cutter, texts)
        passages = self.boilerplate.strip_all(passages)
        counts, unknown = count_known(passages, self.analyzer, self.terms)
        vectors = embed(self.embeddings, passages, n_dimensions)
        return PassageRows(counts, unknown, vectors, document, spans)


def _cutter(
    mode: str, texts: Sequence[str], language: str, settings: TopicSettings
) -> Cutter | None:
    if mode not in PASSAGE_MODES:
        raise FlexdocError(f"passages={mode!r}: choose from {', '.join(PASSAGE_MODES)}.")
    if mode == "off":
        return None
    is_forced = mode == "on"
    return Cutter(
        Analyzer(detect_language(texts) if language == "auto" else language).pinned(),
        settings.forced_words if is_forced else settings.long_words,
        settings.fewest_passage_words,
        settings.forced_words if is_forced else settings.most_passage_words,
        settings.cohesion_prior,
        settings.cut_cost,
    )


def _cut(cutter: Cutter | None, texts: Sequence[str]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The passages, each one's document, and their spans."""
    cuts = cutter.ends(texts) if cutter else {}
    sizes = np.ones(len(texts), int)
    sizes[list(cuts)] = list(map(len, cuts.values()))
    document = np.repeat(np.arange(len(texts)), sizes)
    starts, ends = np.zeros_like(document), np.fromiter(map(len, texts), int, len(texts))[document]
    for first, own in zip(np.searchsorted(document, list(cuts)), cuts.values(), strict=True):
        ends[first : first + len(own)], starts[first + 1 : first + len(own)] = own, own[:-1]
    places = zip(document.tolist(), starts.tolist(), ends.tolist(), strict=True)
    passages = [texts[row][start:end] for row, start, end in places]
    return passages, document, np.column_stack([starts, ends])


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
