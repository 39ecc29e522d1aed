"""`--diff`."""

import difflib
import io
import os
import sys

from torchdevlint.findings.escaping import printable
from torchdevlint.frontends.cli.terminal import BOLD, CYAN, GREEN, RED, Painter, write

_STYLES = {"+": GREEN, "-": RED, "@": CYAN}


def write_diff(name: str, old: bytes | None, new: bytes) -> None:
    """Byte for byte into a pipe, so that `patch -p0` and `git apply -p0` take it; escaped on a terminal."""
    # Patches have forward slashes on Windows too. The tab tells patch where a name with spaces ends.
    label = os.fsencode(printable(name.replace(os.sep, "/")) + ("\t" if " " in name else ""))
    old_lines, new_lines = io.BytesIO(old or b"").readlines(), io.BytesIO(new).readlines()
    old_label = b"/dev/null" if old is None else label
    patch = b"".join(
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
        for line in difflib.diff_bytes(difflib.unified_diff, old_lines, new_lines, old_label, label)
    )
    paint = Painter(sys.stdout)
    if not paint.colours and not sys.stdout.isatty():
        write(sys.stdout, patch)
        return
    lines = patch.decode("utf-8", "backslashreplace").replace("\r\n", "\n").split("\n")
    styles = [BOLD, BOLD, *(_STYLES.get(line[:1], "") for line in lines[2:])]
    write(sys.stdout, "\n".join(map(paint, lines, styles)))
