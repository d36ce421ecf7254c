"""How good the topics are, beside those of other tools: `python -m benchmarks.quality`."""
