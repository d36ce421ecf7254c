"""The peer of `flexdoc organize`: `python -m benchmarks.speed.sib_command TABLE TOPICS OUT`."""

import sys

import pandas as pd
from sib import SIB
from sklearn.feature_extraction.text import CountVectorizer


def main(table: str, n_topics: str, out: str) -> None:
    texts = pd.read_csv(table, keep_default_na=False, skip_blank_lines=False)["text"]
    counts = CountVectorizer(stop_words="english", min_df=2, max_df=0.5).fit_transform(texts)
    model = SIB(int(n_topics), n_init=10, n_jobs=-1, random_state=0).fit(counts)
    pd.DataFrame({"topic": model.labels_}).to_csv(out, index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
