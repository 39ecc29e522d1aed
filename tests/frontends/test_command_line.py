import contextlib
import json
import os
import subprocess
import sys

import pytest

from torchdevlint import __version__
from torchdevlint.rules import RULES

from .conftest import COMMAND, on_linux, places
from .samples import CLEAN, DEPRECATED, DISCARDED, ESCAPING_LOAD, LOAD, LOAD_FIXED


def test_findings_are_sorted_on_standard_output_and_the_summary_is_on_standard_error(write, lint):
    write("b.py", LOAD)
    write("a/z.py", DISCARDED)
    write("c.py", CLEAN)
    result = lint("c.py", "b.py", "a")
    assert result.status == 1
    assert result.places == ["a/z.py:4:1: TDL101", "b.py:4:23: TDL301"]
    assert len(result.out.splitlines()) == 2
    assert result.err.startswith("2 findings in 3 files checked. 1 error, 1 warning. --fix repairs")


def test_options_may_stand_between_paths_until_a_double_dash(write, lint):
    for name in ("a.py", "b.py", "--fix.py"):
        write(name, LOAD)
    assert lint("a.py", "--no-cache", "b.py", "--", "--fix.py").files == ["--fix.py", "a.py", "b.py"]


def test_a_clean_project_exits_0(write, lint):
    write("a.py", CLEAN)
    assert lint() == (0, b"", "No findings in 1 file checked.\n")


def test_an_empty_folder_says_so(lint):
    assert lint() == (0, b"", "No Python files or notebooks to check.\n")


def test_runs_as_a_module(write):
    write("a.py", LOAD)
    run = subprocess.run(COMMAND, capture_output=True, text=True)
    assert (run.returncode, places(run.stdout)) == (1, ["a.py:4:23: TDL301"])


def test_version(lint):
    assert lint("--version").out == f"torchdevlint {__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--no-such-option"], "unrecognized arguments"),
        (["--jobs", "0"], "from 1 up"),
        (["--select", ""], "names no rule"),
        (["--select", "TDL9050"], "--select: unknown rule `TDL9050`; did you mean `TDL905`?"),
        (["--ignore", "discarded-moves"], "did you mean `discarded-move`?"),
        (["--explain", "E501"], "unknown rule `E501`"),
        (["-", "a.py"], "cannot be combined with other paths"),
        (["--stdin-filename", "a.py", "b.py"], "give `-` as the only path"),
        (["--fix", "--write-baseline", "b.json"], "fix first"),
        (["--statistics", "--output-format", "sarif"], "no sarif format"),
        (["--config", "absent.toml"], "absent.toml: cannot be read"),
    ],
)
def test_bad_usage_exits_2_with_the_cause(lint, arguments, cause):
    result = lint(*arguments)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


@pytest.mark.parametrize(
    ("arguments", "codes"),
    [
        ("", ["TDL301", "TDL101"]),
        ("--select TDL3", ["TDL301"]),
        ("--select tdl101,load-without-map-location", ["TDL301", "TDL101"]),
        ("--select TDL101 --select TDL301", ["TDL301", "TDL101"]),
        ("--ignore TDL1", ["TDL301"]),
        ("--select TDL101 --ignore TDL1", ["TDL101"]),
        ("--select TDL1 --ignore TDL101", []),
        ("--select TDL101 --ignore TDL101", []),
        ("--select TDL", ["TDL301", "TDL101"]),
        ("--select ALL --ignore TDL901", ["TDL301", "TDL101", "TDL905"]),
        ("--extend-select TDL905", ["TDL301", "TDL101", "TDL905"]),
    ],
)
def test_selection(write, lint, arguments, codes):
    for name, text in {"a.py": LOAD, "b.py": DISCARDED, "c.py": DEPRECATED}.items():
        write(name, text)
    assert lint(*arguments.split()).codes == codes


def test_an_unreadable_file_is_reported_under_any_selection_until_it_is_ignored(write, lint):
    write("a.py", "import torch\ndef f(:\n")
    write("b.py", b"\0")
    assert lint("--select", "TDL301").codes == ["TDL001", "TDL001"]
    assert lint("--ignore", "TDL001").status == 0


def test_explain_describes_one_rule_or_lists_many(lint):
    described = lint("--explain", "discarded-move").out
    assert described.startswith("TDL101 discarded-move (error)")
    assert RULES["TDL101"].explanation.strip() in described
    assert [line.split()[0] for line in lint("--explain", "ALL").out.splitlines()] == sorted(RULES)


def test_statistics(write, lint):
    for name, text in {"a.py": b"\0", "b.py": LOAD, "c.py": ESCAPING_LOAD}.items():
        write(name, text)
    result = lint("--statistics")
    assert result.status == 1
    assert result.out == "2  TDL301  load-without-map-location (--fix repairs 1)\n1  TDL001  unreadable-source\n"
    first, _ = json.loads(lint("--statistics", "--output-format=json").out)
    assert first == {"code": "TDL301", "name": "load-without-map-location", "count": 2, "fixable": 1}


