"""Tensors: where they are made, how they move, and where they meet."""
