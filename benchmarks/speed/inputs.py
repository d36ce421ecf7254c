"""The cases' inputs. Matrices are made in a process apart, to keep that out of a side's peak."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from scipy import sparse

from flexdoc_cli.corpus.catalogue import load_collection
from flexdoc_cli.report.csv_files import write_csv
from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.counting import count_terms
from flexdoc_cli.text.weighting import tfidf, unit_rows


def unit_tfidf(name: str) -> sparse.csr_matrix:
    """A collection as in the first paper's experiments, with rows of unit length."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_unit_tfidf, name).result()


def _unit_tfidf(name: str) -> sparse.csr_matrix:
    collection = load_collection(name)
    if collection.texts is None:
        return unit_rows(tfidf(collection.matrix))
    return unit_rows(tfidf(count_terms(collection.texts, Analyzer(stemmer="porter"), 2).matrix))


def texts_table(name: str, folder: Path) -> tuple[Path, list[str]]:
    """A CSV file of a collection's texts alone, and their classes."""
    collection = load_collection(name)
    path = folder / "texts.csv"
    write_csv(path, ["text"], ([text] for text in collection.texts))
    return path, collection.classes
