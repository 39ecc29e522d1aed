"""What the instructions alone guarantee. `a(...)` and `b(...)` mark the places that a test asks about."""

import textwrap

import pytest

from torchdevlint import ir
from torchdevlint.fixes.proofs.failures import may_be_caught
from torchdevlint.linker import Project


def marked(source, *names):
    file = ir.read("main.py", textwrap.dedent(source))
    return [file.reads_of(name)[0].parent for name in names]


@pytest.mark.parametrize(
    ("source", "values"),
    [
        ("x = 1\nx = 2\na(x)\nx = 3", ["2"]),
        ("x = 1\nif c:\n    x = 2\na(x)", ["1", "2"]),
        ("x = 1\nfor i in r:\n    a(x)\n    x = 2", ["1", "2"]),
        ("x = 1\nfor i in r:\n    x = 2\n    a(x)\n    x = 3", ["2"]),
        ("x = 1\ntry:\n    x = 2\nexcept E:\n    a(x)", ["1", "2"]),
        ("x, y = 1, 2\na(y)", ["2"]),
        ("x = 1\ndef f():\n    a(x)\nx = 2", ["1", "2"]),
        ("def f():\n    global x\n    x = 2\nx = 1\nf()\na(x)", ["2", "1"]),
        ("def f():\n    x = 1\n    def g():\n        nonlocal x\n        x = 2\n    a(x)", ["1", "2"]),
        ("x = 1\nclass C:\n    x = 2\n    def f(self):\n        a(x)", ["1"]),
        ("x = 1\n[x for x in r]\na(x)", ["1"]),
        ("x = 1\n[y for x in a(x)]", ["1"]),
        ("x = 1\ndef f(x=a(x)):\n    pass", ["1"]),
        ("x = 1\n[a(x) for x in r]", []),
        ("x = 1\n[(x := y) for y in r]\na(x)", []),
        ("x = 1\nx += 1\na(x)", []),
        ("x = 1\nwith c as x:\n    a(x)", []),
        ("x = 1\nmatch c:\n    case [x]:\n        a(x)", []),
        ("x, *y = 1, 2\na(x)", []),
    ],
)
def test_values_that_reach_a_name(source, values):
    (call,) = marked(source, "a")
    assert [source[slice(*value.span)] for value in ir.values(call.args[0].value)] == values


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("a()\nb()", True),
        ("b()\nif c:\n    a()", True),
        ("if c:\n    a()\nb()", True),
        ("a()\nwith c:\n    b()", True),
        ("a()\nif b():\n    pass", True),
        ("a()\nif c:\n    b()", False),
        ("a()\nif c:\n    return\nb()", False),
        ("a()\nassert c\nb()", False),
        ("a()\nfor i in r:\n    b()", False),
        ("a()\nc and b()", False),
        ("a()\nc < d < b()", False),
        ("a()\n[b() for i in r]", False),
        ("a()\nlambda: b()", False),
        ("if c:\n    a()\nelse:\n    b()", False),
    ],
)
def test_what_always_runs_together(body, expected):
    first, second = marked("def f():\n" + textwrap.indent(body, "    "), "a", "b")
    assert ir.runs_with(first, second) is expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("try:\n    a()\nexcept RuntimeError:\n    pass", True),
        ("def quietly():\n    yield\nwith quietly():\n    a()", True),
        ("import contextlib\nwith contextlib.suppress(RuntimeError):\n    a()", True),
        ("from timing import stopwatch\nwith stopwatch():\n    a()", False),
        ("def f():\n    a()\ndef g():\n    f()\ntry:\n    g()\nexcept Exception:\n    pass", True),
        ("class M:\n    def forward(self):\n        a()\ntry:\n    model()\nexcept Exception:\n    pass", True),
        ("try:\n    a()\nexcept KeyboardInterrupt:\n    pass", False),
        ("try:\n    a()\nfinally:\n    pass", False),
        ("import torch\nwith torch.no_grad():\n    a()", False),
    ],
)
def test_errors_that_may_be_caught(source, expected):
    assert may_be_caught(Project(), *marked(source, "a")) is expected
