"""Checking many files: finding them, workers, the cache, the baseline and writing fixes."""
