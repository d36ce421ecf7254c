"""Build large labelled tables of short documents from the real corpora.

    python -m benchmarks.large_inputs 2000 20000 200000 1000000

A document joins passages from different 20 Newsgroups articles of one group, which is its label.
So documents are all different, and a smaller table is the start of every larger one.
"""

import argparse
import csv
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

import numpy as np

from benchmarks import CACHE
from flexdoc_cli.corpus.catalogue import collection_digest, load_collection
from flexdoc_cli.storage.files import file_digest, replacing

SIZES = (2_000, 20_000, 200_000, 1_000_000)
SOURCE = "20newsgroups-all"
PASSAGES = 3
PASSAGE_WORDS = range(8, 21)


def large_input(n_documents: int, seed: int = 0) -> Path:
    """A CSV file with columns id, text and label; built unless an earlier call left it."""
    recipe = f"{collection_digest(SOURCE)[:8]}-{file_digest(Path(__file__))[:8]}-seed{seed}"
    path = CACHE / "large" / recipe / f"{n_documents}.csv"
    if not path.exists():
        news = load_collection(SOURCE)
        assert news.texts is not None
        documents = islice(recombine(news.texts, news.classes, seed), n_documents)
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as temporary, temporary.open("w", encoding="utf-8", newline="") as out:
            writer = csv.writer(out)
            writer.writerow(["id", "text", "label"])
            writer.writerows(documents)
    return path


def recombine(texts: list[str], classes: list[str], seed: int) -> Iterator[tuple[int, str, str]]:
    """Endless (id, text, label) rows, each of passages from different texts of its label."""
    sources = defaultdict(list)
    for text, label in zip(texts, classes, strict=True):
        # Tokens without a letter are mostly quoting marks and the rules around signatures.
        words = [word for word in text.split() if any(map(str.isalpha, word))]
        if len(words) >= 2 * max(PASSAGE_WORDS):
            sources[label].append(words)
    names = sorted(sources)
    random = np.random.default_rng(seed)
    for number in count(1):
        label = names[random.integers(len(names))]
        passages = []
        for source in random.choice(len(sources[label]), PASSAGES, replace=False):
            words = sources[label][source]
            length = random.integers(PASSAGE_WORDS.start, PASSAGE_WORDS.stop)
            start = random.integers(len(words) - length + 1)
            passages.append(" ".join(words[start : start + length]))
        yield number, " ".join(passages), label


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sizes", nargs="*", type=int, default=SIZES, help="numbers of documents")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for size in options.sizes:
        print(large_input(size, options.seed))


if __name__ == "__main__":
    main()
