"""Native code that opens files by itself, and so is handed the overlay's path instead."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

from torchdevlint.runtime.trial.patching import Args, Function, Kwargs, after_import, argument, member_at

READS, WRITES, UPDATES = "r", "w", "r+"
Divert = Callable[[Any, str], Any]  # from a path and a mode, to the path to use


class _Opener(NamedTuple):
    name: str
    position: int  # of the path
    keyword: str
    mode: str | Callable[[Args, Kwargs], str]


def _mode_at(position: int) -> Callable[[Args, Kwargs], str]:
    return lambda args, kwargs: {"r": READS, "rb": READS, None: READS}.get(
        argument(args, kwargs, position, "mode"), UPDATES
    )


def _if_shared(args: Args, kwargs: Kwargs) -> str:
    return UPDATES if argument(args, kwargs, 1, "shared") else READS


_OPENERS = {
    "torch": [
        _Opener("_C.PyTorchFileWriter.__init__", 1, "", WRITES),
        _Opener("_C.PyTorchFileReader.__init__", 1, "", READS),
        _Opener("_C.ScriptModule.save", 1, "filename", WRITES),
        _Opener("_C.ScriptModule._save_for_mobile", 1, "filename", WRITES),
        _Opener("_C.ScriptFunction.save", 1, "filename", WRITES),
        _Opener("_C.import_ir_module", 1, "", READS),
        _Opener("UntypedStorage.from_file", 0, "filename", _if_shared),
        _Opener("from_file", 0, "filename", _if_shared),
        _Opener("autograd.profiler.profile.export_chrome_trace", 1, "path", WRITES),
    ],
    "safetensors": [_Opener("serialize_file", 1, "filename", WRITES), _Opener("safe_open", 0, "filename", READS)],
    "tokenizers": [_Opener("Tokenizer.save", 1, "path", WRITES), _Opener("Tokenizer.from_file", 0, "path", READS)],
    "torchvision.io.image": [_Opener("write_file", 0, "filename", WRITES), _Opener("read_file", 0, "path", READS)],
    "pyarrow": [
        _Opener("OSFile", 0, "path", _mode_at(1)),
        _Opener("memory_map", 0, "path", _mode_at(1)),
        _Opener("input_stream", 0, "source", READS),
    ],
    "pyarrow.parquet": [
        _Opener("ParquetWriter.__init__", 1, "where", WRITES),
        _Opener("read_table", 0, "source", READS),
    ],
    "cv2": [_Opener("imwrite", 0, "filename", WRITES), _Opener("imread", 0, "filename", READS)],
    "h5py": [_Opener("File.__init__", 1, "name", _mode_at(2))],
    "sqlite3": [_Opener("connect", 0, "database", UPDATES), _Opener("dbapi2.connect", 0, "database", UPDATES)],
}


def install(divert: Divert) -> None:
    for name, openers in _OPENERS.items():
        after_import(name, functools.partial(_divert_all, openers, divert))


def _divert_all(openers: list[_Opener], divert: Divert, module: Any) -> None:
    for opener in openers:
        holder, _, name = opener.name.rpartition(".")
        owner = member_at(module, holder)
        if owner and (original := getattr(owner, name, None)):  # not every release has each
            setattr(owner, name, _diverted(original, opener, divert))


def _diverted(original: Function, opener: _Opener, divert: Divert) -> Function:
    @functools.wraps(original, updated=())
    def diverted(*args: Any, **kwargs: Any) -> Any:
        position, mode = opener.position, opener.mode if isinstance(opener.mode, str) else opener.mode(args, kwargs)
        path = argument(args, kwargs, position, opener.keyword)
        if not (isinstance(path, str) and (path.startswith((":memory:", "file:")) or "://" in path)):
            if len(args) > position:
                args = (*args[:position], divert(path, mode), *args[position + 1 :])
            elif path is not None:
                kwargs[opener.keyword] = divert(path, mode)
        return original(*args, **kwargs)

    if not isinstance(original, type):
        return diverted
    # It stays a class, for annotations and `isinstance`.
    behaviour = {"__call__": staticmethod(diverted), "__instancecheck__": lambda _, value: isinstance(value, original)}
    stand_in: Function = type("Diverted", (type,), behaviour)(original.__name__, (), {})
    return stand_in
