"""Reads torch's own list of operators."""

import re
from functools import cache

from .shim import package_folder


@cache
def entries():
    """The text of each entry of native_functions.yaml, by name and overload. Its first line is the schema."""
    text = (package_folder("torchgen") / "packaged/ATen/native/native_functions.yaml").read_text()
    return {entry.split("(", 1)[0]: entry for entry in re.sub(r"#.*", "", text).split("\n- func: ")[1:]}


def cuda_operators():
    """Yield (name, whether its device check is generated) for each operator that has a CUDA kernel."""
    for name, entry in entries().items():
        delegate = re.search(r"structured_delegate: (\S+)", entry)
        kernels = entry + (entries()[delegate[1]] if delegate else "")
        if re.search(r"^    (\w+, *)*CUDA(, *\w+)*:|ufunc_inner_loop", kernels, re.MULTILINE):
            yield name, "device_check: NoCheck" not in entry
