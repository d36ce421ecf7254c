"""The code and libraries that a result was made with."""

import hashlib
import platform
from functools import cache
from importlib.metadata import version
from pathlib import Path

LIBRARIES = (
    "flexdoc",
    "numpy",
    "scipy",
    "scikit-learn",
    "numba",
    "pandas",
    "PyStemmer",
    "matplotlib",
)
# Code that words and draws results. A change there leaves the numbers valid.
PRESENTATION = ("cli/", "organize/", "report/", "experiment/findings/", "experiment/reproduction/")


@cache
def library_versions() -> dict[str, str]:
    return {name: version(name) for name in LIBRARIES} | {"python": platform.python_version()}


@cache
def code_version(presentation: bool = False) -> str:
    """A digest of the libraries and of the source that computes results, or else presents them."""
    package = Path(__file__).parents[1]
    digest = hashlib.sha256(repr(library_versions()).encode())
    for path in sorted([*package.rglob("*.py"), *package.glob("report/templates/*.*")]):
        if path.relative_to(package).as_posix().startswith(PRESENTATION) == presentation:
            digest.update(path.read_bytes())
    return digest.hexdigest()
