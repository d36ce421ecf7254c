"""Experiments: a config, its stages, and the reproduction of both papers."""
