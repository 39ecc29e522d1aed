"""Repetition costs neither findings nor exponential time, and the run says what a limit cut short."""

import json

import pytest

from .samples import CLEAN, HEAD, MAKER

MEETING = "make() + torch.ones(3).cuda()"


def repeat(template, count):
    return "".join(template.format(n=number, next=number + 1) for number in range(count))


def chain_of_calls(length):
    steps = repeat("def step{next}():\n    return step{n}()\n", length)
    return f"{MAKER}step0 = make\n{steps}step{length}() + torch.ones(3).cuda()\n"


@pytest.mark.parametrize("position", [0, 64, 199])
def test_every_star_import_is_searched(write, lint, position):
    write("parts/__init__.py", repeat("from .part{n} import *\n", 200))
    for number in range(200):
        write(f"parts/part{number}.py", MAKER if number == position else "")
    write("main.py", f"import torch\nfrom parts import make\n{MEETING}\n")
    assert lint("main.py").codes == ["TDL102"]


def test_a_helper_is_followed_however_often_it_was_called_before(write, lint):
    write("a.py", MAKER + "def outer():\n    return make()\ndef run():\n" + "    outer()\n" * 500 + f"    {MEETING}\n")
    result = lint()
    assert (result.codes, "note:" in result.err) == (["TDL102"], False)


@pytest.mark.parametrize("depth", [2, 3, 18])
def test_a_loop_after_a_long_call_is_repeated(write, lint, depth):
    loops = "".join("    " * (level + 1) + "for _ in steps:\n" for level in range(depth - 1))
    inner = ["x = torch.ones(3)", "for _ in steps:", "    x + torch.ones(3)", "    x = torch.ones(3).cuda()"]
    body = "    long()\n" + loops + "".join("    " * depth + f"{line}\n" for line in inner)
    write("a.py", MAKER + "def long():\n" + "    y = torch.ones(3)\n" * 500 + f"    return y\ndef run(steps):\n{body}")
    result = lint()
    assert (result.codes, "note:" in result.err) == (["TDL102"], False)


def test_the_top_of_the_project_is_searched_from_any_depth(write, lint):
    write("maker.py", MAKER)
    write("a/b/c/d/e/f/g/main.py", f"import torch\nfrom maker import make\n{MEETING}\n")
    assert lint().codes == ["TDL102"]


def test_a_cause_is_seen_through_many_files(write, lint):
    write("step0.py", MAKER)
    for number in range(8):
        write(f"step{number + 1}.py", f"import step{number}\ndef make():\n    return step{number}.make()\n")
    write("main.py", f"import torch\nfrom step8 import make\ndef run():\n    return {MEETING}\n")
    assert lint().places == ["main.py:4:12: TDL102"]


def test_stacked_diamonds(write, lint):
    level = "class L{n}(C{n}): pass\nclass R{n}(C{n}): pass\nclass C{next}(L{n}, R{n}): pass\n"
    base = "class C0(torch.nn.Module):\n    def forward(self, x):\n        return x + torch.ones(2, 2)\n"
    write("a.py", HEAD + base + repeat(level, 60) + "C60().cuda()(torch.ones(2).cuda())\n")
    assert lint().codes == ["TDL103"]


@pytest.mark.parametrize(("batch", "codes"), [("torch.ones(2)", ["TDL102"]), ("torch.ones(2).cuda()", [])])
def test_a_sequence_that_holds_one_module_twice(write, lint, batch, codes):
    write("a.py", HEAD + "model = torch.nn.Sequential(model, model)\n" * 60 + f"model.cuda()({batch})\n")
    assert lint().codes == codes


def test_a_shared_sequence_is_judged_again_on_another_device(write, lint):
    leave = "class Leave(torch.nn.Module):\n    def forward(self, x):\n        return x.cpu()\n"
    build = "part = torch.nn.Sequential(model)\nwhole = torch.nn.Sequential(part, part, Leave(), part).cuda()\n"
    write("a.py", HEAD + leave + build + "whole(torch.ones(2).cuda())\n")
    assert lint().codes == ["TDL102"]


def test_calls_that_were_not_followed_are_named_in_one_line(write, lint):
    text = chain_of_calls(20)
    write("clean.py", CLEAN)
    for name in "abcdefg":
        write(f"{name}.py", text)
    for _ in ("analysed", "from the cache"):
        result = lint("--output-format=json")
        (line,) = (line for line in result.err.splitlines() if line.startswith("note:"))
        assert (result.status, json.loads(result.out)) == (0, json.loads(lint("--output-format=json", "clean.py").out))
        assert "the limit on following calls was reached" in line
        assert f"{len(text.splitlines())} b.py:" in line
        assert line.endswith(" and in 2 more files")


FRAMEWORK = """import torch
class Base(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.describe()
    def describe(self):
        self.title = type(self).__name__
    def finish(self):
        self.describe()
        self.place()
    def place(self):
        self.table = self.table.cuda()
"""
HEIR = """import torch
from framework import Base
class Heir(Base):
    def __init__(self):
        super().__init__()
        self.table, self.offset = torch.ones(3), torch.ones(3)
        self.finish()
    def forward(self, x):
        return x.relu() * self.table + self.offset
"""


@pytest.mark.parametrize("users", [0, 101])
def test_a_common_base_class_still_moves_what_its_helpers_move(write, lint, users):
    write("framework.py", FRAMEWORK)
    write("heir.py", HEIR)
    for number in range(users):
        write(f"user{number}.py", "from framework import Base\n")
    result = lint("heir.py")
    assert ("TDL104" in result.codes, "self.offset" in result.out, "`self.table` is" in result.out) == (
        True,
        True,
        False,
    )
