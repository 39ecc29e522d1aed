import multiprocessing
import os
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from torchdevlint.runner import workers

from .conftest import on_linux
from .samples import LOAD, MAKER, USER

NAMES = [f"{number:02}.py" for number in range(12)]


@pytest.fixture(autouse=True)
def enough_for_several_workers(write):
    for name in NAMES:
        write(name, LOAD + "# padding\n" * 1000)


@pytest.mark.parametrize("forking", [pytest.param(True, marks=on_linux), False])
def test_workers_give_the_output_of_one_process(write, lint, monkeypatch, forking):
    write("maker.py", MAKER)
    write("user.py", USER)
    monkeypatch.setattr(workers, "_FORKING", forking)
    alone = lint("--no-cache", "--output-format=json")
    assert alone.err.startswith("13 findings")
    assert lint("--no-cache", "--output-format=json", "--jobs=3") == alone
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(("platform", "limit", "count"), [("win32", 128, 61), ("win32", 8, 8), ("linux", 128, 128)])
def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch, platform, limit, count):
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform=platform))
    assert workers._worker_count([100_000] * 500, limit) == count


@on_linux
def test_the_work_is_shared(lint, on_detect, tmp_path):
    on_detect(lambda _: (tmp_path / f"{os.getpid()}.pid").touch())
    lint("--jobs=2")
    assert len(list(tmp_path.glob("*.pid"))) == 2


@pytest.mark.parametrize("jobs", ["1", pytest.param("2", marks=on_linux)])
def test_an_internal_error_names_the_file_and_spares_the_others(lint, on_detect, jobs):
    on_detect(lambda path: 1 / (path.name != "03.py"))
    for _ in ("cold", "warm"):
        result = lint("--jobs", jobs)
        assert (result.status, result.files) == (2, [name for name in NAMES if name != "03.py"])
        assert "error: 03.py: internal error, please report it: ZeroDivisionError" in result.err


@on_linux
def test_a_dead_worker_names_the_file_and_spares_the_others(lint, on_detect):
    fatal = ("00.py", "01.py", "11.py")
    on_detect(lambda path: path.name in fatal and os.kill(os.getpid(), signal.SIGKILL))
    result = lint("--jobs=2")
    assert (result.status, result.files) == (2, [name for name in NAMES if name not in fatal])
    for name in fatal:
        assert f"error: {name}: not checked: its worker process died (Killed)" in result.err


def test_the_work_is_done_where_no_process_can_start(lint, monkeypatch):
    def refuse(_):
        raise BlockingIOError(11, "Resource temporarily unavailable")

    monkeypatch.setattr(multiprocessing.process.BaseProcess, "start", refuse)
    assert lint("--jobs=2").files == NAMES


@on_linux
@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_workers_end_quietly_with_their_parent(sent, status):
    script = f"""
import os, signal, sys
from torchdevlint.frontends import cli
from torchdevlint.checking import detection
signal.signal(signal.SIGINT, signal.default_int_handler)
parent = os.getpid()
detection.detect = lambda text, path, *_: path.endswith("00.py") and os.kill(parent, {int(sent)}) or []
sys.exit(cli.main(["--jobs=2"]))
"""
    # The pipes close, and `run` returns, only once every worker is gone.
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stderr) == (status, "")
