"""The other tools. Each takes a benchmark, the number of topics to find, and a seed."""

import inspect
from collections.abc import Callable, Iterable
from functools import partial
from importlib.metadata import version
from itertools import product, starmap

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import NMF, LatentDirichletAllocation, TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize
from Stemmer import Stemmer

from benchmarks.quality import words
from benchmarks.quality.cache import Arrays, cached
from benchmarks.quality.collections import Benchmark
from benchmarks.quality.metrics import TOP_DESCRIPTORS, nmi
from benchmarks.quality.vectors import MODEL, PRECISION, cached_encoder, sentence_model
from benchmarks.quality.words import peer_input


def k_means(benchmark: Benchmark, n_topics: int, seed: int) -> Arrays:
    model = KMeans(n_topics, n_init=5, random_state=seed)
    return {"strongest": model.fit_predict(peer_input(benchmark).tfidf)}


def lsa_k_means(benchmark: Benchmark, n_topics: int, seed: int) -> Arrays:
    points = TruncatedSVD(100, random_state=seed).fit_transform(peer_input(benchmark).tfidf)
    model = KMeans(n_topics, n_init=10, random_state=seed)
    return {"strongest": model.fit_predict(normalize(points))}


def nmf(benchmark: Benchmark, n_topics: int, seed: int) -> Arrays:
    given = peer_input(benchmark)
    model = NMF(n_topics, init="nndsvda", max_iter=400, random_state=seed)
    weights = model.fit_transform(given.tfidf)
    top = np.argsort(-model.components_, axis=1)[:, :TOP_DESCRIPTORS]
    return {
        "strongest": weights.argmax(axis=1),
        "weights": weights * model.components_.sum(axis=1),
        "descriptors": np.array(["\n".join(topic) for topic in given.words[top]]),
    }


def sib(benchmark: Benchmark, n_topics: int, seed: int) -> Arrays:
    from sib import SIB

    model = SIB(n_topics, n_init=10, n_jobs=1, random_state=seed)
    return {"strongest": model.fit(peer_input(benchmark).counts).labels_}


def kl_nmf(benchmark: Benchmark, n_topics: int, seed: int) -> Arrays:
    model = NMF(
        n_topics,
        init="nndsvda",
        solver="mu",
        beta_loss="kullback-leibler",
        max_iter=400,
        random_state=seed,
    )
    weights = model.fit_transform(peer_input(benchmark).tfidf)
    return {"weights": weights * model.components_.sum(axis=1)}


def lda(benchmark: Benchmark, n_topics: int, seed: int) -> Arrays:
    counts = peer_input(benchmark).counts
    random = np.random.RandomState(seed)
    # A single start often ends with two classes in one topic.
    starts = (
        LatentDirichletAllocation(n_topics, max_iter=30, random_state=random).fit(counts)
        for _ in range(3)
    )
    least_perplexed = min(starts, key=lambda model: model.bound_)
    return {"weights": least_perplexed.transform(counts)}


def minilm_k_means(benchmark: Benchmark, n_topics: int, seed: int) -> Arrays:
    model = KMeans(n_topics, n_init=10, random_state=seed)
    return {"strongest": model.fit_predict(cached_encoder()(benchmark.texts))}


def bertopic(benchmark: Benchmark, n_topics: int, seed: int) -> Arrays:
    from bertopic import BERTopic
    from umap import UMAP

    vectors = cached_encoder()(benchmark.texts)
    # BERTopic's own UMAP settings, with a seed. Its count of topics includes the outliers' one.
    umap = UMAP(n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=seed)
    # Its default keeps stop words, which would then fill its labels.
    terms = CountVectorizer(stop_words="english")
    model = BERTopic(umap_model=umap, vectorizer_model=terms, nr_topics=n_topics + 1)
    topics, _ = model.fit_transform(benchmark.texts, vectors)
    if -1 in topics:
        topics = model.reduce_outliers(
            benchmark.texts, topics, strategy="embeddings", embeddings=vectors
        )
    labels = [", ".join(word for word, _ in model.get_topic(at)) for at in range(max(topics) + 1)]
    return {"strongest": np.array(topics), "labels": np.array(labels)}


def evoc(benchmark: Benchmark, n_topics: int, seed: int) -> Arrays:
    from evoc import EVoC

    vectors = cached_encoder()(benchmark.texts)

    def fit(noise_level: float, n_neighbors: int) -> np.ndarray:
        model = EVoC(
            noise_level, approx_n_clusters=n_topics, n_neighbors=n_neighbors, random_state=seed
        )
        topics = model.fit_predict(vectors)
        # As for BERTopic, what it calls noise goes to the nearest topic.
        centres = normalize((np.arange(topics.max() + 1)[:, None] == topics) @ vectors)
        return np.where(topics < 0, (vectors @ centres.T).argmax(axis=1), topics)

    return _best_of(benchmark, starmap(fit, product((0.0, 0.5), (15, 40))))


def senstopic(benchmark: Benchmark, n_topics: int, seed: int) -> Arrays:
    from turftopic import SensTopic

    vectors = cached_encoder()(benchmark.texts)

    def fit(sparsity: float) -> np.ndarray:
        # The vocabulary only describes the topics, and a whole one is slow to embed.
        terms = CountVectorizer(max_features=10)
        model = SensTopic(n_topics, sentence_model(), terms, sparsity=sparsity, random_state=seed)
        return model.fit_transform(benchmark.texts, embeddings=vectors).argmax(axis=1)

    return _best_of(benchmark, map(fit, (1, 5, 20)))


def _best_of(benchmark: Benchmark, partitions: Iterable[np.ndarray]) -> Arrays:
    """The partition with the highest NMI. This looks at the answers, as flexdoc may not."""
    return {"strongest": max(partitions, key=partial(nmi, benchmark.class_of))}


Peer = Callable[[Benchmark, int, int], Arrays]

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
    "EVoC": (evoc, "evoc"),
    "SensTopic": (senstopic, "turftopic"),
}
LEXICAL = ("k-means", "LSA + k-means", "NMF", "sIB")
OVERLAPPING = ("NMF", "KL-NMF", "LDA")
PRETRAINED = ("MiniLM + k-means", "BERTopic", "EVoC", "SensTopic")


def run_peer(name: str, benchmark: Benchmark, seed: int, n_topics: int | None = None) -> Arrays:
    """What the peer finds, by default at the true number of topics.

    It comes from the cache if the peer's data, code and library are unchanged.
    """
    n_topics = n_topics or benchmark.n_classes
    peer, library = PEERS[name]
    prepared_by = [MODEL, PRECISION] if name in PRETRAINED else inspect.getsource(words)
    return cached(
        f"{name} on {benchmark.name}, {n_topics} topics, seed {seed}",
        [benchmark.digest, inspect.getsource(peer), prepared_by, version(library)],
        partial(peer, benchmark, n_topics, seed),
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
