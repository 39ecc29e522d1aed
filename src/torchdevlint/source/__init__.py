"""Source text: bytes, notebooks, outlines, positions and the project's files."""
