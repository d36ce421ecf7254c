"""Collections of made-up words, with known subjects."""

from functools import cache

import numpy as np


@cache
def vocabulary(subject, size=300):
    """Words that no other subject has, and that the stemmer leaves alone."""
    random = np.random.default_rng([7, subject])
    return ["".join(random.choice(list("bcfkmnprtvz"), 8)) for _ in range(size)]


def document(subjects, length, random):
    """Equally many words of each subject, some far commoner than others, and general words."""
    chances = 1 / np.arange(3, 303)
    chances /= chances.sum()
    sources = [*subjects, 999]
    words = [random.choice(vocabulary(s), length // len(sources), p=chances) for s in sources]
    return " ".join(random.permutation(np.concatenate(words)))


def collection(sizes, length=60, seed=0):
    """Texts, and the subject of each: `sizes[s]` documents on subject s."""
    random = np.random.default_rng(seed)
    subjects = np.repeat(np.arange(len(sizes)), sizes)
    return [document([int(subject)], length, random) for subject in subjects], subjects


def same_groups(first, second):
    """Whether two labellings differ only in their names."""
    return len(set(first)) == len(set(second)) == len(set(zip(first, second, strict=True)))
