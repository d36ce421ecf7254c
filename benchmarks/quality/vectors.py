"""The pretrained model's vectors, computed once and shared by flexdoc and the peers."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from benchmarks import CACHE
from flexdoc_cli.storage.files import replacing
from flexdoc_cli.topics.embeddings import load_encoder

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
FOLDER = CACHE / "quality" / "vectors"


@cache
def cached_encoder() -> Callable[[Sequence[str]], np.ndarray]:
    """Texts to vectors; the model is loaded only for a text that no earlier run has seen."""
    known: dict[str, np.ndarray] = {}
    for path in sorted(FOLDER.glob("[!.]*.npz")):
        with np.load(path) as saved:
            known.update(zip(saved["keys"].tolist(), saved["vectors"], strict=True))
    model = cache(lambda: load_encoder(MODEL))

    def encode(texts: Sequence[str]) -> np.ndarray:
        keys = list(map(_key, texts))
        new = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
        if new:
            vectors = model()(list(new.values()))
            known.update(zip(new, vectors, strict=True))
            FOLDER.mkdir(parents=True, exist_ok=True)
            with replacing(FOLDER / f"{min(new)}.npz") as path:
                np.savez(path, keys=np.array(list(new)), vectors=vectors)
        return np.array([known[key] for key in keys])

    return encode


def _key(text: str) -> str:
    # This model's tokenizer treats all white space alike.
    return hashlib.sha256(f"{MODEL}\n{' '.join(text.split())}".encode()).hexdigest()