def test_standard_input_replaces_the_file_on_disk(write, lint):
    write("a.py", CLEAN)
    assert lint("-", "--stdin-filename", "a.py", stdin=LOAD.encode()).places == ["a.py:4:23: TDL301"]
    assert lint("-", stdin=LOAD.encode()).places == ["stdin:4:23: TDL301"]


@pytest.mark.parametrize(
    ("source", "arguments", "expected", "status"),
    [
        (LOAD, [], LOAD_FIXED, 0),
        (CLEAN, [], CLEAN, 0),
        ("import torch\nf(\n", [], "import torch\nf(\n", 1),
        (LOAD, ["--exclude", "a.py", "--force-exclude"], LOAD, 0),
    ],
)
def test_fixing_standard_input_always_prints_the_source(write, lint, source, arguments, expected, status):
    on_disk = write("a.py", source)
    result = lint("--fix", "--stdin-filename", "a.py", *arguments, stdin=source.encode())
    assert (result.status, result.out) == (status, expected)
    assert on_disk.read_text() == source


def test_a_closed_pipe_is_quiet(write):
    write("a.py", LOAD)
    reading, writing = os.pipe()
    os.close(reading)
    run = subprocess.run(COMMAND, stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert (run.returncode, run.stderr) == (1, "1 finding in 1 file checked. 0 errors, 1 warning. --fix repairs 1.\n")


@on_linux
def test_output_that_cannot_be_stored_exits_2(write):
    write("a.py", LOAD)
    with open("/dev/full", "w") as full:
        run = subprocess.run(COMMAND, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr) == (2, "error: No space left on device\n")


def test_output_survives_a_narrow_encoding(write):
    write("模型.py", LOAD)
    run = subprocess.run(COMMAND, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert run.stdout.startswith(rb"\u6a21\u578b.py:4:23: TDL301")


def on_terminal(command, **environment):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    process = subprocess.Popen(command, stdout=theirs, stderr=theirs, env=os.environ | {"TERM": "xterm"} | environment)
    os.close(theirs)
    output = b""
    with contextlib.suppress(OSError):  # Linux ends a terminal with an error
        while chunk := os.read(ours, 4096):
            output += chunk
    os.close(ours)
    process.wait()
    return output.decode()


def test_colour_is_for_terminals_and_respects_no_color(write):
    write("a.py", LOAD)
    assert "\x1b[1;31mTDL301" in on_terminal(COMMAND).replace("1;33", "1;31")
    assert "\x1b" not in on_terminal(COMMAND, NO_COLOR="1")


def test_a_long_run_shows_progress_on_a_terminal_only(write):
    for number in range(3):
        write(f"{number}.py", LOAD)
    script = (
        "from torchdevlint.frontends.cli import main, terminal;"
        "terminal._SECONDS_BEFORE_PROGRESS = 0; main(['--no-cache'])"
    )
    shown = on_terminal([sys.executable, "-c", script])
    assert "Checking" in shown
    assert "3 findings in 3 files" in shown
    assert "Checking" not in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr


def modules_after_a_run():
    script = (
        "import sys; from torchdevlint.frontends.cli import main;"
        "main(['--jobs=1']); print(*sys.modules, file=sys.stderr)"
    )
    return set(subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr.split())


def test_slow_imports_are_left_out_until_a_file_needs_them(write):
    slow = {"libcst", "rich", "pathspec", "pygls", "torch", "torchdevlint.rules"}
    write("plain.py", "print(1)\n")
    assert not slow & modules_after_a_run()
    write("a.py", LOAD)
    assert {"libcst", "torch", "rich"} & modules_after_a_run() == {"libcst"}
    assert not slow & modules_after_a_run(), "the second run is served from the cache"


@pytest.mark.parametrize(
    ("source", "options", "status"),
    [
        (LOAD, ["--fail-on", "error"], 0),
        (LOAD, ["--fail-on", "warning"], 1),
        (DISCARDED, ["--fail-on", "error"], 1),
        (DISCARDED, ["--exit-zero"], 0),
    ],
)
def test_the_exit_status_can_be_lowered_and_the_findings_stay(write, lint, source, options, status):
    write("a.py", source)
    result = lint(*options)
    assert (result.status, len(result.codes)) == (status, 1)


def test_exit_zero_does_not_hide_bad_settings(write, lint):
    write("pyproject.toml", "[tool.torchdevlint]\nselect = 1\n")
    assert lint("--exit-zero").status == 2


def test_explain_shows_the_example_and_its_fix(lint):
    example, fix = lint("--explain", "TDL101").out.split("Example:")[1].split("Safe fix:")
    assert "batch.to(device)  # TDL101" in example
    assert "+batch = batch.to(device)" in fix
