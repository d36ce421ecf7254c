"""How a term is written in some texts: its inflection, its capitals and the phrase it is in."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import accumulate

from flexdoc_cli.text.addresses import split_addresses
from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.words import lower_case, normalise, word_pattern

_SENTENCE_END = re.compile(r"[.!?:]\s|[\n\r。]")
_JOINERS = {" ", "-", "'", ""}

Span = tuple[int, int]  # first and last token


@dataclass(frozen=True)
class _Growth:
    """When a phrase takes in its neighbour."""

    share: float  # of the sentences with the term, those that must have the longer phrase
    fewest_sentences: int
    most_tokens: int


_WORDS = _Growth(share=0.5, fewest_sentences=3, most_tokens=4)
_CHARACTER_NGRAMS = _Growth(share=0.8, fewest_sentences=1, most_tokens=10)


@dataclass(frozen=True)
class Phrase:
    """Words as they are written, and the terms in them."""

    text: str
    terms: frozenset[str]


class Concordance:
    """The places where each term stands in the distinct sentences of a few texts."""

    def __init__(self, texts: Iterable[str], analyzer: Analyzer) -> None:
        self._language = analyzer.language
        stretches, _ = split_addresses("\n".join(texts).encode(errors="replace"))
        sentences = _SENTENCE_END.split(normalise(b"/".join(stretches).decode()) + "\n")
        # A sentence that is copied or quoted makes no phrase of its words.
        distinct = dict.fromkeys(sentence.strip(" \t\"'(*>-¿¡") for sentence in sentences)
        self._text = "\n".join(["", *distinct, ""])
        self._spans = [m.span(1) for m in word_pattern(self._language).finditer(self._text)]
        written = [self._text[start:end] for start, end in self._spans]
        words = list(set(written) - {"\n"})
        terms = analyzer.terms_of([lower_case(word, self._language) for word in words])
        term_of = dict(zip(words, terms, strict=True))
        self._terms = [term_of.get(word, "") for word in written]
        self._sentences = list(accumulate(word == "\n" for word in written))
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, term in enumerate(self._terms):
            self._places[term].append(place)

    def phrase(self, term: str, taken: Collection[str]) -> Phrase | None:
        """The term inside the phrase that it usually stands in, without any term of `taken`.

        None if the texts lack the term. The text is empty if the term is a character n-gram from
        a word that is already taken.
        """
        spans = [(place, place) for place in self._places.get(term, [])]
        if not spans:
            return None
        n_sentences = self._count_sentences(spans)
        terms = {term}
        while longer := self._commonest_extension(spans):
            first, last = longer[0]
            in_one_word = all(self._overlaps_next(place) for place in range(first, last))
            growth = _CHARACTER_NGRAMS if in_one_word else _WORDS
            needed = max(growth.share * n_sentences, growth.fewest_sentences)
            if last - first >= growth.most_tokens or self._count_sentences(longer) < needed:
                break
            added = set(self._terms[first : last + 1]) - terms - {""}
            if in_one_word and not added.isdisjoint(taken):
                return Phrase("", frozenset(terms))
            if not in_one_word and not (added and added.isdisjoint(taken)):
                break
            spans, terms = longer, terms | added
        return Phrase(self._usual_spelling(spans), frozenset(terms))

    def _commonest_extension(self, spans: list[Span]) -> list[Span]:
        """The spans grown by the neighbouring term, left or right, that most sentences have."""
        grown: dict[tuple[int, tuple[str, ...]], list[Span]] = defaultdict(list)
        for first, last in spans:
            before, after = self._next_term(first, -1), self._next_term(last, 1)
            if before is not None:
                grown[0, tuple(self._terms[before:first])].append((before, last))
            if after is not None:
                grown[1, tuple(self._terms[last + 1 : after + 1])].append((first, after))
        return max((grown[key] for key in sorted(grown)), key=self._count_sentences, default=[])

    def _next_term(self, place: int, step: int) -> int | None:
        """The next term in the same clause, across at most one stop word (Bank of England)."""
        for neighbour in (place + step, place + 2 * step):
            left = min(neighbour, neighbour - step)
            gap = self._text[self._spans[left][1] : self._spans[left + 1][0]]
            if self._is_line_end(neighbour) or gap not in _JOINERS:
                return None
            if self._terms[neighbour] or self._overlaps_next(left):
                return neighbour
        return None

    def _usual_spelling(self, spans: list[Span]) -> str:
        """The commonest inflection, with capitals only where the words nearly always have them."""
        spellings: dict[str, list[tuple[str, bool]]] = defaultdict(list)
        for first, last in spans:
            written = self._written(first, last)
            lower = lower_case(written, self._language)
            opens = self._is_line_end(first - 1)
            if opens and written[1:] == lower[1:]:
                written = lower
            spellings[lower].append((written, not (opens or self._in_headline(first, last))))
        lower = max(sorted(spellings), key=lambda form: len(spellings[form]))
        telling = Counter(written for written, tells in spellings[lower] if tells)
        votes = telling or Counter(written for written, _ in spellings[lower])
        if 3 * votes[lower] >= votes.total():
            return lower
        return max(sorted(votes), key=votes.__getitem__)

    def _in_headline(self, first: int, last: int) -> bool:
        """Whether the words and a neighbour are all capitals."""
        wider = self._written(first - 1, last), self._written(first, last + 1)
        return any(text.isupper() and "\n" not in text for text in wider)

    def _written(self, first: int, last: int) -> str:
        return self._text[self._spans[first][0] : self._spans[last][1]]

    def _is_line_end(self, place: int) -> bool:
        return self._written(place, place) == "\n"

    def _overlaps_next(self, place: int) -> bool:
        return self._spans[place][1] > self._spans[place + 1][0]

    def _count_sentences(self, spans: list[Span]) -> int:
        return len({self._sentences[first] for first, _ in spans})
