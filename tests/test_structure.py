"""What the import contracts in pyproject.toml cannot say."""

import ast
import subprocess
import sys
from pathlib import Path

import grimp

import torchdevlint

PACKAGE = Path(torchdevlint.__file__).parent
SOURCE_TEXT = {"text", "line_text", "code_for_node", "read_text"}


def test_the_largest_import_cycle_is_small():
    graph = grimp.build_graph("torchdevlint", cache_dir=None)
    cycles = ((graph.find_upstream_modules(name) & graph.find_downstream_modules(name)) for name in graph.modules)
    others = max(cycles, key=len)
    assert len(others) + 1 <= 5, others


def test_only_the_lowering_and_the_parser_import_libcst():
    graph = grimp.build_graph("torchdevlint", include_external_packages=True, cache_dir=None)
    assert {name.split(".")[1] for name in graph.find_modules_that_directly_import("libcst")} <= {"ir", "source"}


def test_the_analysis_and_the_rules_never_read_source_text():
    reads = [
        f"{path}:{node.lineno}"
        for folder in ("analysis", "rules")
        for path in (PACKAGE / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Attribute) and node.attr in SOURCE_TEXT
    ]
    assert reads == []


def test_libcst_is_not_imported_for_code_without_pytorch(tmp_path):
    (tmp_path / "plain.py").write_text("import numpy\n\nprint(numpy.pi)\n")
    command = [sys.executable, "-X", "importtime", "-m", "torchdevlint", "--no-cache", "--select=ALL", "plain.py"]
    imports = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True).stderr
    assert "torchdevlint.rules" in imports
    assert "libcst" not in imports
