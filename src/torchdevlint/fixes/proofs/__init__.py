"""The facts that make a fix safe, and the code that a fix may name.

Either the edit does nothing wherever the program worked, or every use of what it changes is in sight. Each proof
states what it requires, and what cannot be proved is unsafe.

The modules need LibCST, and rules are listed without it, so each is imported when it is first used.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from torchdevlint.fixes.proofs import (
        devices,
        graphs,
        guesses,
        host_uses,
        loads,
        meetings,
        members,
        moves,
        names,
        probes,
        reordering,
        replicas,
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
    "guesses",
    "host_uses",
    "loads",
    "meetings",
    "members",
    "moves",
    "names",
    "probes",
    "reordering",
    "replicas",
    "traces",
    "wrappers",
]
