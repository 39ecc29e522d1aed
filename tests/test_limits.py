"""Long and deep source, checked in subprocesses so that a crash or a hang fails only one test."""

import re
import subprocess
import sys

import pytest

from torchdevlint import ir
from torchdevlint.ir import reading
from torchdevlint.source import limits

# One TDL301, which has a fix.
LOAD = 'torch.load("a.pt")'
FIXED = 'torch.load("a.pt", map_location=None if torch.cuda.is_available() else "cpu")'


def repeat(template, count):
    return "".join(template.replace("$", str(index)) for index in range(count))


def nest(header, depth):
    return "".join(f"{' ' * level}{header}\n" for level in range(depth)) + f"{' ' * depth}y = {LOAD}\n"


def function(body):
    return "def f(x, k):\n" + "".join(f"    {line}\n" for line in body.splitlines())


def program(construct):
    return f"import torch\n{construct}z = {LOAD}\n"


def elifs(count):
    return "if k:\n    y = x\n" + repeat("elif k == $:\n    y = x\n", count - 1) + f"elif x:\n    y = {LOAD}\n"


# Each holds one finding as deep as its fix can go. The values are a builder, a size that works, and the limit to name.
LINKS = f"{limits.MAX_LINKS:,} links"
CONSTRUCTS = {
    "sum": (lambda n: f"y = {LOAD}{' + x' * n}\n", 1_000, LINKS),
    "or": (lambda n: f"y = {LOAD}{' or x' * n}\n", 1_000, LINKS),
    "methods": (lambda n: f"y = {LOAD}{'.abs()' * n}\n", 1_000, LINKS),
    "ternaries": (lambda n: f"y = {'x if k() else ' * n}{LOAD}\n", 1_000, LINKS),
    "field": (lambda n: f"y = {LOAD}, f'{{x{' + x' * n}}}'\n", 1_000, LINKS),
    "strings": (lambda n: "g(" + ' "a"' * n + f", {LOAD})\n", 1_000, "strings is longer than"),
    "elifs": (elifs, 1_000, "`elif`s is longer than"),
    "brackets": (
        lambda n: f"y = {'[' * (n - 2)}{LOAD}, [[]]{']' * (n - 2)}\n",
        limits.MAX_NESTING,
        "brackets are nested",
    ),
    "blocks": (lambda n: nest("if k():", n), limits.MAX_BLOCKS, "blocks are nested"),
    "loops": (lambda n: nest("for x in k():", n), 20, "blocks are nested"),
}
JUST_PAST = {
    **dict.fromkeys(["sum", "or", "ternaries", "field"], limits.MAX_LINKS + 1),
    "methods": limits.MAX_LINKS // 2 + 1,
    **dict.fromkeys(["strings", "elifs"], limits.MAX_CHAIN + 1),
    "brackets": limits.MAX_NESTING + 1,
    **dict.fromkeys(["blocks", "loops"], limits.MAX_BLOCKS + 1),
}
COMMAND = ["torchdevlint", "--no-cache", "--jobs=1", "--output-format=concise"]
FLAKE8 = ["flake8", "--isolated", "--jobs=1", "--select=TDL,E999"]


