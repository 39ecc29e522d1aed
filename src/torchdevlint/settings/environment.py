"""Where the user's libraries are installed. No interpreter is asked, since starting one runs code."""

import os
import shutil
from pathlib import Path

from torchdevlint.source.reading import text_of

_LAYOUTS = ("lib*/python3*/site-packages", "Lib/site-packages", "local/lib/python3*/dist-packages")


def library_folders(chosen: Path | bool, top: Path) -> list[str]:
    """In the order of Python's search. `chosen` is the setting, and `top` the project's folder."""
    prefix = _prefix(top) if chosen is True else chosen
    if not prefix:
        return []
    # Conda links `python3.1` to `python3.12`.
    found = [each for layout in _LAYOUTS for each in sorted(prefix.glob(layout)) if not each.parent.is_symlink()]
    folders = []
    for site in found or ([prefix] if prefix is chosen else []):
        lines = (
            line.rstrip() for file in sorted(site.glob("*.pth")) for line in (text_of(str(file)) or "").split("\n")
        )
        added = (Path(os.path.normpath(site / line)) for line in lines if line and not line.startswith("#"))
        folders += [site, *(each for each in added if os.path.isdir(each) and not each.is_relative_to(top))]
    # An editable install of the project itself does not make a library of it.
    return [str(each) for each in dict.fromkeys(folders) if not top.is_relative_to(each)]


def _prefix(top: Path) -> Path | None:
    if active := os.environ.get("VIRTUAL_ENV") or os.environ.get("CONDA_PREFIX"):
        return Path(os.path.abspath(active))
    if own := [top / name for name in (".venv", "venv") if os.path.isdir(top / name)]:
        return own[0]
    if not (program := shutil.which("python") or shutil.which("python3")):
        return None
    python = Path(os.path.abspath(program))
    if not os.path.exists(python.parent.parent / "pyvenv.cfg"):  # a virtual environment's link leads out of it
        python = python.resolve()
    return python.parent.parent if python.parent.name in ("bin", "Scripts") else python.parent
