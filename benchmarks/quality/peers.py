"""The other tools. Each takes a benchmark and a seed, and is told the true number of classes."""

import inspect
from collections.abc import Callable
from functools import partial
from importlib.metadata import version

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import NMF, LatentDirichletAllocation, TruncatedSVD
from sklearn.preprocessing import normalize
from Stemmer import Stemmer

from benchmarks.quality import words
from benchmarks.quality.cache import Arrays, cached
from benchmarks.quality.collections import Benchmark
from benchmarks.quality.metrics import TOP_DESCRIPTORS
from benchmarks.quality.vectors import MODEL, cached_encoder
from benchmarks.quality.words import peer_input


def k_means(benchmark: Benchmark, seed: int) -> Arrays:
    model = KMeans(benchmark.n_classes, n_init=5, random_state=seed)
    return {"strongest": model.fit_predict(peer_input(benchmark).tfidf)}


def lsa_k_means(benchmark: Benchmark, seed: int) -> Arrays:
    points = TruncatedSVD(100, random_state=seed).fit_transform(peer_input(benchmark).tfidf)
    model = KMeans(benchmark.n_classes, n_init=10, random_state=seed)
    return {"strongest": model.fit_predict(normalize(points))}


def nmf(benchmark: Benchmark, seed: int) -> Arrays:
    given = peer_input(benchmark)
    model = NMF(benchmark.n_classes, init="nndsvda", max_iter=400, random_state=seed)
    weights = model.fit_transform(given.tfidf)
    top = np.argsort(-model.components_, axis=1)[:, :TOP_DESCRIPTORS]
    return {
        "strongest": weights.argmax(axis=1),
        "weights": weights * model.components_.sum(axis=1),
        "descriptors": np.array(["\n".join(topic) for topic in given.words[top]]),
    }


def sib(benchmark: Benchmark, seed: int) -> Arrays:
    from sib import SIB

    model = SIB(benchmark.n_classes, n_init=10, n_jobs=1, random_state=seed)
    return {"strongest": model.fit(peer_input(benchmark).counts).labels_}


def kl_nmf(benchmark: Benchmark, seed: int) -> Arrays:
    model = NMF(
        benchmark.n_classes,
        init="nndsvda",
        solver="mu",
        beta_loss="kullback-leibler",
        max_iter=400,
        random_state=seed,
    )
    weights = model.fit_transform(peer_input(benchmark).tfidf)
    return {"weights": weights * model.components_.sum(axis=1)}


def lda(benchmark: Benchmark, seed: int) -> Arrays:
    counts = peer_input(benchmark).counts
    random = np.random.RandomState(seed)
    # A single start often ends with two classes in one topic.
    starts = (
        LatentDirichletAllocation(benchmark.n_classes, max_iter=30, random_state=random).fit(counts)
        for _ in range(3)
    )
    least_perplexed = min(starts, key=lambda model: model.bound_)
    return {"weights": least_perplexed.transform(counts)}


def minilm_k_means(benchmark: Benchmark, seed: int) -> Arrays:
    model = KMeans(benchmark.n_classes, n_init=10, random_state=seed)
    return {"strongest": model.fit_predict(cached_encoder()(benchmark.texts))}


def bertopic(benchmark: Benchmark, seed: int) -> Arrays:
    from bertopic import BERTopic
    from umap import UMAP

    vectors = cached_encoder()(benchmark.texts)
    # BERTopic's own UMAP settings, with a seed. Its count of topics includes the outliers' one.
    umap = UMAP(n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=seed)
    model = BERTopic(umap_model=umap, nr_topics=benchmark.n_classes + 1)
    topics, _ = model.fit_transform(benchmark.texts, vectors)
    if -1 in topics:
        topics = model.reduce_outliers(
            benchmark.texts, topics, strategy="embeddings", embeddings=vectors
        )
    return {"strongest": np.array(topics)}


Peer = Callable[[Benchmark, int], Arrays]

# Each peer, and the distribution that implements it.
PEERS: dict[str, tuple[Peer, str]] = {
    "k-means": (k_means, "scikit-learn"),
    "LSA + k-means": (lsa_k_means, "scikit-learn"),
    "NMF": (nmf, "scikit-learn"),
    "sIB": (sib, "sib-clustering"),
    "KL-NMF": (kl_nmf, "scikit-learn"),
    "LDA": (lda, "scikit-learn"),
    "MiniLM + k-means": (minilm_k_means, "scikit-learn"),
    "BERTopic": (bertopic, "bertopic"),
}
LEXICAL = ("k-means", "LSA + k-means", "NMF", "sIB")
OVERLAPPING = ("NMF", "KL-NMF", "LDA")
PRETRAINED = ("MiniLM + k-means", "BERTopic")


def run_peer(name: str, benchmark: Benchmark, seed: int) -> Arrays:
    """What the peer finds, from the cache if its data, code and library are unchanged."""
    peer, library = PEERS[name]
    prepared_by = MODEL if name in PRETRAINED else inspect.getsource(words)
    return cached(
        f"{name} on {benchmark.name}, seed {seed}",
        [benchmark.digest, inspect.getsource(peer), prepared_by, version(library)],
        partial(peer, benchmark, seed),
    )


def nearest_centroid(benchmark: Benchmark, examples: list[np.ndarray]) -> np.ndarray:
    """For each document, the class whose examples' mean is nearest by cosine."""
    tfidf = peer_input(benchmark).tfidf
    centroids = normalize(np.vstack([np.asarray(tfidf[rows].mean(axis=0)) for rows in examples]))
    return (tfidf @ centroids.T).argmax(axis=1)


def bm25_scores(texts: list[str], queries: list[str]) -> list[np.ndarray]:
    """For each query, every text's score from bm25s, with its stop words and Snowball stems."""
    import bm25s

    tokenize = partial(bm25s.tokenize, stemmer=Stemmer("english"), show_progress=False)
    index = bm25s.BM25()
    index.index(tokenize(texts), show_progress=False)
    return [index.get_scores(tokens) for tokens in tokenize(queries, return_ids=False)]
