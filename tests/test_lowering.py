"""Instructions stand where Python's own parser says that their code does, and survive the cache."""

import ast
import os
import pickle

import pytest

from torchdevlint import ir
from torchdevlint.ir.printing import listing
from torchdevlint.source.cache import Cache, _seal

AWKWARD = """\
from . import (a as b,  # c
    d)
@first(i if i else -i)
async def f(i, /, *a: "#", k=lambda *, j=[*b]: j, **o) -> -1:
    with (await i as (n, m), d):
        return i - -1, not (i) not in a, (yield)
    if 1 if i else 2: del (a), b.é
    elif i < k <= o: x[..., ::2, (1,)] **= f"{i!r:#>{k}} {{#}}" "#"
    match match:
        case [*rest] | {"#": b.c(k=1), **rest} if rest: pass
        case _: print(i for i in a if i is not None)
"""
KINDS = {
    ast.Call: ir.Call,
    ast.Attribute: ir.Attribute,
    ast.BinOp: ir.Binary,
    ast.Compare: ir.Compare,
    ast.IfExp: ir.Choice,
    ast.Lambda: ir.Lambda,
    ast.Subscript: ir.Subscript,
    ast.AsyncFunctionDef: ir.Function,
    ast.AsyncWith: ir.With,
    ast.ImportFrom: ir.Import,
    ast.AugAssign: ir.Update,
    ast.If: ir.If,
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_spans_are_those_of_python(line_end):
    text = AWKWARD.replace("\n", line_end)
    file = ir.read("a.py", text)
    ours = {(type(each), text[slice(*each.span)]) for each in file.instructions}
    nodes = (node for node in ast.walk(ast.parse(text)) if type(node) in KINDS)
    assert {(KINDS[type(node)], ast.get_source_segment(text, node)) for node in nodes} <= ours
    assert all(text[slice(*name.span)] == name.name for name in file.all(ir.Name))


def test_the_listing_has_resolved_names_and_regions():
    file = ir.read("a.py", "import torch as th\nif ready:\n    x = th.ones(3)\n")
    assert listing(file).splitlines() == [
        "%1 = import [torch]",
        "%2 = if ready",
        "    %8 = attribute torch ones",
        "    %10 = argument 3",
        "    %7 = call %8 [%10]",
        "    %5 = assign [x] %7",
    ]


def test_a_cached_file_is_the_same_and_is_not_parsed(tmp_path, monkeypatch):
    fresh = ir.read("a.py", AWKWARD, Cache(tmp_path))
    monkeypatch.delattr("torchdevlint.source.parsing.parse")
    cached = ir.read("a.py", AWKWARD, Cache(tmp_path))
    assert listing(cached) == listing(fresh)
    assert [each.outer_span for each in cached.instructions] == [each.outer_span for each in fresh.instructions]


def test_a_cache_entry_can_make_nothing_but_plain_data(tmp_path):
    cache, payload = Cache(tmp_path), pickle.dumps(os.getcwd)
    cache.store("slot", "key", 1)
    cache._file("slot").write_bytes(_seal("slot", "key", payload) + b"\n" + payload)
    assert cache.load("slot", "key") is None


def test_a_statement_that_only_python_reads_costs_no_other():
    file = ir.read("a.py", "a = 1\n(b): int = 2\nc = 3\n")
    assert ([gap.line for gap in file.gaps], list(file.scope.bindings)) == ([2], ["a", "c"])


def test_indents_that_mix_tabs_and_spaces_as_python_allows_are_read():
    text = "def f(a):\n\tif a:\n \t\treturn '''\n\tkept'''\n"
    ast.parse(text)
    file = ir.read("a.py", text)
    assert (file.gaps, [each.value for each in file.all(ir.Const)]) == ([], ["\n\tkept"])
