"""The public collections: getting their files, and cutting the subsets that the papers use."""
