"""How a process ends: of a fault, of something that cannot be pretended, or for reasons of its own."""

from __future__ import annotations

import atexit
import dis
import os
import re
import sys
import traceback
from collections.abc import Iterator
from types import TracebackType
from typing import NoReturn

from torchdevlint.runtime.trial import frames, journal
from torchdevlint.runtime.trial.journal import Topic
from torchdevlint.runtime.trial.patching import Function, wrap

FAULT = "torchdevlint_fault"  # the attribute of an error that holds its journal entry
# What torch and its extensions say when they reach for the real thing.
_NEEDS_REAL_GPU = re.compile(
    r"not compiled with CUDA|compiled without CUDA|not linked with support for (cuda|mps)|Found no NVIDIA driver"
    r"|No CUDA GPUs are available|driver version is insufficient|dummy base class|ATen_cuda|CUDA_HOME"
    r"|has no attribute '_(cuda|mps)_|from the '(Sparse|SparseCsr)?(CUDA|MPS|CPU)' backend|libcud(a|art)\.so"
    r"|must be (a |on )?CUDA|is_cuda\(\)|[Nn]ot (implemented|supported) (on|for) (the )?CPU|ProcessGroupGloo"
    r"|with Gloo|[Bb]ackend gloo does not|No module named '(triton|cupy|flash_attn|apex)['.]"
)


class CannotPretendError(RuntimeError):
    pass


def install() -> None:
    wrap(sys, "excepthook", _on_crash)
    atexit.register(_note_loaded_files)


def refuse(what: str) -> NoReturn:
    """The program may have a fallback, so the reason is shown only if it fails."""
    reason = _reason(what, frames.place_of(frames.stack()))
    journal.remark(Topic.REFUSED, reason)
    raise CannotPretendError(reason)


def refusal_behind(error: BaseException) -> str | None:
    for each in _chain(error):
        if isinstance(each, CannotPretendError):
            return str(each)
        said = next(filter(_NEEDS_REAL_GPU.search, str(each).splitlines()), None)
        if said and each.__traceback__ and not hasattr(each, FAULT) and not _is_raised_by_choice(each.__traceback__):
            calls = traceback.extract_tb(each.__traceback__)
            call = max(reversed(calls), key=lambda call: frames.OWNERS[call.filename])
            sentence = next(filter(_NEEDS_REAL_GPU.search, said.split(". ")), said)[:160]
            return _reason(f'native GPU code ("{sentence}")', frames.place_in(call.filename, call.lineno or 1))
    return None


def _is_raised_by_choice(trace: TracebackType) -> bool:
    """Python outside torch sees the pretend devices, so its complaint about one is meant."""
    while trace.tb_next:
        trace = trace.tb_next
    code = trace.tb_frame.f_code
    is_raise = dis.opname[code.co_code[trace.tb_lasti]] == "RAISE_VARARGS"
    return is_raise and frames.OWNERS[code.co_filename] >= frames.Owner.LIBRARY


def fault_behind(error: BaseException) -> journal.Fault | None:
    return next((getattr(each, FAULT) for each in _chain(error) if hasattr(each, FAULT)), None)


def _reason(what: str, place: frames.Place) -> str:
    return f"{what} needs a real GPU, and cannot be pretended ({os.path.basename(place.path)}, line {place.span.line})"


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _on_crash(show: Function, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    if fault := fault_behind(error):
        journal.write(fault)
        journal.remark(Topic.DIED_OF_FAULT)
    elif reason := refusal_behind(error):
        journal.remark(Topic.REFUSED, reason)
        return
    for each in _chain(error):
        each.__traceback__ = _without_our_frames(each.__traceback__)
    show(kind, error, error.__traceback__)


def _without_our_frames(trace: TracebackType | None) -> TracebackType | None:
    entries, kept = [], None
    while trace is not None:
        entries.append(trace)
        trace = trace.tb_next
    for entry in reversed(entries):
        if frames.OWNERS[entry.tb_frame.f_code.co_filename] is not frames.Owner.US:
            entry.tb_next, kept = kept, entry
    return kept


def _note_loaded_files() -> None:
    for module in list(sys.modules.values()) if "torch" in sys.modules else ():
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str) and file.endswith(".py") and frames.OWNERS[file] is frames.Owner.USER:
            journal.remark(Topic.LOADED, os.path.abspath(file))
