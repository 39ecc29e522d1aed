"""The file system as the program sees it: a scratch copy that lies over the real files.

All state is on disk, so that the processes of a run share it. Folders are also made for real, since native code
that we do not divert may write into them; the command removes the empty ones afterwards.
"""

from __future__ import annotations

import errno
import hashlib
import os
import shutil
import stat
import sys
from functools import lru_cache

from torchdevlint.runtime.trial import journal, plan
from torchdevlint.runtime.trial.journal import Topic

_MOST_LINKS = 40


def _error(number: int, path: str) -> OSError:
    return OSError(number, os.strerror(number), path)


class Overlay:
    """Its methods take paths from `resolve`, and need the `os` functions undiverted."""

    def __init__(self, folder: str) -> None:
        self._copies, self._removals = os.path.join(folder, "files"), os.path.join(folder, "removed")
        os.makedirs(self._copies, exist_ok=True)
        os.makedirs(self._removals, exist_ok=True)
        # Downloaded models are no work of the user's, and native code reads and locks them.
        cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
        hub = os.environ.get("HF_HOME") or os.path.join(cache, "huggingface")
        caches = [os.environ.get(name) for name in ("HF_HUB_CACHE", "HF_DATASETS_CACHE")]
        caches += [os.path.join(hub, name) for name in ("hub", "datasets", "modules", "metrics", "evaluate", "xet")]
        caches += [os.path.join(os.environ.get("TORCH_HOME") or os.path.join(cache, "torch"), "hub")]
        project = os.path.join(os.path.realpath(plan.current.project), "")
        left_alone = [
            folder,
            *(path for path in caches if path and not (os.path.realpath(path) + os.sep).startswith(project)),
        ]
        self._left_alone = tuple(os.path.join(os.path.realpath(path), "") for path in left_alone)

    def resolve(self, path: str, *, follow: bool) -> str | None:
        """The path without links, or None if it is not diverted."""
        path = os.path.join(os.getcwd(), path)
        if path.startswith(("/dev/", "/proc/", "/sys/")) and not path.startswith("/dev/shm/"):
            return None
        for _ in range(_MOST_LINKS):
            parent, name = os.path.split(path.rstrip(os.sep) or path)
            path = os.path.normpath(os.path.join(self._real_folder(parent), name))
            if not (follow and os.path.islink(link := self.location(path))):
                return None if (path + os.sep).startswith(self._left_alone) else path
            path = os.path.join(os.path.dirname(path), os.readlink(link))
        raise _error(errno.ELOOP, path)

    @lru_cache(maxsize=4096)  # noqa: B019 - there is one overlay, for the life of the process
    def _real_folder(self, folder: str) -> str:
        is_root = os.path.dirname(folder) == folder
        return folder if is_root else self.resolve(folder, follow=True) or os.path.realpath(folder)

    def location(self, path: str) -> str:
        """Where its content is. For a removed path, that is a place where nothing is."""
        copy = self._copy(path)
        if os.path.lexists(copy) and not (_is_folder(copy) and _is_folder(path)):
            return copy
        return copy if self._is_removed(path) else path

    def _is_removed(self, path: str) -> bool:
        """Whether the real one is, by itself or with a folder above it."""
        parent = os.path.dirname(path)
        return os.path.exists(self._removal(path)) or (parent != path and self._is_removed(parent))

    def for_writing(self, path: str, *, keep: bool) -> str:
        """The copy to write to. With `keep` it starts with the present content."""
        source, copy = self.location(path), self._copy(path)
        if os.path.exists(source) and not os.path.isfile(source):
            return source  # a folder, a pipe or a device
        self._make_room(path)
        if source != copy and os.path.exists(source):
            if keep:
                shutil.copy2(source, copy)
            else:
                open(copy, "ab").close()
        journal.remark(Topic.WRITTEN, path)
        return copy

    def for_creating(self, path: str) -> str:
        if os.path.lexists(self.location(path)):
            raise _error(errno.EEXIST, path)
        self._make_room(path)
        self._real_folder.cache_clear()
        return self._copy(path)

    def entries(self, path: str) -> list[str] | None:
        """The names in a folder; None if the real folder tells them."""
        copy = self._copy(path)
        if not os.path.isdir(copy):
            return None
        real = os.listdir(path) if self.location(path) == path else []
        kept = (name for name in real if not os.path.exists(self._removal(os.path.join(path, name))))
        return list(dict.fromkeys([*kept, *os.listdir(copy)]))

    def make_folder(self, path: str) -> None:
        os.mkdir(self.for_creating(path))
        try:
            os.mkdir(path)
        except OSError:
            return  # the copy serves, as it does for a cluster's `/scratch` that a laptop will not have
        if not any(cache.startswith(path + os.sep) for cache in self._left_alone):
            journal.remark(Topic.MADE_FOLDER, path)

    def remove(self, path: str) -> None:
        source = self.location(path)
        os.lstat(source)
        if _is_folder(source):
            raise _error(errno.EPERM if sys.platform == "darwin" else errno.EISDIR, path)
        if source == path and stat.S_ISSOCK(os.lstat(path).st_mode):
            os.remove(path)  # binding made it for real
        self._hide(path)
        if source != path:
            os.remove(source)

    def remove_folder(self, path: str) -> None:
        if self._names(path):
            raise _error(errno.ENOTEMPTY, path)
        self._hide(path)
        if os.path.isdir(self._copy(path)):
            os.rmdir(self._copy(path))

    def rename(self, old: str, new: str) -> None:
        source = self.location(old)
        os.lstat(source)
        if old == new:
            return
        if not _is_folder(source):
            if _is_folder(self.location(new)):
                raise _error(errno.EISDIR, new)
            self._make_room(new)
            if os.path.lexists(self._copy(new)):
                os.remove(self._copy(new))
            (_copy_file if source == old else os.rename)(source, self._copy(new))
            self._hide(old)
            journal.remark(Topic.WRITTEN, new)
            return
        if new.startswith(old + os.sep):
            raise _error(errno.EINVAL, new)
        if not os.path.lexists(self.location(new)):
            self.make_folder(new)
        elif self._names(new):
            raise _error(errno.ENOTEMPTY, new)
        for name in self._names(old):
            self.rename(os.path.join(old, name), os.path.join(new, name))
        self.remove_folder(old)

    def _names(self, path: str) -> list[str]:
        names = self.entries(path)
        return os.listdir(self.location(path)) if names is None else names

    def _make_room(self, path: str) -> None:
        parent = os.path.dirname(path)
        if not os.path.isdir(self.location(parent)):
            raise _error(errno.ENOENT, path)
        os.makedirs(self._copy(parent), exist_ok=True)

    def _hide(self, path: str) -> None:
        self._real_folder.cache_clear()
        if os.path.lexists(path):
            self._make_room(path)
            open(self._removal(path), "ab").close()
            journal.remark(Topic.REMOVED, path)

    def _copy(self, path: str) -> str:
        drive, rest = os.path.splitdrive(path)
        return os.path.join(self._copies, drive.strip(":\\"), rest.lstrip(os.sep))

    def _removal(self, path: str) -> str:
        return os.path.join(self._removals, hashlib.sha256(os.fsencode(path)).hexdigest())


def _is_folder(path: str) -> bool:
    return os.path.isdir(path) and not os.path.islink(path)


def _copy_file(source: str, target: str) -> None:
    shutil.copy2(source, target, follow_symlinks=False)