@pytest.fixture
def run(tmp_path):
    """Writes the named sources, runs a module on them, and gives the `CODE message` of each one's findings."""
    (tmp_path / ".git").mkdir()

    def run(command, sources):
        for name, source in sources.items():
            (tmp_path / f"{name}.py").write_text(source)
        done = subprocess.run(
            [sys.executable, "-m", *command, *(f"{name}.py" for name in sources)],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert done.returncode in (0, 1) and "Traceback" not in done.stderr, done.stderr
        return {name: re.findall(rf"^{name}\.py:\d+:\d+: (.*)", done.stdout, re.MULTILINE) for name in sources}

    return run


def codes(found):
    return {name: [finding.split()[0] for finding in findings] for name, findings in found.items()}


def assert_names_the_limit(findings, limit):
    refusals = [finding for finding in findings if finding.startswith("TDL001")]
    assert len(refusals) == 1 and limit in refusals[0] and "the limit of" in refusals[0], findings


def test_findings_inside_and_after_a_long_construct_are_fixed(run, tmp_path):
    sources = {name: program(build(size)) for name, (build, size, _) in CONSTRUCTS.items()}
    assert run([*COMMAND, "--fix", "--unsafe-fixes"], sources) == {name: [] for name in sources}
    for name, source in sources.items():
        fixed = (tmp_path / f"{name}.py").read_text().replace("device_count", "is_available")  # either probe will do
        assert fixed == source.replace(LOAD, FIXED), name


def test_the_longest_chains_that_are_let_through_fit_the_stack(run):
    sizes = {"sum": limits.MAX_LINKS - 10, "strings": limits.MAX_CHAIN, "elifs": limits.MAX_CHAIN}
    sources = {name: program(CONSTRUCTS[name][0](size)) for name, size in sizes.items()}
    sources["signs"] = program(f"y = {'-' * (limits.MAX_LINKS - 10)}{LOAD}\n")
    assert codes(run(COMMAND, sources)) == {name: ["TDL301"] * 2 for name in sources}


def test_the_operands_of_a_chain_do_not_add_up():
    limits.check_depth("y = x" + " + 0.5 * torch.nn.functional.relu(self.layers[0](x)).abs().mean()" * 1_000)


def test_just_past_a_limit_it_is_named(run):
    found = run(COMMAND, {name: program(CONSTRUCTS[name][0](size)) for name, size in JUST_PAST.items()})
    for name, findings in found.items():
        assert_names_the_limit(findings, CONSTRUCTS[name][2])


def test_far_past_a_limit_nothing_crashes(run):
    sizes = {name: 1_000 if name in ("blocks", "loops") else 100_000 for name in CONSTRUCTS}
    found = run(COMMAND, {name: program(CONSTRUCTS[name][0](size)) for name, size in sizes.items()})
    for name, findings in found.items():
        assert_names_the_limit(findings, CONSTRUCTS[name][2])


def test_too_many_tokens(run):
    found = run(COMMAND, {"table": program(f"y = [{'1,' * (limits.MAX_TOKENS // 2)}]\n")})
    assert_names_the_limit(found["table"], f"{limits.MAX_TOKENS:,} tokens")


def test_five_megabytes(run):
    table = repeat(f"text_$ = '{'lorem ipsum ' * 200}'\n", 2_100)
    assert len(table) > 5_000_000
    assert codes(run(COMMAND, {"large": program(table)})) == {"large": ["TDL301"]}


def test_flake8_reports_what_stands_in_and_after_a_long_construct(run):
    # pyflakes recurses, and ends the whole run on chains of a few hundred terms.
    sizes = {"or": 1_000, "strings": 1_000, "sum": 200, "methods": 100, "elifs": 200, "brackets": 50, "loops": 20}
    sources = {name: program(CONSTRUCTS[name][0](size)) for name, size in sizes.items()}
    assert codes(run(FLAKE8, sources)) == {name: ["TDL301"] * 2 for name in sources}


def test_flake8_names_the_limit(run):
    sources = {name: program(CONSTRUCTS[name][0](JUST_PAST[name])) for name in ("or", "strings", "brackets")}
    for name, findings in run(FLAKE8, sources).items():
        assert_names_the_limit(findings, CONSTRUCTS[name][2])


PADDING = repeat(f"text_$ = '{'lorem ipsum ' * 200}'\n", 100)
DAMAGE = {
    "python2": ("print 'a'\n", "looks like Python 2"),
    "conflict": ("<<<<<<< HEAD\nx = 1\n=======\nx = 2\n>>>>>>> other\n", "merge conflict"),
    "unclosed": ("x = (1,\n", "never closed"),
    "binary": ("\0\1\2\n", "binary"),
}


def test_damage_in_the_middle_of_a_large_file_is_named(run):
    found = run(COMMAND, {name: program(PADDING + damage + PADDING) for name, (damage, _) in DAMAGE.items()})
    for name, (finding,) in found.items():
        assert finding.startswith("TDL001") and DAMAGE[name][1] in finding


def test_flake8_reports_damage_itself(run):
    sources = {name: program(DAMAGE[name][0]) for name in ("python2", "conflict")}
    assert codes(run(FLAKE8, sources)) == {name: ["E999"] for name in sources}


def test_a_large_file_may_quote_merge_markers_and_use_newer_syntax(run):
    source = program(f"{PADDING}s = '''\n{DAMAGE['conflict'][0]}'''\ntype Alias[T = int] = list[T]\n{PADDING}")
    assert codes(run(COMMAND, {"large": source})) == {"large": ["TDL301"]}


AWKWARD_CUTS = '''\
"""A docstring."""
# a comment
@first(
a)

@second
class A:
    x = 1
# a comment in a class
    def f(self): pass
if a:
    pass
elif b:
    pass
else:
    pass
try:
    pass
except E:
    pass
finally:
    pass
x = [
a, "(",
b]
y = a + \\
b
s = """
def quoted(): pass
"""
a = 1; b = 2 \\

elsewhere = 1
'''


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_lowering_in_batches_gives_the_same_instructions(monkeypatch, line_end):
    def instructions():
        return [(type(each), each.span) for each in ir.read("a.py", AWKWARD_CUTS.replace("\n", line_end)).instructions]

    at_once = instructions()
    monkeypatch.setattr(reading, "_BATCH", 1)
    assert instructions() == at_once and len(at_once) > 1


ON_GPU = "x = torch.ones(2).cuda()\n"
EXPLOSIVE = {
    "branches": function(repeat("if k.a$:\n    x = x.cpu()\nelse:\n    x = x + 1\n", 500)),
    "returns": function(repeat("y$ = torch.ones(2)\nif k.a$:\n    return y$\n", 300)) + "f(torch.ones(2), k)\n",
    "handlers": function(repeat("try:\n    y$ = x + 1\nexcept ValueError:\n    x = x.cpu()\n", 300)),
    "recursion": "def f(x):\n    return f(x) + g(x)\ndef g(x):\n    return g(f(x.cuda()))\n" + ON_GPU + "f(x)\n",
    "fan_out": "".join(f"def f{i}(x):\n    return x{f' + f{i + 1}(x)' * 10}\n" for i in range(30)) + ON_GPU + "f0(x)\n",
    "unrolled_loops": ON_GPU + nest("for i in (x, x, x):", 20),
    "changing_loops": ON_GPU + nest("while k():", 20).replace(f"y = {LOAD}", "x = x.cpu() if k() else x.cuda()"),
}


def test_code_with_very_many_paths_is_analysed_to_its_end(run):
    for name, found in codes(run(COMMAND, {name: program(code) for name, code in EXPLOSIVE.items()})).items():
        assert found[-1] == "TDL301" and "TDL001" not in found, name


def test_a_long_assignment_is_not_taken_for_data(run):
    table = "weights = {" + repeat('"name_$": "a long value", ', 100) + f'"a": {LOAD}, "b": 1}}\n'
    total = ON_GPU + "y = torch.ones(2)\nz = " + "x + " * 500 + "y\n"
    found = codes(run(COMMAND, {"table": program(table), "total": program(total)}))
    assert [found["table"].count("TDL301"), found["total"].count("TDL102")] == [2, 1]
