"""Input: readers for users' files and the catalogue of public collections."""
