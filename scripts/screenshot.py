"""Draw the command's real output on the example project. Usage: .venv/bin/python scripts/screenshot.py [FOLDER]"""

import io
import os
import re
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

REPOSITORY = Path(__file__).resolve().parent.parent
# Each picture's arguments, and the exit status that they should give.
PICTURES = {"output": (["model.py", "train.py"], 1), "devices": (["--show-devices", "train.py"], 0)}


def draw(name: str, arguments: list[str], status: int) -> str:
    run = subprocess.run(
        [sys.executable, "-m", "torchdevlint", "--no-cache", *arguments],
        cwd=REPOSITORY / "examples" / "classifier",
        env=os.environ | {"FORCE_COLOR": "1", "NO_COLOR": "", "PYTHONIOENCODING": "utf-8"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    if run.returncode != status:
        sys.exit(f"expected status {status}, but torchdevlint exited with {run.returncode}:\n{run.stdout}")

    console = Console(record=True, width=118, file=io.StringIO(), force_terminal=True)
    console.print(Text(f"$ torchdevlint {' '.join(arguments)}", style="bold"))
    console.print(Text.from_ansi(run.stdout.rstrip()))
    picture = console.export_svg(title="torchdevlint", theme=MONOKAI, unique_id=name)
    # The picture should load nothing from elsewhere; the viewer's monospace font will do.
    picture = re.sub(r"\s*@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    return picture.replace("<svg ", '<svg xml:space="preserve" ', 1)


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else REPOSITORY / "docs"
    for name, (arguments, status) in PICTURES.items():
        (folder / f"{name}.svg").write_text(draw(name, arguments, status), encoding="utf-8")


if __name__ == "__main__":
    main()
