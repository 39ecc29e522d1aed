"""Standard output and error: colour, progress, and a reader that stops reading."""

import os
import sys
import time
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path
from typing import TextIO, TypeVar

from torchdevlint.findings.escaping import printable

BOLD, DIM, RED, GREEN, YELLOW, BLUE, CYAN = "1", "2", "1;31", "32", "1;33", "1;34", "36"
_SECONDS_BEFORE_PROGRESS = 0.7

_Item = TypeVar("_Item")


class ExitStatus(IntEnum):
    CLEAN = 0
    FINDINGS = 1
    ERROR = 2
    INTERRUPTED = 130


class Painter:
    """Escapes text, and colours it if the stream wants that."""

    def __init__(self, stream: TextIO) -> None:
        wanted = bool(os.environ.get("FORCE_COLOR")) or _is_terminal(stream)
        self.colours = wanted and not os.environ.get("NO_COLOR")

    def __call__(self, text: str, style: str = "") -> str:
        text = printable(text)
        return f"\x1b[{style}m{text}\x1b[0m" if self.colours and style and text else text


def write(stream: TextIO, content: str | bytes) -> None:
    if isinstance(content, str):
        content = content.encode(stream.encoding or "utf-8", "backslashreplace")
    try:
        stream.buffer.write(content)
        stream.buffer.flush()
    except OSError as error:
        # Python flushes once more as it exits, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if not isinstance(error, BrokenPipeError):
            raise


def say(message: str) -> None:
    write(sys.stderr, printable(message) + "\n")


def note(message: str) -> None:
    say(f"note: {message}")


def complain(message: str) -> None:
    paint = Painter(sys.stderr)
    write(sys.stderr, f"{paint('error:', RED)} {paint(message)}\n")


def shown_path(path: Path | str) -> str:
    """Relative if it lies below the working directory."""
    return os.fspath(path).removeprefix(os.path.join(os.getcwd(), ""))


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count} {singular if count == 1 else plural or singular + 's'}"


def track(items: Iterator[_Item], total: int) -> Iterator[_Item]:
    """Pass the items on, and draw a progress bar once that takes a while on a terminal."""
    deadline = time.monotonic() + _SECONDS_BEFORE_PROGRESS
    wanted = _is_terminal(sys.stderr)
    for done, item in enumerate(items, 1):
        yield item
        if wanted and done < total and time.monotonic() > deadline:
            from rich import console, progress

            # Without a thread that refreshes it, since a worker that dies is replaced by forking.
            stderr = console.Console(stderr=True)
            yield from progress.track(
                items, "Checking", total, done, auto_refresh=False, console=stderr, transient=True
            )


def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"
