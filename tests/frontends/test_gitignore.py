"""The files that are found are those that git itself would offer to add, and those that it tracks."""

import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from torchdevlint.settings import Settings
from torchdevlint.settings.discovery import discover

from .samples import LOAD

FOLDERS = ["", "src/", "src/data/", "src/data/raw/", "src/src/", "data/", "data/raw/", "old.py/", "my dir/"]
NAMES = ["a.py", "b1.py", "n.ipynb", "#c.py", "!d.py"]
PATTERNS = [
    *("*", "*/", "/*", "/*/", "**", "**/", "/**", "*.*", "*/*", "*/*/", "/", "***", "src/***/a.py"),
    *("*.py", "*.py/", "/*.py", "**/*.py", "*/*.py", "*.ipynb", "a.py", "/a.py", "a.py/", "./a.py", "a.py  ", " a.py"),
    *("src", "src/", "/src", "src/*", "src/*/", "src/**", "src/**/", "src/**/*.py", "src/*.py", "src/data", "src//"),
    *("data", "data/", "/data/", "data/*", "data/**", "**/data", "**/data/**", "**/data/raw/", "raw/", "da**", "d*a/"),
    *("?.py", "[ab].py", "[!a]*.py", "b[0-9].py", "*[[:digit:]].py", "[a.py", "a.py\\", "\\#c.py", "#c.py", "\\!d.py"),
    *("my dir", "my\\ dir/", "src/**/raw", "**/src/**/a.py"),
]


def git(*arguments):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    options = ["-c", f"core.excludesFile={os.devnull}", "-c", "user.name=a", "-c", "user.email=a@example.com"]
    return subprocess.run(["git", *options, *arguments], env=environment, check=True, capture_output=True).stdout


def found_by_git(folder="."):
    names = git("ls-files", "-z", "--others", "--exclude-standard", folder).decode().split("\0")
    return sorted(name for name in names if name.endswith((".py", ".ipynb")))


def found(folder="."):
    targets = discover([folder], lambda _: Settings(), pytest.fail)
    return sorted(target.path.relative_to(Path.cwd()).as_posix() for target in targets)


def found_outside_a_repository():
    os.rename(".git", "../put-aside")
    names = found()
    os.rename("../put-aside", ".git")
    return names


@pytest.fixture(autouse=True)
def tree(write):
    git("init")
    for folder in FOLDERS:
        for name in NAMES:
            write(folder + name, "")


@pytest.mark.parametrize(
    "files",
    [
        {"": "*\n!*/\n!*.py"},
        {"": "*\n!*.py"},
        {"": "*.*\n!*.py"},
        {"": "**\n!**/\n!src/**/*.py"},
        {"": "/*\n!/src\n/src/*\n!/src/data"},
        {"": "*\n!src/\n!src/**"},
        {"": "*\n!*/\n!*.py\ndata/"},
        {"": "data/**\n!data/**/\n!data/**/*.ipynb"},
        {"": "data/*\n!data/a.py\n!data/raw/a.py"},
        {"": "*.py\n!src/"},
        {"": "data/", "src/": "!data/"},
        {"": "*.ipynb", "src/": "*\n!*/\n!*.ipynb", "src/data/": "!a.py\n/raw"},
        {"": "*\n!*/\n!*.py", "src/": "a.py\n!n.ipynb", "data/": "*"},
    ],
    ids=str,
)
def test_allow_lists_from_the_top_and_from_a_subfolder(write, files):
    for folder, text in files.items():
        write(folder + ".gitignore", text)
    assert found() == found_by_git() != []
    for folder in filter(found_by_git, ("src", "src/data", "data")):
        assert found(folder) == found_by_git(folder)
    assert found_outside_a_repository() == found()


@pytest.mark.parametrize("before", ["", "*\n!*/\n!", "*\n!*.py\n!"])
def test_each_form_of_pattern(write, before):
    for pattern in PATTERNS:
        write(".gitignore", f"{before}{pattern}\n")
        assert found() == found_outside_a_repository() == found_by_git(), pattern


def test_mixed_patterns_in_nested_files(write):
    choose = random.Random(0)
    for _ in range(40):
        files = {
            name: "\n".join(choose.choice(["", "!"]) + line for line in choose.sample(PATTERNS, choose.randrange(6)))
            for name in (".git/info/exclude", ".gitignore", "src/.gitignore", "src/data/.gitignore")
        }
        for name, text in files.items():
            write(name, text)
        assert found() == found_by_git(), files


@pytest.mark.parametrize("pattern", ["data", "data/", "data/*", "data/**", "*"])
def test_a_named_folder_is_checked_though_it_is_ignored(write, pattern):
    write(".gitignore", pattern)
    assert found("data/raw") == sorted(f"data/raw/{name}" for name in NAMES)
    assert len(found("data")) == 2 * len(NAMES)


def test_a_worktree_shares_the_excludes_of_its_repository(write, project, monkeypatch):
    write(".git/info/exclude", "a.py")
    git("commit", "--allow-empty", "--no-gpg-sign", "--message=empty")
    git("worktree", "add", "../other")
    shutil.copytree("data/raw", "../other/raw")
    monkeypatch.chdir(project.parent / "other")
    assert found() == found_by_git() == sorted(f"raw/{name}" for name in NAMES if name != "a.py")


def test_a_tracked_file_is_found_though_a_pattern_matches_it(write):
    write(".gitignore", "data/\n*.ipynb")
    git("add", "--force", "data/raw/a.py", "n.ipynb")
    assert found() == sorted(["data/raw/a.py", "n.ipynb", *found_by_git()])


def test_a_repository_inside_another_answers_for_itself(write, monkeypatch, project):
    git("init", "data")
    write(".gitignore", "a.py")
    write("data/.gitignore", "*")
    git("-C", "data", "add", "--force", "raw/a.py")
    monkeypatch.setenv("GIT_DIR", str(project / ".git"))  # as in a hook
    assert [name for name in found() if name.startswith("data/")] == ["data/raw/a.py"]


def test_without_git_the_patterns_still_count_and_the_run_says_so(write, lint, monkeypatch):
    write(".gitignore", "data/")
    write("data/a.py", LOAD)
    monkeypatch.setenv("PATH", "")
    result = lint()
    assert (result.status, result.out) == (0, "")
    assert "is skipped even if tracked, since git failed: [Errno 2]" in result.err
