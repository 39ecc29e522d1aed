"""The two places where LibCST's own methods are replaced."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import libcst as cst


@contextmanager
def tuned() -> Iterator[None]:
    """Other users of LibCST in this process, such as flake8 plugins, get it back as it was."""
    replacements: dict[str, object] = {"__post_init__": _SKIP_VALIDATION}
    if (3, 12) <= sys.version_info < (3, 14):
        replacements["_codegen"] = _print_without_c_recursion
    originals = {name: vars(cst.CSTNode)[name] for name in replacements if name in vars(cst.CSTNode)}
    for name in originals:
        setattr(cst.CSTNode, name, replacements[name])
    try:
        yield
    finally:
        for name, original in originals.items():
            setattr(cst.CSTNode, name, original)


# Each node checks its own shape when it is made. That is for trees built by hand, and is a third of a parse.
# Calling `NoneType` does nothing, without the cost of a Python function.
_SKIP_VALIDATION = type(None)


def _print_without_c_recursion(self: cst.CSTNode, state: Any, **options: Any) -> None:
    """Python 3.12 and 3.13 cap recursion through C whatever the stack, and LibCST prints by `method(**options)`.

    The same call to a plain function does not go through C.
    """
    state.before_codegen(self)
    type(self)._codegen_impl(self, state, **options)
    state.after_codegen(self)
