"""The parts of `benchmarks.score`."""
