import json
from pathlib import Path

import pytest

from torchdevlint.checking.check import check
from torchdevlint.findings import Edit, Finding, Fix, Severity, Span
from torchdevlint.linker.project import syntax_error
from torchdevlint.settings import Settings
from torchdevlint.source.notebook import Notebook, code_cells
from torchdevlint.source.text import apply_edits

from .samples import HEAD, LOAD, LOAD_FIXED, MAKER, USER, code_cell, notebook

MARKDOWN = {"cell_type": "markdown", "metadata": {}, "source": ["torch.load(path)"]}
TENSOR = "import torch\nx = torch.ones(3)"
DISCARD = "x.cuda()\nprint(x)"


def found(*cells, **options):
    findings = check(notebook(*cells, **options), Path("n.ipynb"), Settings())
    return [(finding.cell, finding.span.line, finding.code) for finding in findings]


def test_values_flow_between_cells_and_markdown_cells_count(write, lint):
    write("n.ipynb", notebook(MARKDOWN, TENSOR, "", "# move it\n" + DISCARD))
    result = lint("--output-format=full")
    assert result.places == ["n.ipynb:cell 4:2:1: TDL101"]
    assert " 2 | x.cuda()" in result.out


def test_steps_are_placed_in_their_own_cells():
    cells = ("import torch", "a = torch.ones(3)", "b = torch.ones(3).cuda()", "\nc = a + b")
    (finding,) = check(notebook(*cells), Path("n.ipynb"), Settings())
    assert (finding.cell, finding.span.line) == (4, 2)
    assert (2, 1, "a = torch.ones(3)") in [(step.cell, step.span.line, step.source_line) for step in finding.steps]


def test_project_imports_are_followed(write):
    write("maker.py", MAKER)
    assert found(USER + "print(x)") == [(1, 4, "TDL101")]


def test_a_last_expression_is_displayed_not_discarded():
    assert found(TENSOR, "x.cuda()", "print(x)") == []


@pytest.mark.parametrize(
    "lines",
    [
        "%matplotlib inline",
        "!nvidia-smi | grep '(",
        "!python train.py \\\n    --epochs 3",
        "files = !ls",
        "a, b = %env",
        "x?",
        "??torch.load",
        "pip install -q torch",
        "cd ../data",
        "for i in range(2):\n    !echo {i}\n    %time print(i)",
        "%time for i in range(2): pass",
        "%timeit -n 3 x.cuda()",
        "await fetch()",
        "async with lock:\n    pass",
        "y = (5\n     % 2\n     != 1)",
        "s = '''\n%not a magic\n!'''",
        "ls = 1\nls if ls else ls - 1",
        "%%time",
        "\n%%capture output",
    ],
)
def test_ipython_syntax_is_tolerated_and_keeps_the_line_numbers(lines):
    assert found(TENSOR, f"{lines}\n{DISCARD}") == [(2, lines.count("\n") + 2, "TDL101")]


def test_an_assignment_from_a_magic_makes_the_value_unknown():
    assert found(TENSOR, "x = !ls", DISCARD) == []


def test_a_timed_statement_takes_effect():
    assert found("import torch", "%time x = torch.ones(3)", DISCARD) == [(3, 1, "TDL101")]


def test_an_indented_cell_runs():
    assert found(TENSOR, "  x.cuda()\n  print(x)") == [(2, 1, "TDL101")]


def test_other_languages_are_passed_over():
    sql = code_cell("select * from t") | {"metadata": {"vscode": {"languageId": "sql"}}}
    assert found(TENSOR, "%%bash\nfor f in *; do echo; done", "%%writefile a.py\n" + DISCARD, sql) == []
    assert found("library(torch)\nx <- c(1 2)", metadata={"kernelspec": {"language": "R"}}) == []


def test_a_broken_cell_hides_nothing_else():
    assert found(TENSOR, "y = 1\ndef f(:", "s = '''open", DISCARD) == [(4, 1, "TDL101")]


def test_cells_that_do_not_parse_are_named_once_and_are_no_error(write, lint):
    write("n.ipynb", notebook(TENSOR, "\nrate = # fill this in", "x.shape", "for step in"))
    for _ in ("analysed", "from the cache"):
        result = lint()
        assert (result.status, result.out, result.err.count("note:")) == (0, "", 1)
        assert "n.ipynb: skipped 2 cells that cannot be parsed: cell 2 (line 2, syntax error" in result.err
        assert "; cell 4 (line 1, " in result.err


