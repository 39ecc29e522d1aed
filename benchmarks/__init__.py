"""Measurements of recall, noise and speed. Run each as `python -m benchmarks.NAME`."""
