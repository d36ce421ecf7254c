"""The classifiers of both papers."""
