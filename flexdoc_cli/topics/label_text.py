"""Write ranked terms as a short list of words and phrases that repeats nothing."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from flexdoc_cli.text.phrases import Phrase

_MAJORITY = 0.5
_ONE_CHARACTER_WORTH = 0.1  # it is seldom a whole word, even in Chinese and Japanese


@dataclass(frozen=True)
class Candidate:
    """A term that may describe a group, and the ways in which the group writes it."""

    term: int
    word: str
    phrases: list[Phrase]  # those that may stand for the term, best first
    links: list[Phrase]  # rarer ones too, which may join it to terms that are already listed
    worth: float  # a factor on its score; a vague word counts as far as it has its phrase

    @classmethod
    def among(
        cls, term: int, word: str, phrases: Sequence[Phrase], usual_share: float, is_vague: bool
    ) -> Self:
        """The candidate for a term, from all its phrases; `word` stands in if there are none.

        A term that is mostly negated keeps its negation, and a vague one needs another word.
        """
        phrases = phrases or [Phrase(word, frozenset([term]), 1, False)]
        if any(phrase.negated and phrase.share >= _MAJORITY for phrase in phrases):
            phrases, usual_share = [phrase for phrase in phrases if phrase.negated], _MAJORITY
        if is_vague:
            phrases = [phrase for phrase in phrases if " " in phrase.text]
            usual_share = min(usual_share, max((phrase.share for phrase in phrases), default=0))
        usual = [phrase for phrase in phrases if phrase.share >= usual_share]
        usual.sort(key=_preference)
        # Of one written word, such as a run of character n-grams, no shorter piece will do.
        pieces = [phrase for phrase in usual if " " not in phrase.text][1:]
        usual = [phrase for phrase in usual if phrase not in pieces]
        links = [phrase for phrase in phrases if len(phrase.terms) > 1 and " " in phrase.text]
        links.sort(key=_preference)
        worth = usual[0].share if is_vague and usual else 1
        if usual and len(usual[0].text) == 1:
            worth *= _ONE_CHARACTER_WORTH
        return cls(term, word, usual, links, worth)


def list_phrases(
    candidates: Iterable[Candidate], most_phrases: int, most_words: float = math.inf
) -> list[Phrase]:
    """A phrase for each candidate in turn that is new and fits, until the list is full."""
    listed: list[Phrase] = []
    words: list[str] = []
    taken: set[int] = set()
    for candidate in candidates:
        if candidate.term in taken or _has_root(candidate.word, words):
            continue
        links = [link for link in candidate.links if link.terms - taken == {candidate.term}]
        for phrase in links + candidate.phrases:
            longer = _with_phrase(listed, phrase) if phrase.terms & taken else [*listed, phrase]
            if longer and _count_words(longer) <= most_words:
                listed = longer
                taken |= phrase.terms
                words += phrase.text.lower().replace("-", " ").split()
                break
        if len(listed) == most_phrases or _count_words(listed) == most_words:
            break
    return listed


def _preference(phrase: Phrase) -> tuple[int, float, str]:
    """Most terms first, then the commonest; of one term, the longest: "top up" before "top"."""
    n_terms = len(phrase.terms)
    return -n_terms, -phrase.share if n_terms > 1 else -len(phrase.text), phrase.text


def _count_words(phrases: Sequence[Phrase]) -> int:
    return sum(phrase.text.count(" ") + 1 for phrase in phrases)


def _with_phrase(listed: list[Phrase], phrase: Phrase) -> list[Phrase] | None:
    """The list with the phrase in place of those that it holds; None if it would split one."""
    shared = [old for old in listed if old.terms & phrase.terms]
    if any(not old.terms <= phrase.terms or old.negated > phrase.negated for old in shared):
        return None
    return [phrase if old == shared[0] else old for old in listed if old not in shared[1:]]


def _has_root(word: str, others: Iterable[str]) -> bool:
    """Whether another word has the same root, which the stemmer missed: Israel, Israeli."""
    for other in others:
        if word[:4] == other[:4] and (word + other).isalpha():
            short, long = sorted((len(word), len(other)))
            shared = next((at for at in range(short) if word[at] != other[at]), short)
            if shared >= min(short, max(5, short - 2)) and 2 * shared > long:
                return True
    return False
