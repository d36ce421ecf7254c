"""Texts to a documents x terms matrix of counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.weighting import document_frequency
from flexdoc_cli.text.words import CutTexts, Sequences, cut_texts, number_items


@dataclass(frozen=True)
class TermCounts:
    """Counts (documents x terms), the sorted terms, and each term's commonest written form."""

    matrix: sparse.csr_matrix
    terms: list[str]
    words: list[str]


def count_terms(
    texts: Sequence[str], analyzer: Analyzer, min_df: int = 1, max_df: float = 1.0
) -> TermCounts:
    """Count the terms that are in at least `min_df` documents and at most a share `max_df`."""
    cut = cut_texts(texts, analyzer.language)
    if not cut.words:
        raise FlexdocError("the documents have no words: check the text column or the files.")
    found = _Terms.find(cut, analyzer)
    if not found.names:
        raise FlexdocError(_nothing_left(analyzer))
    kept = frequent_columns(found.matrix, min_df, max_df).tolist()
    kept.sort(key=found.names.__getitem__)
    written = found.written_forms(analyzer)
    terms = [found.names[column] for column in kept]
    words = [" ".join(map(written.__getitem__, term.split(" "))) for term in terms]
    return TermCounts(_in_columns(found.matrix, kept, range(len(kept)), len(kept)), terms, words)


def count_known(
    texts: Sequence[str], analyzer: Analyzer, terms: Sequence[str]
) -> tuple[sparse.csr_matrix, np.ndarray]:
    """Counts of the given terms, and for each text how often other terms occur in it."""
    found = _Terms.find(cut_texts(texts, analyzer.language), analyzer)
    columns = dict(zip(terms, range(len(terms)), strict=True))
    known = [source for source, name in enumerate(found.names) if name in columns]
    targets = [columns[found.names[source]] for source in known]
    matrix = _in_columns(found.matrix, known, targets, len(terms))
    return matrix, np.asarray(found.matrix.sum(axis=1) - matrix.sum(axis=1)).ravel()


def frequent_columns(matrix: Any, min_df: int = 1, max_df: float = 1.0) -> np.ndarray:
    """The columns that occur in at least `min_df` rows and in at most a share `max_df` of them."""
    n_documents = matrix.shape[0]
    frequency = document_frequency(matrix)
    shared = frequency >= min_df
    if not shared.any():
        raise FlexdocError(
            f"no term is in at least {min_df} of the {n_documents} documents, so min_df={min_df} "
            "removed them all: lower min_df or add documents."
        )
    columns = np.flatnonzero(shared & (frequency / max(n_documents, 1) <= max_df))
    if not len(columns):
        raise FlexdocError(
            f"every term that is in at least {min_df} documents is in more than {max_df:.0%} of "
            f"the {n_documents}, so max_df={max_df} removed them all: raise max_df."
        )
    return columns


@dataclass(frozen=True)
class _Terms:
    """All terms of some texts, unfiltered and in order of appearance."""

    matrix: sparse.csr_matrix
    names: list[str]
    cut: CutTexts
    stems: list[str]
    stem_of_word: np.ndarray  # -1 for a stop word

    @classmethod
    def find(cls, cut: CutTexts, analyzer: Analyzer) -> "_Terms":
        word_stems = analyzer.terms_of(cut.words)
        numbered, stems = number_items([word_stems], "")
        stem_of_word = np.full(len(word_stems), -1, np.int32)
        stem_of_word[np.fromiter(map(bool, word_stems), bool, len(word_stems))] = numbered.items
        piece_stems = Sequences(stem_of_word[cut.pieces.items], cut.pieces.bounds)
        piece_stems = piece_stems.select(piece_stems.items >= 0)
        if analyzer.ngrams == (1, 1):
            # The product adds up repeats without the sort that `sum_duplicates` needs.
            matrix = _ones(cut.texts, len(piece_stems)) @ _ones(piece_stems, len(stems))
            return cls(matrix, stems, cut, stems, stem_of_word)
        matrix, names = _count_ngrams(cut.texts.expand(piece_stems), stems, *analyzer.ngrams)
        return cls(matrix, names, cut, stems, stem_of_word)

    def written_forms(self, analyzer: Analyzer) -> dict[str, str]:
        """Each stem's commonest word; of equally common ones, the first in the alphabet."""
        pieces = self.cut.pieces
        piece_uses = np.bincount(self.cut.texts.items, minlength=len(pieces))
        uses = np.bincount(pieces.items, piece_uses[pieces.owners()])
        most = np.zeros(len(self.stems) + 1)
        np.maximum.at(most, self.stem_of_word, uses)
        best = np.flatnonzero((uses == most[self.stem_of_word]) & (self.stem_of_word >= 0))
        written: dict[str, str] = {}
        for number, stem in zip(best.tolist(), self.stem_of_word[best].tolist(), strict=True):
            word, name = analyzer.without_clitic(self.cut.words[number]), self.stems[stem]
            written[name] = min(word, written.get(name, word))
        return written


def _count_ngrams(
    texts: Sequences, stems: list[str], fewest: int, most: int
) -> tuple[sparse.csr_matrix, list[str]]:
    """Count runs of consecutive stems; stop words between them are already gone."""
    rows = texts.owners()
    starts, grams, gram_names = np.arange(len(rows)), texts.items, stems
    blocks, names = [], []
    for size in range(1, most + 1):
        if size > 1:
            fits = starts + size <= texts.bounds[rows[starts] + 1]
            starts = starts[fits]
            pairs = grams[fits].astype(np.int64) * len(stems) + texts.items[starts + size - 1]
            distinct, grams = np.unique(pairs, return_inverse=True)
            heads, tails = np.divmod(distinct, max(len(stems), 1))
            gram_names = [
                f"{gram_names[head]} {stems[tail]}"
                for head, tail in zip(heads.tolist(), tails.tolist(), strict=True)
            ]
        if size >= fewest:
            entries = np.ones(len(grams), np.int32), (rows[starts], grams)
            blocks.append(sparse.csr_matrix(entries, shape=(len(texts), len(gram_names))))
            names += gram_names
    return sparse.hstack(blocks, format="csr"), names


def _ones(rows: Sequences, n_columns: int) -> sparse.csr_matrix:
    entries = np.ones(len(rows.items), np.int32), rows.items, rows.bounds
    return sparse.csr_matrix(entries, shape=(len(rows), n_columns))


def _in_columns(
    matrix: sparse.csr_matrix, sources: Sequence[int], targets: Sequence[int], n_columns: int
) -> sparse.csr_matrix:
    """Move columns `sources` to `targets` and drop the rest."""
    target_of = np.full(matrix.shape[1], -1, np.int32)
    target_of[sources] = targets
    moved = Sequences(target_of[matrix.indices], matrix.indptr)
    kept = moved.items >= 0
    moved = moved.select(kept)
    entries = matrix.data[kept], moved.items, moved.bounds
    # Transposing twice sorts each row's columns in linear time.
    return sparse.csr_matrix(entries, shape=(len(moved), n_columns)).tocsc().tocsr()


def _nothing_left(analyzer: Analyzer) -> str:
    if analyzer.ngrams[0] > 1:
        return (
            f"no document has {analyzer.ngrams[0]} words that are not stop words: "
            "lower ngrams or use longer documents."
        )
    own = ", or shorten your own list (--stop-words)" if analyzer.stop_words else ""
    return (
        f"every word is a stop word of language {analyzer.language!r}, a number or one letter: "
        f"check the text column (--text-column) and the language (--language){own}."
    )
