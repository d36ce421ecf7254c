"""Choosing terms: cluster descriptors, k-means selection and their baselines."""
