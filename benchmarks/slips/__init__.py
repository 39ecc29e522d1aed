"""Undoes one placement at a time in working projects, and asks whether a linter notices."""
