"""flexdoc and its peers on the same work: `python -m benchmarks.speed [CASE]...`."""
