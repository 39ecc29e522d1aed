"""Sends the program's writes, removals and renames to the overlay, and lets it read them back."""

from __future__ import annotations

import builtins
import contextlib
import functools
import io
import os
import pathlib
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

from torchdevlint.runtime.trial import journal, native_files
from torchdevlint.runtime.trial.overlay import Overlay
from torchdevlint.runtime.trial.patching import Function

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND


class _Thread(threading.local):
    is_inside = False


_thread = _Thread()
_overlay: Overlay
_open_paths: dict[int, str] = {}  # by descriptor, for calls that name a folder by one


def install(folder: str) -> None:
    global _overlay
    _overlay = Overlay(folder)
    builtins.open = io.open = _Diverted(io.open, _open)
    handlers: dict[Function, str] = {
        _open_descriptor: "open",
        _inspect: "stat access getxattr listxattr statvfs chdir",
        _inspect_link: "lstat readlink",
        _alter: "chmod chown utime truncate setxattr removexattr chflags",
        _list: "listdir",
        _scan: "scandir",
        _rename: "rename replace",
        _link: "link symlink",
        _through(_overlay.make_folder): "mkdir",
        _through(_overlay.remove): "remove unlink",
        _through(_overlay.remove_folder): "rmdir",
    }
    for handler, names in handlers.items():
        for name in filter(functools.partial(hasattr, os), names.split()):
            original = getattr(os, name)
            setattr(os, name, diverted := _Diverted(original, handler))
            for supporting in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
                supporting.update([diverted] if original in supporting else [])
    _replace_early_references()
    native_files.install(_for_native_code)


def _replace_early_references() -> None:
    """Modules that were imported before us may have kept the real functions, as `bz2` and `pathlib` do."""
    diverted = {id(each.__wrapped__): each for each in [io.open, *vars(os).values()] if isinstance(each, _Diverted)}
    modules = [each for name, each in sys.modules.items() if hasattr(each, "__file__") and name != journal.__name__]
    classes = [getattr(pathlib, "_NormalAccessor", None), getattr(sys.modules.get("glob"), "_StringGlobber", None)]
    for holder in filter(None, [*modules, *classes]):
        for name, value in list(vars(holder).items()):
            if replacement := diverted.get(id(value.__func__ if isinstance(value, staticmethod) else value)):
                setattr(holder, name, replacement)


def _for_native_code(path: Any, mode: str) -> Any:
    with _inside():
        if (resolved := _resolve(path)) is None:
            return path
        if mode == native_files.READS:
            return _overlay.location(resolved)
        return _overlay.for_writing(resolved, keep=mode == native_files.UPDATES)


class _Diverted:
    """Like a built-in function, it does not bind when a class holds it."""

    __wrapped__: Function

    def __init__(self, original: Function, handler: Function) -> None:
        functools.update_wrapper(self, original)
        self._handler, self.__module__ = handler, "builtins" if handler is _open else "os"  # for pickle

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if _thread.is_inside:
            return self.__wrapped__(*args, **kwargs)
        with _inside():
            return self._handler(self.__wrapped__, *args, **kwargs)

    def __reduce__(self) -> str:
        return self.__wrapped__.__name__


@contextlib.contextmanager
def _inside(value: bool = True) -> Iterator[None]:
    before, _thread.is_inside = _thread.is_inside, value
    try:
        yield
    finally:
        _thread.is_inside = before


def _resolve(path: Any, folder: int | None = None, *, follow: bool = True) -> str | None:
    if not isinstance(path, str | bytes | os.PathLike) or not os.fspath(path):
        return None
    return _overlay.resolve(_joined(path, folder), follow=follow)


def _joined(path: Any, folder: int | None) -> str:
    return os.path.join("" if folder is None else _open_paths.get(folder, ""), os.fsdecode(path))


def _for_reading(path: Any, folder: int | None = None, *, follow: bool = True) -> Any:
    resolved = _resolve(path, folder, follow=follow)
    return path if resolved is None else _overlay.location(resolved)


def _named(path: Any, call: Callable[[], Any]) -> Any:
    """An error names the path that the program gave."""
    try:
        return call()
    except OSError as error:
        if error.filename is not None and not isinstance(path, int):
            error.filename = os.fspath(path)
        raise


