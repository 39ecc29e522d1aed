"""What shows that a file may hold tensors."""

import re

from torchdevlint.semantics.cuda import CUDA_ONLY_PACKAGES
from torchdevlint.semantics.words import words

# Besides those with `torch` in their names.
LIBRARIES = words("""accelerate catalyst composer deepspeed dgl diffusers fastai ignite kornia lightning
    lightning_fabric monai open_clip peft sentence_transformers timm transformers trl""")
_WORDS = ("torch", "cuda", "gpu", "nccl", "map_location", "device_map", "return_tensors", "training_step")
_CALLS = (
    re.compile(r"\.\s*(?:cpu|numpy|backward|zero_grad)\s*\("),
    re.compile(r"criterion\s*\("),
    # Other libraries convert units with `.to()`, so its arguments must name a device.
    re.compile(r"\.\s*to\s*\((?:\d|[^()]*?(?:dev|cpu|mps|xpu|rank))"),
)


def is_library(package: str) -> bool:
    return package in LIBRARIES or package in CUDA_ONLY_PACKAGES


def handles_tensors(code: str) -> bool:
    """For code without its comments and docstrings. It may be given tensors, and so import nothing."""
    code = code.lower()
    return any(word in code for word in _WORDS) or any(call.search(code) for call in _CALLS)
