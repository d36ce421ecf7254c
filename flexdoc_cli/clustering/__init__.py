"""Fuzzy and possibilistic c-means with the cosine dissimilarity."""
