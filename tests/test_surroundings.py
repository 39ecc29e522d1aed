"""Code that is not checked still counts as a user of what a fix changes."""

import os
from pathlib import Path

import pytest

from torchdevlint.checking.check import check
from torchdevlint.frontends.cli import main
from torchdevlint.linker import project, surroundings
from torchdevlint.linker.surroundings import code_around
from torchdevlint.settings import load_settings

from .case_files import CASES_FOLDER

CASE = CASES_FOLDER / "fixes" / "working" / "TDL501_reader_outside_the_project"
READER = "#!/usr/bin/env python\nfrom lib import Meter\n\nm = Meter()\nm.run()\nsum(m.losses).backward()\n"


@pytest.mark.parametrize("reader", [None, "excluded/job.py", "ignored/job.py", "bin/job"])
def test_an_unchecked_reader_makes_the_fix_unsafe(tmp_path, reader):
    library = (CASE / "lib.py").read_text()
    files = {
        "pyproject.toml": "[tool.torchdevlint]\nexclude = ['excluded']\n",
        ".gitignore": "ignored\n",
        ".git/HEAD": "",
        "lib.py": library,
        "main.py": "from lib import Meter\n\nMeter().run()\n",
    }
    for name, text in (files | ({reader: READER} if reader else {})).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)
    (finding,) = check(library, tmp_path / "lib.py", load_settings(tmp_path / "pyproject.toml", tmp_path))
    assert (finding.fix is not None and finding.fix.safe) == (reader is None)


@pytest.mark.parametrize("options", [[], ["--fix"]])
@pytest.mark.parametrize(
    ("crowd", "named"),
    [
        ("app/data/{}/a.txt", "app/data"),
        ("app/data/{}", "app/data"),
        ("app/1/2/3/4/5/6/{}.txt", "app/1/2/3/4"),
        ("{}/a.txt", ""),
        ("app/data/{}.jpg", None),
    ],
)
def test_a_search_that_is_cut_short_says_so(tmp_path, monkeypatch, capsys, options, crowd, named):
    monkeypatch.setattr(surroundings, "_MOST_ENTRIES", 3)
    monkeypatch.setattr(surroundings, "_MOST_FOLDERS", 5)
    files = {
        ".git/HEAD": "",
        "app/pyproject.toml": "[tool.torchdevlint]\n",
        "app/lib.py": (CASE / "lib.py").read_text(),
        "app/main.py": "from lib import Meter\n\nMeter().run()\n",
    }
    for name, text in (files | {crowd.format(number): "" for number in range(4)}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path / "app")
    main(["--jobs=1", *options])
    notes = [line for line in capsys.readouterr().err.splitlines() if "search for importers" in line]
    assert [f" in {tmp_path / (named or '')}{os.sep};" in line for line in notes] == ([] if named is None else [True])


def test_the_system_is_not_searched_for_a_file_at_its_root():
    root = Path(os.path.abspath(os.sep))
    assert {Path(path).parent for path in code_around(root)} <= {root}


@pytest.mark.parametrize("is_too_large", [False, True])
def test_a_search_that_is_cut_leaves_no_fix_safe_and_says_so(tmp_path, monkeypatch, capsys, is_too_large):
    monkeypatch.setattr(project, "_MOST_SEARCHED_FILES", 1)
    monkeypatch.setattr(project, "_KEPT_CHARACTERS", 10 if is_too_large else 1_000_000)
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / "jobs").mkdir()
    (tmp_path / "lib.py").write_text((CASE / "lib.py").read_text())
    (tmp_path / "jobs" / "main.py").write_text("from lib import Meter\n\nMeter().run()\n")
    monkeypatch.chdir(tmp_path)
    assert main(["--jobs=1", "--no-cache", "--fix", "lib.py"]) == int(is_too_large)
    assert ("only in each file's own folder" in capsys.readouterr().err) is is_too_large
    assert ("detach" in (tmp_path / "lib.py").read_text()) is not is_too_large


@pytest.mark.parametrize("is_common", [False, True])
def test_a_trace_that_ends_at_a_common_name_says_so(tmp_path, monkeypatch, capsys, is_common):
    monkeypatch.setattr(project, "_MOST_FILES_OF_NAME", 0 if is_common else 100)
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / "store.py").write_text(
        "import torch\n\n\nclass Store:\n    def read(self, path):\n        return torch.load(path)\n"
    )
    monkeypatch.chdir(tmp_path)
    main(["--jobs=1", "--no-cache", "store.py"])
    assert ("were not traced through them" in capsys.readouterr().err) is is_common
