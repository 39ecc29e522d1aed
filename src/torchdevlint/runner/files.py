"""Reading a source, and replacing a file so that it is always wholly old or wholly new."""

from __future__ import annotations

import contextlib
import os
import stat
from pathlib import Path

from torchdevlint.documents import is_notebook
from torchdevlint.findings import UnreadableSourceError
from torchdevlint.source.encoding import DecodedSource, decode_source
from torchdevlint.source.limits import MAX_SOURCE_BYTES

# Outputs make up most of a notebook; its code is held to the limit for source.
MAX_NOTEBOOK_BYTES = 200_000_000


class WriteError(Exception):
    """The file was left as it was; the message says why."""


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        # Opening a named pipe would wait for ever.
        if not stat.S_ISREG(status.st_mode) and not stat.S_ISDIR(status.st_mode):
            raise UnreadableSourceError("cannot be read: not a regular file")
        limit = MAX_NOTEBOOK_BYTES if is_notebook(path) else MAX_SOURCE_BYTES
        if status.st_size > limit:
            raise UnreadableSourceError(f"the file has {status.st_size:,} bytes, past the limit of {limit:,}")
        return path.read_bytes()
    except OSError as error:
        raise UnreadableSourceError(f"cannot be read: {error.strerror}") from None


def decode(data: bytes, path: Path) -> DecodedSource:
    try:
        return decode_source(data)
    except UnreadableSourceError as error:
        if is_notebook(path):
            raise UnreadableSourceError("the notebook is not UTF-8 text; save it as UTF-8", error.line) from None
        raise


def replace_file(path: Path, data: bytes, *, expected: bytes | None) -> None:
    """Write `data` if the file still holds `expected`, which is None for a file that does not exist yet."""
    target = Path(os.path.realpath(path))  # a symlink stays a symlink
    temporary = target.with_name(f".torchdevlint-{os.urandom(6).hex()}.tmp")
    try:
        status = None if expected is None else target.stat()
        # Renaming needs only the folder's permission, so the file's own is checked here.
        if status and not (status.st_mode & 0o222 and os.access(target, os.W_OK)):
            raise WriteError("it is read-only")
        mode = 0o600 if status else 0o666
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if status:
            _copy_ownership(status, temporary)
        if (target.read_bytes() if target.exists() else None) != expected:
            raise WriteError("it changed on disk since it was read")
        os.replace(temporary, target)
    except OSError as error:
        raise WriteError(error.strerror or str(error)) from None
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def _copy_ownership(status: os.stat_result, file: Path) -> None:
    if hasattr(os, "chown"):
        # Only root may hand a file to another user, but any member may keep its group.
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with contextlib.suppress(OSError):
                os.chown(file, owner, group)
    file.chmod(stat.S_IMODE(status.st_mode))
