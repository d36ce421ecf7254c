"""The pretrained model's vectors, computed once and shared by flexdoc and the peers."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from sklearn.preprocessing import normalize

from benchmarks import CACHE
from flexdoc_cli.storage.files import replacing

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
PRECISION = "bfloat16"
FOLDER = CACHE / "quality" / "vectors"
BATCH = 16
# The model reads 256 tokens, but its tokenizer would first cut up the whole text.
MOST_WORDS = 256


@cache
def cached_encoder() -> Callable[[Sequence[str]], np.ndarray]:
    """Texts to vectors; the model is loaded only for a text that no earlier run has seen."""
    known: dict[str, np.ndarray] = {}
    for path in sorted(FOLDER.glob("[!.]*.npz")):
        with np.load(path) as saved:
            known.update(zip(saved["keys"].tolist(), saved["vectors"], strict=True))

    def encode(texts: Sequence[str]) -> np.ndarray:
        keys = list(map(_key, texts))
        new = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
        if new:
            vectors = _encode(list(new.values()))
            known.update(zip(new, vectors, strict=True))
            FOLDER.mkdir(parents=True, exist_ok=True)
            with replacing(FOLDER / f"{min(new)}.npz") as path:
                np.savez(path, keys=np.array(list(new)), vectors=vectors)
        return np.array([known[key] for key in keys])

    return encode


def _encode(texts: Sequence[str]) -> np.ndarray:
    """Unit vectors, in batches of equal numbers of tokens so that little work goes on padding."""
    model = sentence_model()
    starts = [" ".join(text.split()[:MOST_WORDS]) for text in texts]
    tokens = model.tokenizer(starts, truncation=True, max_length=model.max_seq_length)["input_ids"]
    order = np.argsort([len(each) for each in tokens], kind="stable")
    batches = np.split(order, range(BATCH, len(order), BATCH))
    vectors = np.vstack(
        [model.encode([starts[row] for row in rows], batch_size=BATCH) for rows in batches]
    )
    return normalize(vectors.astype(np.float32))[np.argsort(order)]


@cache
def sentence_model() -> Any:
    """The model in bfloat16, which is quicker on processors that have instructions for it."""
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(MODEL, device="cpu", model_kwargs={"dtype": PRECISION})


def _key(text: str) -> str:
    # This model's tokenizer treats all white space alike.
    return hashlib.sha256(f"{MODEL} {PRECISION}\n{' '.join(text.split())}".encode()).hexdigest()
