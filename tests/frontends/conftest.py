import io
import re
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from torchdevlint.checking import detection, results
from torchdevlint.frontends.cli import main
from torchdevlint.source import cache

REPOSITORY = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-m", "torchdevlint"]

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs forked workers, /dev/full or Linux file names")


def places(output):
    """The `path:line:column: CODE` that starts each finding."""
    return re.findall(r"^(?:\./)?(\S.*?:\d+:\d+: TDL\d+) ", output, re.MULTILINE)


class Result(NamedTuple):
    status: int
    raw: bytes
    err: str

    @property
    def out(self):
        return self.raw.decode()

    @property
    def places(self):
        return places(self.out)

    @property
    def files(self):
        return [place.partition(":")[0] for place in self.places]

    @property
    def codes(self):
        return [place.rpartition(" ")[2] for place in self.places]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """Each test works in an empty repository of its own."""
    root = tmp_path / "project"
    (root / ".git").mkdir(parents=True)
    monkeypatch.chdir(root)
    for name in ("NO_COLOR", "FORCE_COLOR", "TORCHDEVLINT_CACHE_DIR", "GITHUB_WORKSPACE", "CI_PROJECT_DIR"):
        monkeypatch.delenv(name, raising=False)
    return root


@pytest.fixture
def write(project):
    def write(name, content):
        path = project / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def lint(capsysbinary, monkeypatch):
    """Runs the command line in this process, by default concisely and without workers."""

    def lint(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            results._KEPT.clear()  # as in a new process
            cache._code_digest.cache_clear()
            status = main(["--output-format=concise", "--jobs=1", *map(str, arguments)])
        except SystemExit as stop:
            status = stop.code
        out, err = capsysbinary.readouterr()
        return Result(status, out, err.decode())

    return lint


@pytest.fixture
def on_detect(monkeypatch):
    """Has `hook(path)` called before each analysis, to watch it or to cause a fault."""
    real = detection.detect

    def install(hook):
        def detect(text, path, *rest):
            hook(Path(path))
            return real(text, path, *rest)

        monkeypatch.setattr(detection, "detect", detect)

    return install
