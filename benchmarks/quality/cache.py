"""Keep what a method found, so that it runs again only when its data, code or libraries change."""

import hashlib
import json
import sys
from collections.abc import Callable, Sequence

import numpy as np

from benchmarks import CACHE
from flexdoc_cli.storage.files import replacing

Arrays = dict[str, np.ndarray]


def cached(title: str, depends_on: Sequence[object], compute: Callable[[], Arrays]) -> Arrays:
    """The result of `compute`, stored under `title` and the JSON values in `depends_on`."""
    key = hashlib.sha256(json.dumps([title, depends_on]).encode()).hexdigest()
    path = CACHE / "quality" / "runs" / f"{key}.npz"
    if not path.exists():
        print(f"Running {title}", file=sys.stderr)
        arrays = compute()
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as temporary:
            np.savez_compressed(temporary, allow_pickle=False, **arrays)
    with np.load(path) as saved:
        return dict(saved)
