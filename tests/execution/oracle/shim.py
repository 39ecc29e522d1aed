"""Compiles and loads shim.cpp."""

import ctypes
import hashlib
import importlib.metadata
import importlib.util
import os
import subprocess
import tempfile
from pathlib import Path

SOURCE = Path(__file__).with_name("shim.cpp")
COMPILER = os.environ.get("CXX", "g++")


def package_folder(name):
    return Path(importlib.util.find_spec(name).origin).parent


def compiled_library():
    tag = hashlib.sha256(SOURCE.read_bytes() + importlib.metadata.version("torch").encode()).hexdigest()[:12]
    cache = Path(os.environ.get("ORACLE_CACHE") or Path.home() / ".cache" / "torchdevlint-oracle")
    library = cache / f"shim-{tag}.so"
    if not library.exists():
        root = package_folder("torch")
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            built = Path(scratch) / "shim.so"
            flags = ["-std=c++20", "-shared", "-fPIC", f"-I{root}/include", f"-L{root}/lib", "-lc10", "-ltorch_cpu"]
            subprocess.run([COMPILER, SOURCE, "-o", built, *flags], check=True)
            built.replace(library)
    return library


def load():
    """Must precede `import torch`, which caches the CUDA hooks."""
    library, folder = compiled_library(), package_folder("torch") / "lib"
    ctypes.CDLL(str(folder / "libtorch_global_deps.so"), ctypes.RTLD_GLOBAL)
    for name in ("libc10.so", "libtorch_cpu.so"):
        ctypes.CDLL(str(folder / name), 0)
    shim = ctypes.PyDLL(str(library))
    shim.oracle_relabel.argtypes = [ctypes.c_void_p]
    shim.oracle_start()
    return shim
