import os
import re
import signal
import struct
import subprocess
import sys

import pytest

from torchdevlint.checking import detection
from torchdevlint.findings import Edit, Finding, Fix, Severity, Span

from .conftest import on_linux
from .samples import ESCAPING_LOAD, LOAD, LOAD_FIXED


def test_fix_applies_safe_fixes_and_a_second_run_changes_nothing(write, lint):
    safe, unsafe = write("a.py", LOAD), write("b.py", ESCAPING_LOAD)
    result = lint("--fix")
    assert (safe.read_text(), unsafe.read_text()) == (LOAD_FIXED, ESCAPING_LOAD)
    assert (result.status, result.places) == (1, ["b.py:5:12: TDL301"])
    summary = "Applied 1 fix. 1 finding left in 2 files checked. 0 errors, 1 warning."
    assert result.err == f"{summary} --fix --unsafe-fixes repairs 1.\n"
    inode = safe.stat().st_ino
    assert lint("--fix").out == result.out
    assert safe.stat().st_ino == inode


def test_unsafe_fixes_need_both_options(write, lint):
    file = write("a.py", ESCAPING_LOAD)
    assert lint("--unsafe-fixes").status == 1
    assert file.read_text() == ESCAPING_LOAD
    assert lint("--fix", "--unsafe-fixes").status == 0
    assert "map_location" in file.read_text()


def test_suppressed_findings_are_not_fixed(write, lint):
    suppressed = 'model.load_state_dict(torch.load("b.pt"))  # noqa: TDL301\n'
    file = write("a.py", LOAD + suppressed)
    assert lint("--fix", "--ignore", "TDL301").status == 0
    assert file.read_text() == LOAD + suppressed
    assert lint("--fix").status == 0
    assert file.read_text() == LOAD_FIXED + suppressed


@pytest.mark.parametrize("spell", [str, str.rstrip, lambda text: text.replace("\n", "\r\n")])
def test_diff_writes_nothing_and_git_applies_it(write, lint, spell):
    file = write("my code/a.py", spell(LOAD))
    result = lint("--diff", "--fix")
    assert (result.status, file.read_bytes().decode()) == (1, spell(LOAD))
    subprocess.run(["git", "apply", "-p0"], input=result.raw, check=True)
    assert file.read_bytes().decode() == spell(LOAD_FIXED)
    assert lint("--diff")[:2] == (0, b"")


def test_mode_and_symlink_survive(write, lint, project):
    real = write("../elsewhere/real.py", LOAD)
    real.chmod(0o751)
    (project / "link.py").symlink_to(real)
    assert lint("--fix").status == 0
    assert (project / "link.py").is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == (LOAD_FIXED, 0o751)
    assert os.listdir(real.parent) == ["real.py"]


def test_a_read_only_file_is_named_and_the_others_are_fixed(write, lint):
    locked, other = write("a.py", LOAD), write("b.py", LOAD)
    locked.chmod(0o444)
    result = lint("--fix")
    assert (result.status, result.places) == (2, ["a.py:4:23: TDL301"])
    assert "error: a.py: not fixed: it is read-only" in result.err
    assert (locked.read_text(), other.read_text()) == (LOAD, LOAD_FIXED)


def test_a_file_that_changed_since_it_was_read_is_not_overwritten(write, lint, on_detect):
    file = write("a.py", LOAD)
    on_detect(lambda path: path.write_text(path.read_text() + "# typed meanwhile\n"))
    result = lint("--fix")
    assert (result.status, file.read_text().replace("# typed meanwhile\n", "")) == (2, LOAD)
    assert "changed on disk" in result.err


def fix_after(preparation):
    script = f"import os, resource, signal, sys\nfrom torchdevlint.frontends.cli import main\n{preparation}\n"
    script += "sys.exit(main(['--fix', '--no-cache']))"
    return subprocess.run([sys.executable, "-B", "-c", script], capture_output=True, text=True)


@on_linux
def test_a_disk_that_fills_up_leaves_the_old_file(write, project):
    file = write("a.py", LOAD)
    run = fix_after("resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))")
    assert (run.returncode, file.read_text()) == (2, LOAD)
    assert "a.py: not fixed: File too large" in run.stderr
    assert sorted(os.listdir(project)) == [".git", "a.py"]


@on_linux
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", -15), ("SIGHUP", -1)])
def test_a_request_to_stop_waits_for_the_file_in_hand(write, project, name, status):
    first, second = write("a.py", LOAD), write("b.py", LOAD)
    defaults = "signal.signal(2, signal.default_int_handler); signal.signal(1, signal.SIG_DFL)"
    run = fix_after(f"{defaults}; os.fsync = lambda _: signal.raise_signal(signal.{name})")
    assert (run.returncode, run.stderr, first.read_text(), second.read_text()) == (status, "", LOAD_FIXED, LOAD)
    assert sorted(os.listdir(project)) == [".git", "a.py", "b.py"]


