import os
import shutil
import subprocess
from pathlib import Path

import pytest

import torchdevlint

from .conftest import COMMAND, places
from .samples import CLEAN, LOAD, LOAD_FIXED, MAKER, MODULE_MAKER, USER, notebook

CACHE = Path(".torchdevlint_cache")


@pytest.fixture
def analysed(on_detect):
    names = []
    on_detect(lambda path: names.append(path.name))
    return names


@pytest.mark.parametrize("output_format", ["full", "sarif"])
def test_a_second_run_analyses_nothing_and_says_the_same(write, lint, analysed, output_format):
    for name, text in {"a.py": LOAD, "maker.py": MAKER, "user.py": USER, "n.ipynb": notebook(LOAD)}.items():
        write(name, text)
    cold = lint("--output-format", output_format)
    assert lint("--output-format", output_format) == cold
    assert analysed == ["a.py", "maker.py", "n.ipynb", "user.py"]
    assert (CACHE / ".gitignore").read_text() == "*\n"


def test_an_edit_counts_even_with_the_same_size_and_time(write, lint):
    file = write("a.py", LOAD)
    before = file.stat()
    assert lint().codes == ["TDL301"]
    write("a.py", CLEAN.ljust(len(LOAD), "#"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert lint().codes == []


def test_an_import_that_appears_changes_or_vanishes_counts(write, lint):
    write("user.py", USER)
    assert lint("user.py").codes == []
    maker = write("maker.py", MAKER)
    assert lint("user.py").codes == ["TDL101"]
    write("maker.py", MODULE_MAKER)
    assert lint("user.py").codes == []
    write("maker.py", MAKER)
    assert lint("user.py").codes == ["TDL101"]
    maker.unlink()
    assert lint("user.py").codes == []


def test_settings_count(write, lint):
    write("a.py", LOAD)
    assert lint("--ignore", "TDL301").codes == []
    assert lint().codes == ["TDL301"]
    write("pyproject.toml", '[tool.torchdevlint.per-file-ignores]\n"a.py" = ["TDL301"]')
    assert lint().codes == []


def test_our_own_code_counts(write, lint, analysed, tmp_path, monkeypatch):
    copy = shutil.copytree(Path(torchdevlint.__file__).parent, tmp_path / "package")
    monkeypatch.setattr(torchdevlint, "__file__", str(copy / "__init__.py"))
    write("a.py", LOAD)
    lint()
    lint()
    assert analysed == ["a.py"]
    (copy / "rules" / "new_rule.py").write_text("")
    lint()
    assert analysed == ["a.py", "a.py"]


def test_a_cached_finding_is_still_fixed(write, lint):
    file = write("a.py", LOAD)
    lint()
    lint("--fix")
    assert file.read_text() == LOAD_FIXED


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"TDL301", b"TDL101"), lambda _: b"\xff\n[]"],
)
def test_a_damaged_entry_changes_nothing(write, lint, damage):
    write("a.py", LOAD)
    cold = lint()
    for entry in CACHE.glob("[!.]*"):
        entry.write_bytes(damage(entry.read_bytes()))
    assert lint() == cold


def test_a_cache_that_cannot_be_written_changes_nothing(write, lint):
    write("a.py", LOAD)
    write(CACHE, "a file is in the way")
    assert lint() == lint("--no-cache")


def test_concurrent_runs_with_different_settings_keep_their_own_results(write):
    for number in range(10):
        write(f"{number}.py", LOAD)
    selections = ["TDL301", "TDL101"] * 2
    runs = [subprocess.Popen([*COMMAND, "--select", code], stdout=subprocess.PIPE, text=True) for code in selections]
    assert [len(places(run.communicate()[0])) for run in runs] == [10, 0, 10, 0]


def test_where_the_cache_lives(write, lint, project, tmp_path, monkeypatch):
    monkeypatch.chdir(write("sub/a.py", LOAD).parent)
    lint("--no-cache")
    assert not list(project.rglob(CACHE.name))
    lint()
    assert list(project.rglob(CACHE.name)) == [project / CACHE]
    monkeypatch.setenv("TORCHDEVLINT_CACHE_DIR", str(tmp_path / "chosen"))
    lint()
    assert (tmp_path / "chosen" / ".gitignore").exists()
