"""Both papers as a whole: all experiments, the published numbers, and verdicts."""
