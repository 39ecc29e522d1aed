"""Decide from the bare text whether a file can hold a device bug, so that most other files are never parsed."""

import re

_DEVICE_WORDS = ("torch", "cuda", "CUDA", ".cpu(", ".numpy(", ".backward(", ".to(", "map_location", "return_tensors")
_HOST_LIBRARY = re.compile(r"(?:import|from)[ \t]+(?:[\w. ]+, *)*(?:numpy|matplotlib|sklearn|scipy|pylab)\b")


def mentions_devices(text: str) -> bool:
    return any(word in text for word in _DEVICE_WORDS)


def worth_checking(text: str) -> bool:
    """A script that never names PyTorch can still hand a project module's GPU tensor to a host-only library."""
    return mentions_devices(text) or _HOST_LIBRARY.search(text) is not None
