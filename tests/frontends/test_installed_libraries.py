"""A library's source answers for its calls, but is never itself judged or changed."""

import os
from pathlib import Path

import pytest

from torchdevlint.analysis import trials
from torchdevlint.ir import reading
from torchdevlint.linker import project as projects

TABLE = "[tool.torchdevlint]\n"
SITE = "lib/python3.12/site-packages"
CORE = """\
import torch
from torch import nn


def grid(size):
    return torch.zeros(size)


def scaled(x):
    return x * 2


def add(first, second):
    return first + second


def add_moved(first, second):
    return first + second.to(first.device)


def noisy(x):
    return x + torch.randn(3)


def restore(path):
    return torch.load(path).cuda()


class Head(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(3, 3)

    @classmethod
    def small(cls):
        return cls()

    def forward(self, x):
        return self.layer(x)


class Careless(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = torch.zeros(3)
        self.layers = [nn.Linear(3, 3)]

    def forward(self, x):
        return self.layers[0](x) + (x + self.table)


class Stateful(Head):
    def _apply(self, function):
        return self
"""
START = "import torch\nimport acme\nx = torch.ones(3).cuda()\n"
USER = START + "x + acme.grid(3)\n"
FOUND = ["main.py:4:1: TDL102"]


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a package into an environment, which by default is the active one."""
    monkeypatch.setenv("VIRTUAL_ENV", str(tmp_path / "active"))

    def install(site=tmp_path / "active" / SITE, core=CORE, name="acme"):
        (site / name / "parts").mkdir(parents=True, exist_ok=True)
        (site / name / "__init__.py").write_text("from .parts import *\n")
        (site / name / "parts/__init__.py").write_text(
            f"from {name}.parts.core import *\nfrom .core import add as plus\n"
        )
        (site / name / "parts/core.py").write_text(core)
        return site / name / "parts/core.py"

    return install


@pytest.mark.parametrize(
    "code",
    [
        "x + acme.grid(3)",
        "acme.plus(x, torch.ones(3))",
        "acme.parts.core.Head()(x)",
        "acme.Head.small()(x)",
        "Mine()(x)",
        "acme.add(x, acme.grid(3))",
    ],
)
def test_the_users_fault_is_reported_at_the_users_line(code, install, write, lint):
    write("main.py", f"{START}class Mine(acme.Head): ...\n{code}\n")
    assert lint().places == []
    install()
    assert lint().places == ["main.py:5:1: TDL102"]


@pytest.mark.parametrize(
    "code",
    [
        "x + acme.grid(3).cuda()",
        "acme.add_moved(x, torch.ones(3))",
        "acme.Head().cuda()(x)",
        "acme.Stateful()(x)",
        "acme.missing(x, torch.ones(3))",
        "acme.noisy(x)",
        "acme.restore('a.pt')",
        "acme.Careless().cuda()(x)",
        "class Mine(acme.Careless):\n    def forward(self, x):\n        return x + self.table",
        "class Mine(acme.Careless):\n    def forward(self, x):\n        return super().forward(x)",
    ],
)
def test_sound_calls_and_the_librarys_own_faults_are_silent(code, install, write, lint):
    install()
    write("main.py", f"{START}{code}\n")
    assert lint().places == []


@pytest.mark.parametrize(
    "core", [CORE + "def broken(:\n", CORE.replace("import torch\nfrom torch import nn", "import jax as torch")]
)
def test_a_library_that_is_broken_or_not_for_torch_stays_unknown(core, install, write, lint):
    install(core=core)
    write("main.py", USER)
    assert lint()[:2] == (0, b"")


def test_the_tables_win(install, write, lint):
    install(name="timm", core=CORE + "def create_model():\n    return Head().cuda()\n")
    write("main.py", START.replace("acme", "timm") + "timm.create_model()(x)\n")
    assert lint().places == FOUND


def test_a_project_file_of_that_name_may_be_the_one_that_is_meant(install, write, lint):
    install()
    write("main.py", USER)
    write("vendored/acme.py", "")
    assert lint().places == []


def test_an_upgrade_or_another_environment_outdates_the_cache(install, write, lint, monkeypatch):
    install()
    write("main.py", USER)
    assert lint().places == FOUND
    install(core=CORE.replace("zeros(size)", "zeros(size).cuda()"))
    assert lint().places == []
    install()
    assert lint().places == FOUND
    monkeypatch.setenv("VIRTUAL_ENV", "missing")
    assert lint().places == []


def test_a_later_run_neither_parses_nor_tries_the_library(install, write, lint, monkeypatch):
    install()
    code = START + "acme.scaled(x) + torch.ones(3)\n"
    write("main.py", code)
    first = lint().places
    projects._LOWERED.clear()
    lower = reading._lower
    monkeypatch.setattr(reading, "_lower", lambda lines, gaps: lines.text != CORE and lower(lines, gaps))
    monkeypatch.setattr(trials, "_bench", None)
    write("main.py", code + "pass\n")
    assert lint().places == first == FOUND


@pytest.mark.parametrize("flags", [["--fix", "--unsafe-fixes"], ["--port"]])
@pytest.mark.parametrize("has_root", [True, False])
def test_a_library_inside_the_project_is_never_edited(flags, has_root, install, project, write, lint, monkeypatch):
    monkeypatch.delenv("VIRTUAL_ENV")
    monkeypatch.delenv("CONDA_PREFIX", raising=False)
    if not has_root:
        (project / ".git").rmdir()
    core = install(project / ".venv" / SITE)
    main = write("main.py", code := USER + "acme.noisy(x)\nacme.restore('a.pt')\n")
    assert lint().places == FOUND
    lint(*flags)
    assert main.read_text() != code
    assert core.read_text() == CORE


def test_no_fix_is_safe_through_a_library(install, write, lint):
    install()
    main = write("main.py", code := START + "y = acme.scaled(x)\nz = torch.ones(3)\nprint(y + z)\n")
    assert lint("--fix").codes == ["TDL102"]
    assert main.read_text() == code
    write("main.py", code.replace("y + z", "x + z"))
    assert lint("--fix").codes == []


def test_the_order_in_which_environments_are_sought(install, project, tmp_path, write, lint, monkeypatch):
    def used():
        return [
            each for each in names if f"{each}{os.sep}lib" in lint("--output-format=json").out.replace("\\\\", "\\")
        ]

    names = ["chosen", "active", "conda", ".venv", "system"]
    for name in names:
        install((project if name == ".venv" else tmp_path) / name / SITE)
    for program in ("python", "python.exe"):
        write(tmp_path / "system/bin" / program, "").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "system/bin"))
    monkeypatch.setenv("CONDA_PREFIX", str(tmp_path / "conda"))
    write("main.py", USER)
    write("pyproject.toml", TABLE + "environment = false")
    assert used() == []
    write("pyproject.toml", TABLE + 'environment = "../chosen"')
    assert used() == ["chosen"]
    write("pyproject.toml", TABLE)
    assert used() == ["active"]
    monkeypatch.delenv("VIRTUAL_ENV")
    assert used() == ["conda"]
    monkeypatch.delenv("CONDA_PREFIX")
    assert used() == [".venv"]
    (project / ".venv").rename(tmp_path / "gone")
    assert used() == ["system"]


def test_path_files_add_libraries_but_never_the_project(install, project, tmp_path, write, lint):
    install(tmp_path / "checkout")
    write(tmp_path / "target/paths.pth", f"# why\nimport nothing\n../checkout\n{project}\n{project / 'src'}\n")
    write("pyproject.toml", TABLE + 'environment = "../target"')
    write("src/own.py", CORE)
    write("main.py", USER + "import own\nown.noisy(x)\n")
    found = lint()
    assert FOUND[0] in found.places
    assert f"{Path('src/own.py')}:22:16: TDL102" in found.places
