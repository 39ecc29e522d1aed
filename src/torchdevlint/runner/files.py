"""Replacing a file so that only its content changes and a crash loses nothing."""

import contextlib
import os
import signal
import stat
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")]


class WriteError(Exception):
    """The file was not written; the message says why."""


@contextlib.contextmanager
def handling_stops(handle: Callable[[int], object]) -> Iterator[None]:
    """Inside the block, a request to stop only calls `handle` with the signal's number."""
    handlers = {each: signal.signal(each, lambda number, _: handle(number)) for each in _STOP_SIGNALS}
    try:
        yield
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)


@contextlib.contextmanager
def _stops_held_back() -> Iterator[None]:
    """A request to stop takes effect once the file is whole and its copy is gone."""
    received: list[int] = []
    try:
        with handling_stops(received.append):
            yield
    finally:
        for number in received:
            signal.raise_signal(number)


@_stops_held_back()
def replace_file(path: Path, data: bytes, *, expected: bytes | None) -> None:
    """Write `data` if the file still holds `expected`, which is None for a file that does not exist yet."""
    target = Path(os.path.realpath(path))  # a symlink stays a symlink
    copy = target.with_name(f".{target.name[:50]}.torchdevlint-{os.urandom(6).hex()}.tmp")
    is_torn = False
    try:
        status = None if expected is None else target.stat()
        # Renaming needs only the folder's permission, so the file's own is checked here.
        if status and not (status.st_mode & 0o222 and os.access(target, os.W_OK)):
            raise WriteError("it is read-only")
        copy.touch(0o600 if status else 0o666, exist_ok=False)
        _overwrite(copy, data)
        can_rename = status is None or _made_alike(copy, target, status)
        if (target.read_bytes() if target.exists() else None) != expected:
            raise WriteError("it changed on disk since it was read")
        if can_rename:
            os.replace(copy, target)
            return
        # The same file stays, with all that is attached to it. Should the machine fail now, the copy is whole.
        try:
            _overwrite(target, data)
        except OSError:
            is_torn = target.read_bytes() != expected
            if is_torn:
                _overwrite(target, expected or b"")
            is_torn = False
            raise
    except OSError as error:
        remedy = f"; it is damaged, and its whole new content is in {copy.name}" if is_torn else ""
        raise WriteError(f"{error.strerror or error}{remedy}") from None
    finally:
        if not is_torn:
            with contextlib.suppress(OSError):
                copy.unlink()


def _overwrite(file: Path, data: bytes) -> None:
    """Truncating last keeps the blocks that the old content needs, should the disk fill up."""
    with open(file, "r+b") as stream:
        stream.write(data)
        stream.truncate()
        os.fsync(stream.fileno())


def _made_alike(copy: Path, original: Path, status: os.stat_result) -> bool:
    """Give the copy the original's owner, mode and extended attributes, of which the ACL is one, if it can be."""
    # A rename would part hard links, and only on Linux can Python read the attributes.
    if status.st_nlink > 1 or sys.platform != "linux":
        return False
    try:
        os.chown(copy, status.st_uid, status.st_gid)
        for name in set(os.listxattr(copy)) - set(os.listxattr(original)):
            os.removexattr(copy, name)  # such as an ACL that the folder gives to new files
        for name in os.listxattr(original):
            os.setxattr(copy, name, os.getxattr(original, name))
        copy.chmod(stat.S_IMODE(status.st_mode))
    except OSError:
        return False
    return True
