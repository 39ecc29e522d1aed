"""What `torchdevlint run` does for any program, with or without torch."""

import os
import subprocess
import sys
import textwrap

import pytest

from .conftest import COMMAND

# Each prints what it then sees, which must be what it would see on the real files.
FILE_WORK = {
    "overwrite": 'open("keep.txt", "w").write("new"); print(open("keep.txt").read())',
    "append": 'print("more", file=open("keep.txt", "a")); print(Path("keep.txt").read_text())',
    "update": 'file = open("keep.txt", "r+"); file.write("N"); file.close(); print(file.name, open("keep.txt").read())',
    "descriptor": 'os.write(os.open("keep.txt", os.O_WRONLY | os.O_TRUNC), b"x"); print(os.path.getsize("keep.txt"))',
    "through a link": 'Path("link.txt").write_text("new"); print(Path("keep.txt").read_text())',
    "through a linked folder": 'Path("shortcut/old.txt").write_text("new"); print(Path("runs/old.txt").read_text())',
    "hard link": 'os.link("keep.txt", "twin.txt"); open("twin.txt", "a").close(); print(open("twin.txt").read())',
    "new link": (
        'os.symlink("keep.txt", "new"); open("new", "w").write("x"); print(os.readlink("new"), open("keep.txt").read())'
    ),
    "remove": 'os.remove("keep.txt"); print(os.path.exists("keep.txt"), Path("keep.txt").is_file())',
    "remove a tree": (
        'shutil.rmtree("runs"); print(os.path.exists("runs")); os.makedirs("runs/deep"); print(os.listdir("runs"))'
    ),
    "replace": 'Path("tmp").write_text("new"); os.replace("tmp", "keep.txt"); print(open("keep.txt").read())',
    "from a temporary file": 'file, name = tempfile.mkstemp(); os.write(file, b"new"); shutil.move(name, "keep.txt")',
    "into a temporary folder": 'with tempfile.TemporaryDirectory() as folder: shutil.move("runs", folder)',
    "rename a folder": 'os.rename("runs", "backup"); print(open("backup/deep/best.txt").read())',
    "copy a tree": 'shutil.copytree("runs", "copy"); shutil.copy2("keep.txt", "copy")',
    "new folders": (
        'Path("a/b").mkdir(parents=True); Path("a/b/c.txt").touch(); '
        'os.chdir("a"); print(glob.glob("*/*")); os.chdir("..")'
    ),
    "truncate": 'os.truncate("keep.txt", 1); os.chmod("keep.txt", 0o400); print(os.stat("keep.txt").st_mode)',
    "a child": "subprocess.run([sys.executable, \"-c\", \"open('keep.txt', 'w').write('new')\"])",
    "a child with its own path": "subprocess.run([sys.executable, \"-c\", \"open('keep.txt', 'w')\"], env={})",
    "compressed": (
        'import bz2; bz2.open("keep.txt", "w").close(); print(os.path.getsize("keep.txt")); os.remove("keep.txt")'
    ),
    "a database": 'import sqlite3; sqlite3.connect("db").execute("create table t(a)"); os.remove("db")',
    "a temporary link": (
        'link = tempfile.mktemp(); os.symlink(os.path.abspath("keep.txt"), link); open(link, "w"); os.remove(link)'
    ),
    "the shell": 'open("new", "w").close(); os.system("mkdir -p a/b; cp -r runs a; rm -rf runs/*; mv new keep.txt")',
    "a folder for a link": (
        'os.remove("shortcut"); os.mkdir("shortcut"); print(os.listdir("shortcut")); shutil.rmtree("shortcut")'
    ),
    "a link for a folder": (
        'os.rename("runs", "b"); os.symlink("b/deep", "runs"); os.chdir("runs"); print(os.listdir()); os.chdir("../..")'
    ),
    "a tree with links": 'os.symlink("old.txt", "runs/last"); shutil.copytree("runs", "copy", symlinks=True)',
    "exclusive": 'open("keep.txt", "x")',
    "no such folder": 'open("missing/file.txt", "w")',
    "not empty": 'os.rmdir("runs")',
}
PROGRAM = """
import glob, os, shutil, subprocess, sys, tempfile
from pathlib import Path
try:
{}
except OSError as error:
    print(repr(error), error.filename)
print(sorted((str(path), path.is_file() and path.read_text()) for path in Path().rglob("*")))
print(sorted((folder, sorted(files)) for folder, _, files in os.walk(".")))
"""


def run(*arguments):
    return subprocess.run([*COMMAND, "run", *arguments], capture_output=True, text=True)


