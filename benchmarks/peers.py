"""The linters that we compare with. They pin different LibCSTs, so each gets its own environment."""

from __future__ import annotations

import subprocess
import venv
from pathlib import Path

VERSIONS = {"torchfix": "0.7.0", "torch-preflight": "0.5.0"}  # neither depends on torch
ARGUMENTS = {"torchfix": ["--jobs=1"], "torch-preflight": ["check", "--jobs=1", "--format=json"]}


def command(name: str, work: Path) -> list[str]:
    """With the peer's default rules, in one process. Installs it on first use."""
    environment = work / "peers" / name
    program = environment / "bin" / name
    if not program.exists():
        venv.create(environment, with_pip=True, clear=True)
        subprocess.run([environment / "bin/pip", "install", "-q", f"{name}=={VERSIONS[name]}"], check=True)
    return [str(program), *ARGUMENTS[name]]
