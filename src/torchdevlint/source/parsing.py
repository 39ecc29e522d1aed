"""Parse with LibCST, and the things done to it and to Python so that real code gets through.

All are undone afterwards, since flake8 runs other plugins in the same process.
"""

from __future__ import annotations

import atexit
import gc
import re
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from torchdevlint.findings import UnreadableSourceError
from torchdevlint.source import lexing

if TYPE_CHECKING:
    import libcst as cst

_T = TypeVar("_T")
# LibCST's parser overflows a usual stack on a chain of 3,200 calls, and ends the process. This has room for the longest
# chains that `limits` lets through. Windows refuses 256 MB.
_STACK_BYTES = 255 * 1024 * 1024
_RECURSION_LIMIT = 100_000
_FIRST_FRAME_SLOTS = 1 << 16
_OBJECTS_PER_COLLECTION = 10_000_000
# Python allows a line that holds only a continuation before a statement, and LibCST does not.
_LONE_BACKSLASH = re.compile(r"((?<![^\r\n])(?<!\\[\r\n])(?<!\\\r\n)[ \t]*)\\(?=[\r\n])")


def parse(text: str, first_line: int) -> cst.Module:
    import libcst as cst

    # Each node checks its own shape when it is made, which takes a third of a parse and refuses `t"a" t"b"`. That is
    # meant for trees built by hand. Calling `NoneType` does nothing, without the cost of a Python function.
    check = cst.CSTNode.__post_init__
    cst.CSTNode.__post_init__ = type(None)  # type: ignore[method-assign]
    try:
        return cst.parse_module(text + "\n")
    except cst.ParserSyntaxError as error:
        if (mended := _with_plain_indents(_LONE_BACKSLASH.sub(r"\1 ", text))) != text:
            return parse(mended, first_line)
        raise UnreadableSourceError("LibCST cannot parse this statement", first_line + error.raw_line - 1) from None
    except (cst.CSTLogicError, SyntaxError, ValueError) as error:
        raise UnreadableSourceError(f"LibCST cannot parse this statement: {error}", first_line) from None
    finally:
        cst.CSTNode.__post_init__ = check  # type: ignore[method-assign]


def _with_plain_indents(text: str) -> str:
    """Python also takes a block whose indent is wider than the one around it without starting like it."""
    starts = {match.end() for match in re.finditer("\n", lexing.code_only(text))}  # none inside a string
    return re.sub(r"[ \t]+", lambda run: run[0].expandtabs() if run.start() in starts else run[0], text)


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """For a run over many files. Nearly all that it allocates is kept, and each collection would walk it again."""
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    atexit.register(gc.freeze)  # spares a last walk of everything
    try:
        yield
    finally:
        gc.freeze()
        gc.unfreeze()  # makes it all old at once, without a walk
        gc.set_threshold(*thresholds)


def on_deep_stack(work: Callable[[], _T]) -> _T:
    """For work that parses or walks code. The collector is paused too: it would walk every instruction many times."""
    if sys.getrecursionlimit() == _RECURSION_LIMIT:
        return work()
    outcome: Future[_T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    # Python keeps frames in blocks of 16 kB, and maps and unmaps one whenever a call crosses into it. That cost a
    # sixth of the analysis. A first frame just over a power of two gets a block twice its size, with room for the rest.
    run.__code__ = run.__code__.replace(co_stacksize=_FIRST_FRAME_SLOTS)
    limit, collecting, stack = sys.getrecursionlimit(), gc.isenabled(), threading.stack_size(_STACK_BYTES)
    sys.setrecursionlimit(_RECURSION_LIMIT)
    gc.disable()
    thread = threading.Thread(target=run, daemon=True)
    try:
        thread.start()
        thread.join()
    finally:
        threading.stack_size(stack)
        if not thread.is_alive():
            sys.setrecursionlimit(limit)
        if collecting:
            gc.enable()
    return outcome.result()
