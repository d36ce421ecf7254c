"""Overlapping, named topics for any collection."""