def acl(user):
    """As Linux stores it: the owner and one more user may write, and the owning group may not even read."""
    entries = [(0x01, 6, -1), (0x02, 6, user), (0x04, 0, -1), (0x10, 6, -1), (0x20, 0, -1)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


def metadata(file):
    status = file.stat()
    return status.st_mode, status.st_uid, status.st_gid, {name: os.getxattr(file, name) for name in os.listxattr(file)}


@on_linux
@pytest.mark.parametrize("option", ["--fix", "--port"])
def test_owners_acls_and_attributes_survive(write, lint, project, option):
    source = LOAD + "model.cuda()\n"
    shared, private = write("shared.py", source), write("private.py", source)
    os.setxattr(shared, "system.posix_acl_access", acl(1234))
    os.setxattr(shared, "user.origin", b"review")
    os.setxattr(project, "system.posix_acl_default", acl(4321))
    if os.geteuid() == 0:
        os.chown(private, 1000, 1000)
    before = metadata(shared), metadata(private)
    lint(option)
    assert source not in (shared.read_text(), private.read_text())
    assert (metadata(shared), metadata(private)) == before


def test_hard_links_stay_one_file(write, lint, project):
    file = write("a.py", LOAD)
    os.link(file, project / "link.txt")
    assert lint("--fix", "--no-cache").status == 0
    assert (file.samefile("link.txt"), file.read_text()) == (True, LOAD_FIXED)
    assert sorted(os.listdir(project)) == [".git", "a.py", "link.txt"]


@pytest.mark.parametrize("failing", [{2}, {2, 3}])
def test_a_failed_write_in_place_loses_nothing(write, lint, project, monkeypatch, failing):
    file, calls = write("a.py", LOAD), []
    os.link(file, project / "link.txt")

    def fsync(_):
        calls.append(None)
        if len(calls) in failing:
            raise OSError(5, "Input/output error")

    monkeypatch.setattr(os, "fsync", fsync)
    result, copies = lint("--fix"), list(project.glob(".a.py.*"))
    assert (result.status, file.read_text()) == (2, LOAD)
    assert [(copy.name in result.err, copy.read_text()) for copy in copies] == [(True, LOAD_FIXED)] * (3 in failing)


def test_adjacent_template_strings_block_no_fix(write, lint):
    greeting = 'text = t"hello " t"{model}"\n'
    file = write("a.py", LOAD + greeting)
    assert (lint("--fix").status, file.read_text()) == (0, LOAD_FIXED + greeting)


@on_linux
def test_a_kill_while_writing_leaves_the_old_file(write, lint):
    file = write("a.py", LOAD)
    run = fix_after("os.fsync = lambda _: signal.raise_signal(signal.SIGKILL)")
    assert (run.returncode, file.read_text()) == (-signal.SIGKILL, LOAD)
    assert lint().files == ["a.py"]


UNCHECKED = ("--fix", "--unsafe-fixes")  # without it, a fix that leaves its finding is not tried


@pytest.fixture
def rewriting(monkeypatch):
    """Stands in for the rules with one whose fixes replace each match of a pattern."""

    def install(*replacements):
        def detect(text, *_):
            edits = [Edit(*match.span(), new) for old, new in replacements for match in re.finditer(old, text)]
            return [Finding(Span(1, 0, 1, 0), "TDL101", "m", Severity.ERROR, fix=Fix("t", True, (e,))) for e in edits]

        monkeypatch.setattr(detection, "detect", detect)

    return install


def test_overlapping_fixes_wait_for_the_next_round(write, lint, rewriting):
    file = write("a.py", "torch = f(g(1)), g(2)\n")
    rewriting((r"f\(g\(1\)\)", "F(g(1))"), (r"g\(", "G("))
    assert lint(*UNCHECKED).err.startswith("Applied 3 fixes.")
    assert file.read_text() == "torch = F(G(1)), G(2)\n"


@pytest.mark.parametrize(
    ("new", "cause"),
    [("(", "would cause a syntax error"), ("1 ", "does not remove its finding"), ("1", "does not remove its finding")],
)
@pytest.mark.parametrize("others", ["", "old, old, "])
def test_a_faulty_fix_is_left_out_and_the_others_are_made(write, lint, rewriting, new, cause, others):
    text = f"torch = {others}1, {others}\n"
    file = write("a.py", text)
    rewriting(("old", "newer"), ("1", new))
    assert cause in lint("--diff", "--unsafe-fixes").err
    result = lint(*UNCHECKED)
    assert (result.status, result.codes, file.read_text()) == (2, ["TDL101"], text.replace("old", "newer"))
    assert f"error: a.py: line 1: the edit for TDL101 was not made, since it {cause}" in result.err


def test_a_faulty_fix_does_not_block_one_that_it_overlaps(write, lint, rewriting):
    file = write("a.py", "torch = f(old)\n")
    rewriting((r"f\(\w+\)", "("), ("old", "new"))
    assert (lint(*UNCHECKED).status, file.read_text()) == (2, "torch = f(new)\n")


@pytest.mark.parametrize("jobs", ["1", pytest.param("2", marks=on_linux)])
def test_a_fix_that_exposes_one_in_an_importer_is_followed_up(write, lint, monkeypatch, jobs):
    user, library = write("a.py", "torch = old\n"), write("b.py", "torch = old\n")

    def detect(text, path, project, *_):
        if "old" not in text or (path == str(user) and "old" in project.load(str(library)).text):
            return []
        return [Finding(Span(1, 0, 1, 0), "TDL101", "m", Severity.ERROR, fix=Fix("t", True, (Edit(8, 11, "new"),)))]

    monkeypatch.setattr(detection, "detect", detect)
    assert lint("--fix", "--jobs", jobs).status == 0
    assert user.read_text() == library.read_text() == "torch = new\n"
