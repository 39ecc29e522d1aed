"""Decide from the bare text whether a file can hold a device bug, so that most other files are never parsed."""

import re

_DEVICE_WORDS = ("torch", "cuda", "CUDA", "map_location", "return_tensors", "training_step")
_CALLS = (
    re.compile(r"\.\s*(?:cpu|numpy|backward|zero_grad)\s*\("),
    re.compile(r"criterion\s*\("),
    # Other libraries convert units with `.to()`, so its arguments must name a device.
    re.compile(r"\.\s*to\s*\((?:[^()#]|#[^\r\n]*[\r\n])*?(?i:dev|cpu|gpu|mps|xpu|rank)"),
)
_HOST_LIBRARY = re.compile(r"(?:import|from)[ \t]+(?:[\w. ]+, *)*(?:numpy|matplotlib|sklearn|scipy|pylab)\b")
_SCRIPT_STATEMENT = re.compile(r"[\r\n](?:if[ (]+__name__|for +\w[^\r\n]* in |\w+(?: *\. *\w+)* *\()")


def mentions_devices(text: str) -> bool:
    return any(word in text for word in _DEVICE_WORDS) or any(call.search(text) for call in _CALLS)


def worth_checking(text: str) -> bool:
    """A file that never names PyTorch can still be a script that gets its tensors from the project's modules, or
    hand them to a host-only library. Or it may still suppress one of our codes."""
    if mentions_devices(text) or "TDL" in text or _HOST_LIBRARY.search(text):
        return True
    return "import" in text and _SCRIPT_STATEMENT.search(text) is not None
