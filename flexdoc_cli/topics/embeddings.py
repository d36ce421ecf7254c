"""Texts as the vectors of a pretrained model, from the optional `embeddings` extra."""

import math
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.text.weighting import unit_rows
from flexdoc_cli.threads import map_threads

# A model reads only the start of a text, but its tokenizer would first cut up all of it.
MAX_CHARACTERS = 100_000

# Saved models hold this text's vector: do not change it.
_PROBE = "On Monday the committee weighed 42 reports about rivers, engines and old music."
_SAME_MODEL = 0.2  # rounding moves a unit vector less than this, and another model more

Embeddings = str | Callable[[Sequence[str]], Any] | None


def embed(embeddings: Embeddings, texts: Sequence[str], width: int | None = None) -> np.ndarray:
    """The texts' unit vectors, of `width` numbers if that is given; of none with no embeddings."""
    if embeddings is None or not texts:
        return np.zeros((len(texts), width or 0), np.float32)
    encode = embeddings if callable(embeddings) else load_encoder(embeddings)
    vectors = np.ascontiguousarray(encode([" ".join(text.split()) for text in texts]), np.float32)
    if vectors.shape != (len(texts), width or vectors.shape[-1]) or not np.isfinite(vectors).all():
        raise FlexdocError(
            f"the embeddings gave an array of shape {vectors.shape} for {len(texts)} texts; they "
            "must give each text a row of finite numbers, as long as when the topics were found."
        )
    return unit_rows(vectors)


def fingerprint(embeddings: Embeddings) -> tuple[float, ...]:
    """What tells a named model from any other: its vector for one text, whatever its files are."""
    return tuple(embed(embeddings, [_PROBE])[0].tolist()) if isinstance(embeddings, str) else ()


def require_same_model(embeddings: Embeddings, expected: Sequence[float]) -> None:
    """Refuse a model that is not the one with the fingerprint `expected`, if that is known."""
    found = fingerprint(embeddings) if expected else ()
    if found and (len(found) != len(expected) or math.dist(found, expected) > _SAME_MODEL):
        raise FlexdocError(
            f"the model {embeddings} no longer gives the vectors that these topics were found "
            "with; put the earlier version back, or run `flexdoc organize` again."
        )


@lru_cache(maxsize=1)
def load_encoder(name: str) -> Callable[[Sequence[str]], np.ndarray]:
    """A function from texts to unit vectors, by the model in folder `name` or of that hub name.

    Code that comes with a model is never run, and its weights must be safetensors.
    """
    if (name.startswith(".") or Path(name).is_absolute()) and not Path(name).is_dir():
        raise FlexdocError(
            f"--embeddings {name}: there is no such folder; give a model's folder or its hub name."
        )
    try:
        from sentence_transformers import SentenceTransformer
        from transformers.utils.logging import disable_progress_bar
    except ImportError as error:
        raise FlexdocError(
            f"--embeddings needs sentence-transformers, which cannot be imported ({error}); "
            'install flexdoc with its "embeddings" extra.'
        ) from None
    if not sys.stderr.isatty():
        disable_progress_bar()
    try:
        model = SentenceTransformer(
            name, device="cpu", trust_remote_code=False, model_kwargs={"use_safetensors": True}
        )
        # Also lets the tokenizer store its settings before threads share it.
        width = len(_encode_one(model, "text"))
    except Exception as error:  # The hub, the parsers and PyTorch have no common error class.
        reason = str(error).strip().partition("\n")[0]
        raise FlexdocError(
            f"--embeddings {name}: the model cannot be loaded ({reason}). Give the folder or hub "
            "name of a sentence-transformers model with safetensors weights and no code of its "
            "own, such as sentence-transformers/all-MiniLM-L6-v2; a name needs the network once."
        ) from None
    return partial(_encode, model, width)


def _encode(model: Any, width: int, texts: Sequence[str]) -> np.ndarray:
    """Each text goes alone and on one thread: batches and threads both change the rounding."""
    import torch
    from tqdm import tqdm

    vectors = np.empty((len(texts), width), dtype=np.float32)
    torch_threads = torch.get_num_threads()
    with tqdm(desc="Embedding", total=len(texts), leave=False, delay=0.5, disable=None) as bar:

        def encode_row(row: int) -> None:
            torch.set_num_threads(1)  # PyTorch keeps this setting for each thread
            vectors[row] = _encode_one(model, texts[row])
            bar.update()

        try:
            map_threads(encode_row, range(len(texts)))
        finally:
            torch.set_num_threads(torch_threads)
    return vectors


def _encode_one(model: Any, text: str) -> np.ndarray:
    return model.encode(text[:MAX_CHARACTERS], normalize_embeddings=True, show_progress_bar=False)
