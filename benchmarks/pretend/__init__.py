"""Measures `torchdevlint run`: against the referee, on real projects, and in time and memory."""
