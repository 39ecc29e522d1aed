import os
import subprocess

import pytest

from .conftest import on_linux
from .samples import LOAD, notebook


@pytest.fixture
def sources(write):
    return lambda *names: [write(name, LOAD) for name in names]


def test_folders_yield_python_files_and_notebooks(sources, write, lint):
    sources("a.py", ".hidden/b.py", "gui.pyw", "stub.pyi", "notes.txt", "._a.py", "script")
    write("n.ipynb", notebook(LOAD))
    assert lint().files == [".hidden/b.py", "a.py", "gui.pyw", "n.ipynb"]
    assert lint("script").files == ["script"]


def test_environments_are_skipped_whatever_their_name(sources, write, lint):
    sources("a.py", "py311/lib/b.py", "conda/c.py", ".tox/d.py", "x/site-packages/e.py", ".ipynb_checkpoints/f.py")
    write("py311/pyvenv.cfg", "")
    write("conda/conda-meta/history", "")
    assert lint().files == ["a.py"]
    assert lint("x/site-packages").files == ["x/site-packages/e.py"]


def test_gitignore_is_read_as_git_reads_it(sources, write, lint):
    subprocess.run(["git", "init", "--quiet"], check=True)
    write(".gitignore", b"\xef\xbb\xbfbuild/\r\n!build/keep.py\r\nbad\\\r\n*_gen.py\r\n/top.py\r\n# caf\xe9\r\n")
    write("sub/.gitignore", "!mine_gen.py\nlocal.py\n")
    write(".git/info/exclude", "private.py\n")
    sources("build/keep.py", "x_gen.py", "top.py", "local.py", "private.py")
    sources("sub/mine_gen.py", "sub/y_gen.py", "sub/top.py", "sub/local.py")
    assert lint().files == ["local.py", "sub/mine_gen.py", "sub/top.py"]
    assert lint("sub").files == ["sub/mine_gen.py", "sub/top.py"]
    assert lint("build", "top.py").files == ["build/keep.py", "top.py"]


def test_a_gitignore_above_the_repository_does_not_count(sources, write, lint):
    write("../.gitignore", "*.py\n")
    sources("a.py")
    assert lint().files == ["a.py"]


def test_excludes_spare_named_paths_unless_forced(sources, write, lint):
    write("pyproject.toml", '[tool.torchdevlint]\nexclude = ["vendor", "*_pb2.py"]')
    sources("a.py", "b.py", "m_pb2.py", "vendor/deep/c.py", "vendor/n_pb2.py", ".venv/d.py")
    assert lint().files == ["a.py", "b.py"]
    assert lint("--exclude", "./b.py").files == ["a.py"]
    assert lint("vendor", "m_pb2.py").files == ["m_pb2.py", "vendor/deep/c.py"]
    assert lint("--force-exclude", "a.py", "vendor", "vendor/deep/c.py", "m_pb2.py", ".venv/d.py").files == ["a.py"]


def test_exclude_applies_to_a_folder_elsewhere(sources, lint, project):
    sources("../other/a.py", "../other/tests/b.py", "../other/x/y/c.py")
    assert lint("../other", "--exclude", "tests,x/y").files == [str(project.parent / "other" / "a.py")]


def test_each_file_is_checked_once(sources, lint, project):
    sources("real.py")
    (project / "alias.py").symlink_to("real.py")
    assert lint(".", "real.py", project / "real.py").files == ["real.py"]


def test_symlink_loops_end(sources, lint, project):
    sources("sub/a.py")
    (project / "sub" / "up").symlink_to("..")
    (project / "loop.py").symlink_to("loop.py")
    result = lint()
    assert result.places == ["loop.py:1:1: TDL001", "sub/a.py:4:23: TDL301"]
    assert "symbolic links" in result.out


def test_a_missing_path_is_reported_and_the_run_goes_on(sources, lint):
    sources("b.py")
    result = lint("absent.py", "b.py")
    assert result.codes == ["TDL001", "TDL301"]
    assert "No such file" in result.out


@on_linux
def test_a_named_pipe_is_not_opened(lint):
    os.mkfifo("pipe.py")
    assert "not a regular file" in lint().out


def test_a_folder_that_cannot_be_listed_is_reported(sources, lint, monkeypatch):
    sources("a.py", "locked/b.py")
    scandir = os.scandir

    def refuse(path):
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refuse)
    assert lint().places == ["a.py:4:23: TDL301", "locked:1:1: TDL001"]
