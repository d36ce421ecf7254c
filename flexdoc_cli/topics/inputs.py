"""A caller's texts as checked strings, and as a pretrained model's vectors."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.text.weighting import unit_rows
from flexdoc_cli.topics.embeddings import load_encoder

Embeddings = str | Callable[[Sequence[str]], Any] | None


def checked_texts(texts: Iterable[Any]) -> list[str]:
    """A list of strings. Missing values, as pandas has them, become empty documents."""
    if isinstance(texts, str | bytes) or getattr(texts, "ndim", 1) != 1:
        raise FlexdocError(
            f"expected a list of texts, not a {type(texts).__name__}; give one string for each "
            "document, such as [text] or table['text']."
        )
    checked = list(texts)
    for row, text in enumerate(checked):
        if not isinstance(text, str):
            if str(text) not in ("None", "nan", "<NA>"):
                raise FlexdocError(
                    f"document {row} is of type {type(text).__name__}; give each as a string."
                )
            checked[row] = ""
    return checked


def embed(embeddings: Embeddings, texts: Sequence[str], width: int | None = None) -> np.ndarray:
    """The texts' unit vectors, of `width` numbers if that is given; of none with no embeddings."""
    if embeddings is None or not texts:
        return np.zeros((len(texts), 0), np.float32)
    encode = embeddings if callable(embeddings) else load_encoder(embeddings)
    vectors = np.ascontiguousarray(encode([" ".join(text.split()) for text in texts]), np.float32)
    if vectors.shape != (len(texts), width or vectors.shape[-1]) or not np.isfinite(vectors).all():
        raise FlexdocError(
            f"the embeddings gave an array of shape {vectors.shape} for {len(texts)} texts; they "
            "must give each text a row of finite numbers, as long as when the topics were found."
        )
    return unit_rows(vectors)
