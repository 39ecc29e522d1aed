"""One script or notebook to its findings, its fixed or ported text, or the devices of its values."""
