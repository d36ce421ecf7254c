"""flexdoc measured beside its peers. Run a module with `python -m benchmarks.<name>`."""

from pathlib import Path

CACHE = Path(__file__).resolve().parents[1] / ".cache"
