"""Probes that run torch, NumPy and the libraries around them, for `tools.generate_library_tables`."""
