"""A small collection of made-up help-desk tickets on three clear subjects."""

import csv
import random

SUBJECTS = {
    "billing": "invoice refund payment charge receipt subscription discount tax credit balance",
    "delivery": "parcel courier depot tracking shipment warehouse van doorstep postcode package",
    "login": "password username login reset token browser cookie session lockout authenticator",
}
SENTENCES = ["The {} and the {} are about my {}.", "Is my {} with the {} or the {}?"]
HEADER = ["ticket", "kind", "created", "body"]


def ticket_text(chance, subject, n_sentences=4):
    words = SUBJECTS[subject].split()
    sentences = (chance.choice(SENTENCES) for _ in range(n_sentences))
    return " ".join(sentence.format(*chance.sample(words, 3)) for sentence in sentences)


def ticket_rows(per_subject=20, seed=0):
    """`per_subject` tickets on each subject in turn, then one on billing and delivery."""
    chance = random.Random(seed)
    rows = [
        [f"{subject}-{n}", subject, f"2025-0{1 + n % 2 * 2}-15", ticket_text(chance, subject)]
        for subject in SUBJECTS
        for n in range(per_subject)
    ]
    both = f"{ticket_text(chance, 'billing', 8)} {ticket_text(chance, 'delivery', 8)}"
    return [*rows, ["both", "", "", both]]


def write_table(path, rows, header=HEADER):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def read_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def by_id(path):
    return {row["id"]: row for row in read_rows(path)}


def topic_of(folder, id_):
    return by_id(folder / "documents.csv")[id_]["topic"]


def labels(folder):
    return [row["label"] for row in read_rows(folder / "topics.csv")]
