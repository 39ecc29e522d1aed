"""The package as users get it: outside the checkout, and without torch."""

import os
import shutil
import subprocess
import sys

import pytest

from .conftest import REPOSITORY, places
from .samples import LOAD, LOAD_FIXED, MAKER, MODULE_MAKER, USER, notebook

pytestmark = pytest.mark.installs

GIT = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]


def run(*command, status=0, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the working tree, committed or not."""
    copy = tmp_path_factory.mktemp("repository")
    shutil.copytree(REPOSITORY / "src", copy / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore", ".pre-commit-hooks.yaml"):
        shutil.copy(REPOSITORY / name, copy)
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Release"]):
        run(*GIT, *arguments, cwd=copy)
    return copy


def test_a_wheel_and_a_git_url_give_the_findings_of_the_checkout(repository, tmp_path, project, lint):
    shutil.copytree(REPOSITORY / "examples" / "classifier", project / "classifier")
    expected = lint("--no-cache", "classifier").out
    assert expected

    run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", repository)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    tools = tmp_path / "venv" / "bin"
    for origin in (wheel, f"git+{repository.as_uri()}"):
        run(tools / "pip", "install", origin)
        run(tools / "python", "-c", "import torch", status=1)
        assert run(tools / "torchdevlint", "--no-cache", "--output-format=concise", "classifier", status=1) == expected
        assert run(tools / "flake8", "--select=TDL", "classifier", status=1) == expected
        assert "Safe fix:" in run(tools / "torchdevlint", "--explain", "TDL101")
        assert "+def best_device" in run(tools / "torchdevlint", "--port", "--diff", "classifier", status=1)
        run(tools / "pip", "uninstall", "--yes", "torchdevlint")


def test_the_pre_commit_hooks(repository, tmp_path, write):
    revision = run(*GIT, "rev-parse", "HEAD", cwd=repository).strip()
    hooks = "[{id: torchdevlint}, {id: torchdevlint-fix}, {id: torchdevlint-project}]"
    write(".pre-commit-config.yaml", f"repos: [{{repo: '{repository}', rev: '{revision}', hooks: {hooks}}}]\n")
    write("pyproject.toml", '[tool.torchdevlint]\nexclude = ["vendor"]\n')
    source, book, vendored = write("a.py", LOAD), write("n.ipynb", notebook(LOAD)), write("vendor/b.py", LOAD)
    write("script", "#!/usr/bin/env python\n" + LOAD).chmod(0o755)
    run(*GIT, "init")
    run(*GIT, "add", ".")

    def pre_commit(hook, status, files=("--all-files",)):
        environment = os.environ | {"PRE_COMMIT_HOME": str(tmp_path / "pre-commit")}
        return run(sys.executable, "-m", "pre_commit", "run", hook, *files, status=status, env=environment)

    reported = places(pre_commit("torchdevlint", status=1))
    assert reported == ["a.py:4:23: TDL301", "n.ipynb:cell 1:4:23: TDL301", "script:5:23: TDL301"]
    assert source.read_text() == LOAD

    assert "files were modified by this hook" in pre_commit("torchdevlint-fix", status=1)
    assert (source.read_text(), book.read_text(), vendored.read_text()) == (LOAD_FIXED, notebook(LOAD_FIXED), LOAD)
    assert "Passed" in pre_commit("torchdevlint", status=0)

    write("maker.py", MODULE_MAKER)
    write("user.py", USER)
    run(*GIT, "add", ".")
    run(*GIT, "commit", "-m", "Works")
    assert "Passed" in pre_commit("torchdevlint-project", status=0, files=())
    run(*GIT, "add", write("maker.py", MAKER))
    assert "Passed" in pre_commit("torchdevlint", status=0, files=())
    assert places(pre_commit("torchdevlint-project", status=1, files=())) == ["user.py:4:1: TDL101"]
