"""How a term is written in some texts: its inflection, its capitals and the phrase it is in."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import pairwise

from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.words import lower_case, normalise, without_addresses, word_pattern

_PHRASE_SHARE = 0.5  # of the texts with the term, those that must have the longer phrase
_FRAGMENT_SHARE = 0.7  # the same for one more character, in a script without spaces
_FEWEST_TEXTS = 3
_MOST_WORDS = 3
_MOST_FRAGMENTS = 7
_JOINERS = {" ", "-", "'", ""}

Span = tuple[int, int]  # first and last token


@dataclass(frozen=True)
class Phrase:
    """Words as they are written, and the terms in them."""

    text: str
    terms: frozenset[str]


class Concordance:
    """The places where each term stands in a few texts."""

    def __init__(self, texts: Iterable[str], analyzer: Analyzer) -> None:
        self._analyzer = analyzer
        lines = (without_addresses(text.encode(errors="replace")).decode() for text in texts)
        self._text = normalise("".join(line.replace("\n", "\r") + "\n" for line in lines))
        self._spans = [m.span(1) for m in word_pattern(analyzer.language).finditer(self._text)]
        written = [self._text[start:end] for start, end in self._spans]
        distinct = list(set(written))
        terms = analyzer.terms_of([lower_case(word, analyzer.language) for word in distinct])
        self._terms = list(map(dict(zip(distinct, terms, strict=True)).__getitem__, written))
        self._places: dict[str, list[int]] = defaultdict(list)
        self._text_numbers = []
        number = 0
        for place, (word, term) in enumerate(zip(written, self._terms, strict=True)):
            self._places[term].append(place)
            self._text_numbers.append(number)
            number += word == "\n"

    def phrase(self, term: str, taken: Collection[str]) -> Phrase | None:
        """The term inside the phrase that it usually stands in, without any term of `taken`.

        None if the texts lack the term. The text is empty if the term is only a fragment of a
        word that is already taken.
        """
        spans = [(place, place) for place in self._places.get(term, [])]
        if not spans:
            return None
        n_texts = self._count_texts(spans)
        terms = {term}
        while longer := self._commonest_extension(spans):
            first, last = longer[0]
            added = set(self._terms[first : last + 1]) - terms - {""}
            is_fragment = all(self._overlap(*pair) for pair in pairwise(range(first, last + 1)))
            share, most = (
                (_FRAGMENT_SHARE, _MOST_FRAGMENTS) if is_fragment else (_PHRASE_SHARE, _MOST_WORDS)
            )
            needed = max(share * n_texts, 1 if is_fragment else _FEWEST_TEXTS)
            if not added or last - first >= most or self._count_texts(longer) < needed:
                break
            if not added.isdisjoint(taken):
                if is_fragment:
                    return Phrase("", frozenset(terms))
                break
            spans, terms = longer, terms | added
        return Phrase(self._usual_spelling(spans), frozenset(terms))

    def _commonest_extension(self, spans: list[Span]) -> list[Span]:
        """The spans grown by the neighbouring term, left or right, that most texts have."""
        grown: dict[tuple[int, tuple[str, ...]], list[Span]] = defaultdict(list)
        for first, last in spans:
            before, after = self._next_term(first, -1), self._next_term(last, 1)
            if before is not None:
                grown[0, tuple(self._terms[before:first])].append((before, last))
            if after is not None:
                grown[1, tuple(self._terms[last + 1 : after + 1])].append((first, after))
        return max((grown[key] for key in sorted(grown)), key=self._count_texts, default=[])

    def _next_term(self, place: int, step: int) -> int | None:
        """The next term in the same clause, across at most one stop word (Bank of England)."""
        for neighbour in (place + step, place + 2 * step):
            if neighbour < 0 or self._text[self._spans[neighbour][0]] == "\n":
                return None
            left, right = sorted((neighbour - step, neighbour))
            if self._text[self._spans[left][1] : self._spans[right][0]] not in _JOINERS:
                return None
            if self._terms[neighbour]:
                return neighbour
        return None

    def _overlap(self, left: int, right: int) -> bool:
        return self._spans[left][1] > self._spans[right][0]

    def _count_texts(self, spans: list[Span]) -> int:
        return len({self._text_numbers[first] for first, _ in spans})

    def _usual_spelling(self, spans: list[Span]) -> str:
        """The commonest inflection, with capitals only where the words nearly always have them."""
        spellings: dict[str, list[str]] = defaultdict(list)
        for first, last in spans:
            start, end = self._spans[first][0], self._spans[last][1]
            written = self._text[start:end]
            lower = lower_case(written, self._analyzer.language)
            spellings[lower].append(written if self._capitals_tell(start, end) else "")
        lower = max(sorted(spellings), key=lambda form: len(spellings[form]))
        votes = Counter(filter(None, spellings[lower]))
        if 3 * votes[lower] >= votes.total():
            return lower
        return max(sorted(votes), key=votes.__getitem__)

    def _capitals_tell(self, start: int, end: int) -> bool:
        """False where any word would have these capitals: starting a sentence, or in a headline."""
        before = self._text[max(start - 12, 0) : start]
        if (before + self._text[start : end + 12]).isupper():
            return False
        starts_sentence = before.rstrip(" \t\"'(*>-")[-1:] in ".!?:\r\n"
        return not (starts_sentence and self._text[start:end] == self._text[start:end].capitalize())
