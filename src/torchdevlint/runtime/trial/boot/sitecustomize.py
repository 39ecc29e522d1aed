"""Python imports this as it starts, because a run puts this folder on PYTHONPATH."""

import importlib.machinery
import importlib.util
import os
import sys


def _load(name: str, search_path: "list[str]") -> None:
    spec = importlib.machinery.PathFinder.find_spec(name, search_path)
    if spec and spec.loader:
        sys.modules[name] = module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)


def _start() -> None:
    here = os.path.dirname(__file__)
    sys.path[:] = [entry for entry in sys.path if entry != here]
    if "TORCHDEVLINT_TRIAL" in os.environ and sys.version_info[:2] >= (3, 10):
        # By its path, since this Python may not be the one that it is installed in.
        _load("torchdevlint", [os.path.dirname(os.path.dirname(os.path.dirname(here)))])
        importlib.import_module("torchdevlint.runtime.joining").join_inherited_run()
    elif os.environ.get("TORCHDEVLINT_COMMAND") == str(os.getppid()):
        sys.stderr.write("error: torchdevlint run needs Python 3.10 or later\n")
        os._exit(2)
    _load("sitecustomize", sys.path)  # the one that this file hides


_start()
