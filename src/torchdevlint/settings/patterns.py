"""Path patterns in .gitignore syntax, which excludes and per-file ignores use too."""

from __future__ import annotations

import os
import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class Patterns(NamedTuple):
    root: str  # absolute
    lines: tuple[str, ...]

    def covers(self, path: str) -> bool:
        return path.startswith(os.path.join(self.root, ""))

    def verdict(self, path: str, *, is_directory: bool = False) -> bool | None:
        """True if the absolute path matches, False if a `!` pattern takes it back, None if no pattern speaks of it."""
        if not self.lines:
            return None
        # Outside the root, only a pattern for the bare name can be meant.
        relative = path[len(os.path.join(self.root, "")) :] if self.covers(path) else os.path.basename(path)
        return _compile(self.lines).check_file(relative + "/" if is_directory else relative).include


def is_valid(pattern: str) -> bool:
    try:
        _compile((pattern,))
    except (ValueError, re.error):
        return False
    return True


def as_pattern(written: str, root: str) -> str:
    """Accept paths as people type them: `./build`, or absolute."""
    written = written.replace(os.sep, "/")
    for prefix in ("./", os.path.join(root, "").replace(os.sep, "/")):
        if written.startswith(prefix):
            return "/" + written[len(prefix) :]
    return written


@lru_cache(maxsize=256)
def _compile(lines: tuple[str, ...]) -> GitIgnoreSpec:
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(lines)
