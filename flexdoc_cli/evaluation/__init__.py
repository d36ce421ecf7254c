"""Folds, scores and significance tests."""
