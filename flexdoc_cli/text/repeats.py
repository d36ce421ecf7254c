"""Tell repeated passages that say nothing of a document's subject from those that are its subject.

Both are frequent. But the documents that share a real sentence are alike in the rest of their
words too, or have no other words, and the documents that share a template are as varied as any.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.counting import count_all
from flexdoc_cli.text.pieces import TEXT_END, encoded_batches, text_ends
from flexdoc_cli.text.sequences import ranges
from flexdoc_cli.text.shingles import delete_shingles, find_shingles
from flexdoc_cli.text.weighting import document_frequency, inverse_document_frequency

_FEWEST_TEXTS = 5
_SMALLEST_SHARE = 0.02
_SHORTEST_PASSAGE = 24  # bytes: anything shorter is a turn of phrase
_NEARLY_ALL = 0.8
_MOST_TEXTS = 0.7
_FEWEST_OTHER_TERMS = 2
_MOST_ALIKE = 1.75  # 1 means no more alike than any documents
_MOST_ROUNDS = 3


@dataclass(frozen=True)
class _Passage:
    """Shingles that occur in nearly the same texts."""

    hashes: np.ndarray
    holders: np.ndarray  # bool for each text
    position: float  # 0 at the start of its texts, 1 at their end
    opens: bool  # whether its texts start with it


def closing_shingles(bodies: Sequence[str], closings: Sequence[str]) -> np.ndarray:
    """The shingles that keep following a signature and are rare before one."""
    hashes, holders = _holders(_one_batch([*closings, *bodies]))
    after = holders[:, : len(closings)].getnnz(axis=1)
    return hashes[(after >= max(3, 0.005 * len(bodies))) & (after >= 0.8 * holders.getnnz(axis=1))]


def template_shingles(texts: Sequence[str], analyzer: Analyzer) -> np.ndarray:
    """The shingles of passages that many of the texts have, whatever else those are about."""
    found = [np.empty(0, np.uint64)]
    # One template can make the texts of another look alike, until it is gone.
    for _ in range(_MOST_ROUNDS):
        batch = _one_batch(texts)
        hashes = _independent_shingles(texts, batch, analyzer)
        if not hashes:
            break
        found += hashes
        texts = delete_shingles(batch, np.concatenate(hashes))
    return np.concatenate(found)


def _independent_shingles(
    texts: Sequence[str], batch: bytes, analyzer: Analyzer
) -> list[np.ndarray]:
    # Where either of two passages could be the template, it is the commoner and the later one.
    passages = sorted(_passages(batch), key=lambda p: -p.holders.sum() * (1 + p.position))
    if not passages:
        return []
    present = count_all(texts, analyzer).sign().astype(np.float64)
    idf = inverse_document_frequency(present)
    sizes = np.array([passage.holders.sum() for passage in passages])
    terms = [
        document_frequency(present[p.holders]) >= _NEARLY_ALL * p.holders.sum() for p in passages
    ]
    commonest_passage = np.zeros(present.shape[1])  # for each term, the most texts a passage has
    for size, own_terms in zip(sizes, terms, strict=True):
        commonest_passage[own_terms] = np.maximum(commonest_passage[own_terms], size)
    found = []
    for passage, size, own_terms in zip(passages, sizes, terms, strict=True):
        inside, outside = present[passage.holders], present[~passage.holders]
        # Something less stereotyped must remain; much less after an opening, where people
        # usually state their subject.
        rarer_terms = ~own_terms & (commonest_passage < size * (0.5 if passage.opens else 1.5))
        has_more = inside @ rarer_terms >= _FEWEST_OTHER_TERMS
        if has_more.mean() >= _MOST_TEXTS and not _tells_subject(inside, outside, own_terms, idf):
            found.append(passage.hashes)
            rows, columns = sparse.diags(passage.holders * 1.0), sparse.diags(own_terms * 1.0)
            present = present - rows @ present @ columns
    return found


def _tells_subject(
    inside: sparse.csr_matrix, outside: sparse.csr_matrix, own_terms: np.ndarray, idf: np.ndarray
) -> bool:
    """Whether, in their other words, the texts with a passage resemble each other, or the texts
    that use the passage's words, clearly more than they resemble texts in general."""
    n_inside, n_outside = inside.shape[0], outside.shape[0]
    if n_outside < max(_FEWEST_TEXTS, 0.1 * n_inside):
        return False
    weights = idf * ~own_terms
    here = document_frequency(inside)
    likeness = outside @ (weights * here / n_inside)
    lengths = outside @ weights

    def stands_out(mean_likeness: float, mean_length: float) -> bool:
        # Longer texts share more words with any text.
        expected = likeness.mean() * max(mean_length / (lengths.mean() or 1), 1)
        return bool(mean_likeness > _MOST_ALIKE * expected)

    among_themselves = weights @ (here * (here - 1)) / (n_inside * (n_inside - 1))
    if stands_out(among_themselves, weights @ here / n_inside):
        return True
    kinship = outside @ (idf * own_terms)
    return np.count_nonzero(kinship) >= _FEWEST_TEXTS and stands_out(
        np.average(likeness, weights=kinship), np.average(lengths, weights=kinship)
    )


def _passages(batch: bytes) -> Iterator[_Passage]:
    """Frequent shingles, grouped by the texts that they are in."""
    hashes, holders = _holders(batch)
    frequency = holders.getnnz(axis=1)
    frequent = np.flatnonzero(frequency >= max(_FEWEST_TEXTS, _SMALLEST_SHARE * holders.shape[1]))
    frequent = frequent[np.argsort(-frequency[frequent], kind="stable")]
    hashes, holders, frequency = hashes[frequent], holders[frequent], frequency[frequent]
    shingles = find_shingles(batch)
    text_bounds = np.searchsorted(shingles.starts, [0, *text_ends(batch)])
    free = np.ones(len(hashes), bool)
    while free.any():
        leader = int(free.argmax())
        own_texts = holders[leader].toarray().ravel()
        shared = holders @ own_texts.astype(np.int32)
        members = free & (shared >= _NEARLY_ALL * np.maximum(frequency, frequency[leader]))
        free &= ~members
        rows = np.flatnonzero(own_texts)[:_FEWEST_TEXTS]
        firsts, counts = text_bounds[rows], np.diff(text_bounds)[rows]
        places = ranges(firsts, counts)
        within = np.isin(shingles.hashes[places], hashes[members])
        starts, ends = shingles.starts[places[within]], shingles.ends[places[within]]
        size = len(np.unique(ranges(starts, ends - starts))) / len(rows)
        # A long name in the middle of sentences is frequent too, but no boilerplate.
        at_edge = 2 * shingles.at_edge[places[within]].sum() > len(rows)
        if size >= _SHORTEST_PASSAGE * (1 if at_edge else 2):
            offsets = (places - np.repeat(firsts, counts))[within]
            position = np.mean(offsets / np.repeat(counts, counts)[within])
            opens = 2 * np.count_nonzero(offsets == 0) > len(rows)
            yield _Passage(hashes[members], own_texts, position, opens)


def _holders(batch: bytes) -> tuple[np.ndarray, sparse.csr_matrix]:
    """The distinct shingles, and which texts have each (shingles x texts)."""
    shingles = find_shingles(batch)
    hashes, rows = np.unique(shingles.hashes, return_inverse=True)
    entries = np.ones(len(rows), bool), (rows, np.searchsorted(text_ends(batch), shingles.starts))
    return hashes, sparse.csr_matrix(entries, shape=(len(hashes), batch.count(TEXT_END)))


def _one_batch(texts: Sequence[str]) -> bytes:
    return b"".join(encoded_batches(texts))
