"""A small labelled collection, and a quick config for it."""

import csv
import random

import pandas as pd

SUBJECTS = {
    "garden": "rose tulip soil compost seedling pruning hedge mulch orchard blossom spade weeds",
    "money": "invoice refund payment banker interest mortgage salary budget credit taxes coin loan",
    "space": "rocket orbit planet comet telescope astronaut galaxy lunar satellite nebula star sun",
}
COMMON = "report week people question answer problem morning number idea change"
CONFIG = """\
dataset:
  path: notes.csv
  text_column: text
  label_column: label
"""
QUICK = """\
folds: 3
preprocess: {language: en}
clustering: {descriptors: 4, fuzzifiers: [], classifiers: [nb-multinomial], paper: {repeats: 2}}
selection: {centroids: 2, terms: 3, classifiers: [nc], repeats: 3}
"""


def notes(per_class=20, seed=0):
    """(text, label) pairs that mix their subject's words with common and stray ones."""
    draw = random.Random(seed)
    anything = " ".join([*SUBJECTS.values(), *[COMMON] * 4]).split()
    return [
        (" ".join(draw.choices(words.split(), k=5) + draw.choices(anything, k=10)), label)
        for label, words in SUBJECTS.items()
        for _ in range(per_class)
    ]


def write_experiment(folder, rows=None, extra=QUICK):
    with (folder / "notes.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("text", "label"), *(rows or notes())])
    (folder / "notes.yaml").write_text(CONFIG + extra, encoding="utf-8")
    return folder / "notes.yaml"


def scores(folder, name="results"):
    """A table without its times, which are all that may differ between runs."""
    frame = pd.read_csv(folder / f"{name}.csv")
    return frame.drop(columns=["seconds", "selection_seconds"], errors="ignore")


def stages_run(result):
    lines = result.stderr.splitlines()
    return [line.removeprefix("notes: ") for line in lines if line.startswith("notes: ")]
