import subprocess
import sys
from argparse import Namespace

import pytest

from torchdevlint.frontends.flake8_plugin import Plugin

from .conftest import REPOSITORY, places
from .samples import CLEAN, DEPRECATED, DISCARDED, HEAD, LOAD, MAKER, USER, notebook


def flake8(*arguments, stdin=None):
    run = subprocess.run([sys.executable, "-m", "flake8", *arguments], input=stdin, capture_output=True, text=True)
    assert run.stderr == ""
    return run.stdout


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_prints_what_the_command_line_prints(lint, monkeypatch, jobs):
    monkeypatch.chdir(REPOSITORY / "examples")
    ours = lint("--no-cache", "classifier")
    assert ours.status == 1
    assert flake8("--select=TDL", "--jobs", jobs, "classifier") == ours.out


def test_standard_input_is_checked_in_place_of_the_file_and_finds_its_imports(write):
    write("package/maker.py", MAKER)
    write("package/user.py", CLEAN)
    assert places(flake8("--stdin-display-name=package/user.py", "-", stdin=USER)) == ["package/user.py:4:1: TDL101"]
    assert places(flake8("-", stdin=LOAD)) == ["stdin:4:23: TDL301"]


def test_a_cell_that_vs_code_sends_under_the_notebooks_name(write):
    write("sub/maker.py", MAKER)
    write("sub/n.ipynb", notebook(CLEAN))

    def sent(text):
        return flake8("--select=TDL", "--stdin-display-name=sub/n.ipynb", "-", stdin=text)

    assert places(sent(LOAD)) == ["sub/n.ipynb:4:23: TDL301"]
    assert places(sent(USER + "print(x)")) == ["sub/n.ipynb:4:1: TDL101"]
    assert places(sent('{"a": 1}\n' + LOAD)) == ["sub/n.ipynb:5:23: TDL301"]
    assert sent(DISCARDED) == ""  # the last expression is displayed
    assert "n.ipynb:1:1: TDL301 cell 2, line 4: " in sent(notebook("pass", LOAD))


CALL = 'torch.load("a.pt")'
SILENCED = [
    f"{CALL}  # noqa",
    f"{CALL}  # NOQA:TDL301",
    f"{CALL}  # noqa: E501, TDL3 because",
    f"{CALL}  # type: ignore # noqa: E1 TDL301",
    f"{CALL}  # noqa: TDL",
    f"x = {CALL} or \\\n    None  # noqa: TDL301",
    f"x = {CALL}, '''\n'''  # noqa: TDL301",
    f"{CALL}\n# flake8: noqa: E501",
]
REPORTED = [
    f"{CALL}  # noqa: TDL101",
    f"{CALL}  # noqa: tdl301",
    f"{CALL}  #noqa",
    f"{CALL}\n# noqa",
    f"x = [{CALL},\n]  # noqa",
    f"{CALL}  # flake8: noqa",
]


def test_noqa_means_the_same_to_both(write, lint):
    for kind, lines in {"silenced": SILENCED, "reported": REPORTED}.items():
        for number, line in enumerate(lines):
            write(f"{kind}{number}.py", f"{HEAD}{line}\n")
    ours = lint()
    assert ours.files == [f"reported{number}.py" for number in range(len(REPORTED))]
    assert places(flake8("--select=TDL")) == ours.places
    assert len(places(flake8("--select=TDL", "--disable-noqa"))) == len(SILENCED + REPORTED)


@pytest.mark.parametrize(
    ("option", "on"),
    [("--ignore=E501", False), ("--select=TDL", False), ("--extend-select=T", False), ("--extend-select=TDL905", True)],
)
def test_opt_in_rules_need_naming(write, option, on):
    write("a.py", DEPRECATED)
    assert ("TDL905" in flake8(option)) is on


def test_reads_our_settings(write):
    table = 'extend-select = ["TDL905"]\nexclude = ["vendor"]\nper-file-ignores = { "b.py" = ["TDL101"] }'
    write("pyproject.toml", f"[tool.torchdevlint]\n{table}")
    for name, text in {"a.py": DEPRECATED, "b.py": DISCARDED, "vendor/c.py": LOAD}.items():
        write(name, text)
    assert places(flake8()) == ["a.py:3:1: TDL905"]


def test_bad_settings_become_a_finding_and_spare_other_plugins(write):
    write("pyproject.toml", "[tool.torchdevlint]\nselct = []")
    write("a.py", "import torch\n")
    out = flake8()
    assert "F401" in out
    assert "TDL001 not checked: " in out
    assert "did you mean `select`?" in out


def test_an_internal_error_becomes_a_finding(on_detect):
    on_detect(lambda _: 1 / 0)
    ((line, column, text, _),) = Plugin(
        None, [LOAD], "a.py", Namespace(select=None, extend_select=None, disable_noqa=False)
    ).run()
    assert (line, column) == (1, 0)
    assert text.startswith("TDL001 internal error, please report it: ZeroDivisionError")


def test_code_without_pytorch_loads_no_parser_and_no_rule(write):
    write("a.py", "print(1)\n")
    script = "import sys; from flake8.main.cli import main; main(['a.py']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert "torchdevlint.linker.scanning" in loaded
    assert not {"libcst", "torchdevlint.checking.detection", "torchdevlint.rules"} & set(loaded)