def snapshot(folder):
    return {path: (path.is_file() and path.read_bytes(), path.lstat().st_mode) for path in folder.rglob("*")}


@pytest.mark.parametrize("work", FILE_WORK.values(), ids=FILE_WORK)
def test_the_program_sees_its_changes_and_the_real_files_stay(project, write, work):
    for name in ("keep.txt", "runs/old.txt", "runs/deep/best.txt"):
        write(name, f"real {name}")
    os.symlink("keep.txt", project / "link.txt")
    os.symlink("runs", project / "shortcut")
    script = write("../main.py", PROGRAM.format(textwrap.indent(work, "    ")))
    before = snapshot(project)
    diverted = run(str(script))
    assert snapshot(project) == before
    assert (diverted.returncode, diverted.stdout) == (0, subprocess.check_output([sys.executable, script], text=True))


def test_it_says_what_was_diverted_and_can_write_in_place(project, write):
    write("old.txt", "")
    write("main.py", 'import os\nopen("new.txt", "w").close()\nos.remove("old.txt")\n')
    notes = run("main.py").stderr
    assert "(--write-in-place allows it):\n  new.txt\n" in notes
    assert "removed or renamed them:\n  old.txt\n" in notes
    assert run("--write-in-place", "main.py").returncode == 0
    assert sorted(path.name for path in project.glob("*.txt")) == ["new.txt"]


@pytest.mark.parametrize("program", [["main.py"], [sys.executable, "main.py"], ["-m", "main"], ["--", "main.py"]])
def test_the_program_gets_its_own_arguments_and_no_tracker(write, program):
    write("main.py", 'import os, sys\nprint(__name__, sys.argv[1:], os.environ["WANDB_MODE"])\n')
    done = run("--steps", "2", *program, "--fix", "-m", "--", "x")
    assert (done.returncode, done.stdout) == (0, "__main__ ['--fix', '-m', '--', 'x'] disabled\n")
    assert "never used a GPU" in done.stderr


def test_a_cache_inside_the_project_is_protected_and_other_commands_are_named(project, write, monkeypatch):
    monkeypatch.setenv("HF_HOME", str(project))
    kept = write("datasets/rows.txt", "real")
    write("main.py", 'import os\nos.remove("datasets/rows.txt")\nos.system("touch stamp")\n')
    assert "ran on the real files:\n  touch stamp\n" in run("main.py").stderr
    assert kept.exists()


def test_a_programs_own_complaint_about_cuda_is_its_own(write):
    write("main.py", 'raise ValueError("the input must be on CUDA")\n')
    assert "the program ended with status 1" in run("main.py").stderr


def test_the_users_own_sitecustomize_still_runs(write, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(write("site/sitecustomize.py", "import sys\nsys.greeting = 'hello'\n").parent))
    write("main.py", "import sys\nprint(sys.greeting)\n")
    assert run("main.py").stdout == "hello\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name a script"),
        (["absent.py"], "absent.py: no such file or command"),
        (["--gpus=2", "--machine=mps", "main.py"], "--gpus cannot be combined with --machine mps"),
        (["sh", "train.sh"], "sh is not Python"),
        (["--fix", "--fail-fast", "main.py"], "--fix cannot be combined with --fail-fast"),
        (["main.py"], "the program ended with status 1"),
        (["broken.ipynb"], "broken.ipynb: the notebook is not valid JSON"),
        (["old/main.py"], "the pretend GPU does not fit torch 1.0: it needs 2.4 or later"),
    ],
)
def test_a_failure_has_status_two_and_names_its_cause(write, arguments, message):
    write("main.py", "raise ValueError\n")
    write("broken.ipynb", "{")
    write("old/main.py", "import torch\n")
    write("old/torch/__init__.py", '__version__ = "1.0"\n')
    done = run(*arguments)
    assert done.returncode == 2
    assert message in done.stderr


def test_a_folder_named_run_is_still_linted(write):
    write("run/load.py", 'import torch\ntorch.load("model.pt")\n')
    write("main.py", 'print("it ran")\n')
    linted = run("main.py")
    assert ("TDL301" in linted.stdout, "it ran" in linted.stdout, "--run" in linted.stderr) == (True, False, True)
    assert subprocess.check_output([*COMMAND, "--run", "main.py"], text=True) == "it ran\n"


def test_the_pytest_plugin_imports_nothing_without_its_flag(write):
    write(
        "test_it.py", "import sys\ndef test(): assert not {'torch', 'torchdevlint.frontends.cli'} & set(sys.modules)\n"
    )
    done = subprocess.run([sys.executable, "-m", "pytest"], capture_output=True, text=True)
    assert done.returncode == 0
    assert "torchdevlint" in done.stdout