def _open(original: Function, file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
    # Through an opener the file keeps the name that the program gave.
    if len(args) < 6 and kwargs.get("opener") is None and not isinstance(file, int):
        kwargs["opener"] = lambda path, flags: os.open(path, flags, 0o666)
    with _inside(False):
        return original(file, mode, *args, **kwargs)


def _open_descriptor(original: Function, path: Any, flags: int, mode: int = 0o777, *, dir_fd: int | None = None) -> int:
    resolved = _resolve(path, dir_fd)

    def opened() -> Any:
        if resolved is None:
            return original(path, flags, mode, dir_fd=dir_fd)
        if flags & os.O_EXCL and flags & os.O_CREAT:
            _overlay.for_creating(resolved)  # raises if it exists
        keep = not flags & os.O_TRUNC
        target = _overlay.for_writing(resolved, keep=keep) if flags & _WRITING else _overlay.location(resolved)
        return original(target, flags, mode)

    descriptor = int(_named(path, opened))
    _open_paths[descriptor] = resolved or os.path.abspath(_joined(path, dir_fd))
    return descriptor


def _inspect(original: Function, path: Any, *args: Any, **kwargs: Any) -> Any:
    target = _for_reading(path, kwargs.get("dir_fd"), follow=kwargs.get("follow_symlinks", True))
    return _named(path, lambda: original(target, *args, **kwargs))


def _inspect_link(original: Function, path: Any, *, dir_fd: int | None = None) -> Any:
    return _named(path, lambda: original(_for_reading(path, dir_fd, follow=False), dir_fd=dir_fd))


def _alter(original: Function, path: Any, *args: Any, **kwargs: Any) -> Any:
    resolved = _resolve(path, kwargs.get("dir_fd"), follow=kwargs.get("follow_symlinks", True))
    if resolved is None:
        return original(path, *args, **kwargs)
    if os.path.isdir(location := _overlay.location(resolved)) or os.path.islink(location):
        return None
    return _named(path, lambda: original(_overlay.for_writing(resolved, keep=True), *args, **kwargs))


def _through(action: Callable[[str], None]) -> Function:
    def handler(original: Function, path: Any, *args: Any, **kwargs: Any) -> None:
        resolved = _resolve(path, kwargs.get("dir_fd"), follow=False)
        _named(path, lambda: action(resolved) if resolved else original(path, *args, **kwargs))

    return handler


def _rename(original: Function, src: Any, dst: Any, **folders: int | None) -> None:
    old = _resolve(src, folders.get("src_dir_fd"), follow=False)
    new = _resolve(dst, folders.get("dst_dir_fd"), follow=False)
    if old and new:
        _overlay.rename(old, new)
    elif not old and not new:
        original(src, dst, **folders)
    else:
        # Into or out of the overlay, as when a temporary file takes the place of a checkpoint.
        with _inside(False):
            if os.path.isdir(src):
                shutil.copytree(src, dst, symlinks=True, dirs_exist_ok=True)
                shutil.rmtree(src)
            else:
                shutil.copy2(src, dst)
                os.remove(src)


def _link(original: Function, src: Any, dst: Any, *args: Any, **kwargs: Any) -> None:
    """A hard link becomes a copy, since a write through it would reach the real file."""
    new = _resolve(dst, kwargs.get("dir_fd") or kwargs.get("dst_dir_fd"), follow=False)
    target = dst if new is None else _overlay.for_creating(new)
    if original.__name__ == "link" and (new or _resolve(src)):
        shutil.copy2(_for_reading(src, kwargs.get("src_dir_fd")), target)
    else:
        original(src, target, *args, **kwargs)
    if new:
        journal.remark(journal.Topic.WRITTEN, new)


def _folder(path: Any) -> tuple[str, list[str] | None]:
    resolved = _resolve(_open_paths.get(path) if isinstance(path, int) else "." if path is None else path)
    if resolved is None:
        return "", None
    location = _overlay.location(resolved)
    if not os.path.isdir(location):
        _named(path, lambda: os.listdir(location))  # raises
    return resolved, _overlay.entries(resolved)


def _list(original: Function, path: Any = None) -> Any:
    _, names = _folder(path)
    if names is None:
        return original(path)
    return list(map(os.fsencode, names)) if isinstance(path, bytes) else names


def _scan(original: Function, path: Any = None) -> Any:
    resolved, names = _folder(path)
    if names is None:
        return original(path)
    prefix = "" if isinstance(path, int) else os.fsdecode("." if path is None else path)
    return _Scan(_Entry(name, os.path.join(prefix, name), os.path.join(resolved, name)) for name in names)


class _Scan(contextlib.AbstractContextManager["_Scan"]):
    def __init__(self, entries: Iterator[_Entry]) -> None:
        self._entries = entries

    def __iter__(self) -> _Scan:
        return self

    def __next__(self) -> _Entry:
        return next(self._entries)

    def close(self, *_: object) -> None:
        self._entries = iter(())

    __exit__ = close


class _Entry:
    """Stands in for `os.DirEntry`, which cannot be made."""

    def __init__(self, name: str, path: str, resolved: str) -> None:
        self.name, self.path, self._resolved = name, path, resolved

    def __fspath__(self) -> str:
        return self.path

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat(self._resolved, follow_symlinks=follow_symlinks)

    def inode(self) -> int:
        return os.lstat(self._resolved).st_ino

    def is_symlink(self) -> bool:
        return os.path.islink(self._resolved)

    def is_junction(self) -> bool:
        return False

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isdir(self._resolved) and (follow_symlinks or not self.is_symlink())

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isfile(self._resolved) and (follow_symlinks or not self.is_symlink())
