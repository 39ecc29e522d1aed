"""Code decides, not text: a case that is rewritten without changing its meaning gives the same findings."""

import ast
import re
from functools import cache

import pytest

from torchdevlint.checking.check import check
from torchdevlint.settings import Settings

from .case_files import CASES_FOLDER, all_cases, programs_in, read
from .rewrites import HELPERS, REWRITES, Source, apply, move_helpers

# TDL906 is about comments.
CASES = [case for case in all_cases() if case.code != "TDL906"]
CASES += [case for kind in programs_in(CASES_FOLDER / "founding") for case in programs_in(kind.path)]
# Each is applied to the result of the one before it, since a check costs more than a rewrite.
CHAINS = {
    "more": ("import_aliases", "docstrings_added", "comments_added"),
    "less": ("direct_imports", "docstrings_removed", "comments_removed", "spacing"),
}


@pytest.fixture(scope="module")
def lint(tmp_path_factory):
    """Gives (file name, finding) pairs. One temporary folder serves all: thousands of numbered ones are slow."""
    root = tmp_path_factory.mktemp("rewrites")

    @cache
    def lint_once(case, variant, files):
        folder = root / variant / case.name
        for name, text in files:
            compile(text, name, "exec", dont_inherit=True)
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        settings = Settings(extend_select=(case.code,) if case.code.startswith("TDL") else ())
        return [(name, finding) for name, text in files for finding in check(text, folder / name, settings)]

    def lint(case, variant, texts):
        return lint_once(case, "original" if texts == texts_of(case) else variant, tuple(texts.items()))

    return lint


@cache
def texts_of(case):
    return {file.relative_to(case.program.parent).as_posix(): read(file) for file in case.files}


def exported(name, texts):
    """The names that the case's other files may take from this one."""
    module = name.removesuffix(".py").removesuffix("/__init__").rpartition("/")[2]
    for text in texts.values():
        source = Source(text)
        yield from (node.attr for node in source.nodes(ast.Attribute) if ast.unparse(node.value).endswith(module))
        for node in source.nodes(ast.ImportFrom):
            if (node.module or "").endswith(module):
                yield from re.findall(r"\w+", text) if node.names[0].name == "*" else (each.name for each in node.names)


def fail(summary, before, after, texts):
    lines = [summary]
    for title, findings in (("original", before), ("rewritten", after)):
        lines.append(f"--- findings in the {title} text")
        lines += [
            f"{name}:{each.span.line}: {each.code} {each.severity.value} {each.message}" for name, each in findings
        ]
    for name, text in texts.items():
        lines += [f"--- {name}", *(f"{number:4} {line}" for number, line in enumerate(text.splitlines(), 1))]
    pytest.fail("\n".join(lines), pytrace=False)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
@pytest.mark.parametrize("variant", CHAINS)
def test_rewrites_change_no_finding(variant, case, lint):
    old = new = texts_of(case)
    trails = {name: [] for name in old}
    for rewrite, meaning in map(REWRITES.get, CHAINS[variant]):
        sources = {name: Source(text, exported(name, new) if len(new) > 1 else ()) for name, text in new.items()}
        new = {}
        for name, source in sources.items():
            new[name], origins = apply(source.text, rewrite(source))
            trails[name].append(origins)
            assert meaning(new[name]) == meaning(source.text), f"{rewrite.__name__} is at fault:\n{new[name]}"

    def summary(name, finding, *, rewritten):
        offset = Source((new if rewritten else old)[name]).offset(finding.span.line, finding.span.column)
        for origins in reversed(trails[name]) if rewritten else ():
            offset = origins[offset]
        return f"{name}:{Source(old[name]).statement_line(offset)} {finding.code} {finding.severity.value}"

    before, after = lint(case, "original", old), lint(case, variant, new)
    expected = sorted(summary(*each, rewritten=False) for each in before)
    found = sorted(summary(*each, rewritten=True) for each in after)
    if found != expected:
        fail(f"{expected} became {found}", before, after, new)


@pytest.mark.parametrize("case", [case for case in CASES if case.path.is_file()], ids=lambda case: case.name)
def test_helpers_moved_to_another_file_give_the_same_codes(case, lint):
    """A finding may shift from the helper to the call that leads to it, but is neither lost nor doubled.

    A file cannot see its importers. So a layer's hard-coded CUDA, which a trace beside it would have explained, is
    TDL304 in a file of its own. Likewise, a model that leaves a program for the CPU may be meant for any device.
    """
    old = texts_of(case)
    moved = move_helpers(Source(old[case.path.name]))
    new = dict(zip((case.path.name, f"{HELPERS}.py"), moved, strict=True)) if moved else old
    before, after = lint(case, "original", old), lint(case, "helpers_moved", new)
    if case.code in ("TDL302", "trace") or case.name == "quiet/trace_cuda_in_uncaptured_method":
        after = [(name, finding) for name, finding in after if (name, finding.code) != (f"{HELPERS}.py", "TDL304")]
    if case.name == "TDL107/program_for_the_cpu":
        after = [(name, finding) for name, finding in after if (name, finding.code) != (f"{HELPERS}.py", "TDL107")]
    expected, found = (sorted(finding.code for _, finding in findings) for findings in (before, after))
    if found != expected:
        fail(f"{expected} became {found}", before, after, new)


def test_no_rewrite_is_idle():
    source = Source('"""Text."""\nimport torch  # text\n\ndef make():\n    return torch.ones(1)\n')
    assert move_helpers(source)
    assert sorted(REWRITES) == sorted(name for chain in CHAINS.values() for name in chain)
    for variant, (rewrite, _) in REWRITES.items():
        assert apply(source.text, rewrite(source))[0] != source.text, variant
