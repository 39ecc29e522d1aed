"""The facts that make a fix safe, and the code that a fix may name.

A finding may rest on a presumption; a safe fix may not. So these proofs start from `flow`, which holds for every
caller and path, and each states what it requires. What cannot be proved is unsafe.

The modules need LibCST, and rules are listed without it, so each is imported when it is first used.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from torchdevlint.proofs import (
        devices,
        graphs,
        host_uses,
        loads,
        meetings,
        members,
        moves,
        names,
        probes,
        reordering,
        traces,
        wrappers,
    )
else:

    def __getattr__(name: str) -> ModuleType:
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")


__all__ = [
    "devices",
    "graphs",
    "host_uses",
    "loads",
    "meetings",
    "members",
    "moves",
    "names",
    "probes",
    "reordering",
    "traces",
    "wrappers",
]