@pytest.mark.parametrize(
    ("blank", "codes"), [("net.to(<your device>)", []), ("net, rate = # yours", []), ("rate = # yours", ["TDL102"])]
)
def test_what_a_skipped_cell_may_change_is_unknown_after_it(blank, codes):
    cells = ("import torch\nnet = torch.nn.Linear(2, 2)\ntorch.ones(2).cuda()", blank, "net(torch.ones(2).cuda())")
    assert [code for *_, code in found(*cells)] == codes


def test_noqa():
    assert found(TENSOR, "x.cuda()  # noqa: TDL101\nprint(x)", "f(  # noqa: TDL001") == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (notebook(LOAD)[:-20], "is not valid JSON"),
        (notebook(LOAD).replace("  {\n", "<<<<<<< HEAD\n", 1), "merge conflict markers"),
        (LOAD, "is not valid JSON"),
        ("[1]", "not a notebook"),
        ('{"worksheets": []}', "format 3"),
        ('{"cells": [{"cell_type": "code", "source": 5}]}', "source of cell 1"),
        ("[" * 500_000, "the notebook"),
        (notebook("é").encode("cp1252"), "not UTF-8"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_damaged_notebook_gets_its_cause(write, lint, content, cause):
    write("n.ipynb", content)
    result = lint()
    assert (result.status, result.codes) == (1, ["TDL001"])
    assert cause in result.out


def with_outputs(source, one_string=False, **layout):
    cell = code_cell("# 😀 é \\ \t\n" + source) | {"outputs": [{"text": [LOAD], "source": "é", "rate": 1e-05}]}
    if one_string:
        cell["source"] = "".join(cell["source"])
    return notebook(MARKDOWN, "broken(", cell, **layout)


@pytest.mark.parametrize(
    "save",
    [
        with_outputs,
        lambda source: with_outputs(source, ensure_ascii=True, indent=2),
        lambda source: with_outputs(source, indent=None, separators=(",", ":")),
        lambda source: with_outputs(source, one_string=True),
        lambda source: "\ufeff" + with_outputs(source).replace("\n", "\r\n"),
        lambda source: with_outputs(source.replace("\n", "\r\n")).replace("1e-05", "0.10E-4"),
    ],
)
def test_a_fix_changes_only_the_edited_string(write, lint, save):
    file = write("n.ipynb", save(LOAD))
    assert "n.ipynb: skipped 1 cell that cannot be parsed: cell 2 (line 1, " in lint("--fix").err
    assert file.read_bytes().decode() == save(LOAD_FIXED)


def test_a_fix_that_moves_lines_keeps_one_string_for_each_line(write, lint):
    optimizer, move = "optimizer = torch.optim.Adagrad(model.parameters())\n", "model.cuda()\n"
    file = write("n.ipynb", notebook(HEAD, optimizer + move + "optimizer.step()"))
    assert lint("--fix", "--unsafe-fixes").status == 0
    assert file.read_text() == notebook(HEAD, move + optimizer + "optimizer.step()")


def edited(cells, marked, new):
    """Replaces the part of the joined cells that `marked` puts between bars."""
    text = notebook(*cells)
    joined = Notebook(text, code_cells(text), syntax_error)
    before, old, after = marked.split("|")
    start = joined.text.index(before + old + after) + len(before)
    fix = Fix("", True, (Edit(start, start + len(old), new),))
    fix = joined.relocate(Finding(Span(1, 0, 1, 0), "TDL101", "", Severity.ERROR, fix=fix)).fix
    return fix and [cell["source"] for cell in json.loads(apply_edits(text, fix.edits))["cells"]]


@pytest.mark.parametrize(
    ("cells", "marked", "new", "expected"),
    [
        (["a", "b"], "||b", "x\n", [["a"], ["x\n", "b"]]),
        (["a", "b"], "a\n||", "x\n", [["a\n", "x"], ["b"]]),
        (["a\nb\nc"], "|b\n|", "", [["a\n", "c"]]),
        (["a\nb", "c"], "|b\n|", "x\ny\n", [["a\n", "x\n", "y"], ["c"]]),
        (["%pwd\na"], "||a", 'x = "\\"\n', [["%pwd\n", 'x = "\\"\n', "a"]]),
        (["a", "b"], "|a\n\nb|", "", None),
        (["%time a"], "|a|", "b", None),
        (["%%time\na"], "||#", "import torch\n", None),
    ],
)
def test_edits_stay_inside_one_cell_and_out_of_magics(cells, marked, new, expected):
    assert edited(cells, marked, new) == expected
