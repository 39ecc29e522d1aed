"""Imports are resolved in the layouts that people use, and a result depends on nothing but the files."""

import itertools

import pytest

from torchdevlint.checking import results
from torchdevlint.checking.check import check
from torchdevlint.checking.projects import project_of
from torchdevlint.settings import Settings

TENSOR = "import torch\n\n\ndef make():\n    return torch.ones(3, device='cuda')\n"
LAYER = TENSOR.replace("torch.ones(3, device='cuda')", "torch.nn.ReLU()")
NEWER_SYNTAX = "try:\n    pass\nexcept OSError, KeyError:\n    type Pair[T] = tuple[T, T]\n"


def user(imports, call="make"):
    """Has a finding exactly when `call` is found to give a tensor on a GPU. It never names a device itself."""
    return f"import numpy\n{imports}\nnumpy.array({call}())\n"


# In each, the file named main.py must reach TENSOR.
LAYOUTS = {
    "side by side": {"main.py": user("from maker import make"), "maker.py": TENSOR},
    "several on a line": {"main.py": user("import os, maker as m", "m.make"), "maker.py": TENSOR},
    "src": {"tests/main.py": user("from app.maker import make"), "src/app/__init__.py": "", "src/app/maker.py": TENSOR},
    "submodule": {
        "main.py": user("from app import maker", "maker.make"),
        "app/__init__.py": "",
        "app/maker.py": TENSOR,
    },
    "dotted": {"main.py": user("import app.a.maker", "app.a.maker.make"), "app/a/maker.py": TENSOR},
    "re-exported twice": {
        "main.py": user("from app import build", "build"),
        "app/__init__.py": "from .inner import make as build\n",
        "app/inner/__init__.py": "from app.inner.maker import (\n    make,  # why\n)\n",
        "app/inner/maker.py": TENSOR,
    },
    "stars": {
        "main.py": user("from app import *"),
        "app/__init__.py": "from .maker import *\n",
        "app/maker.py": TENSOR,
    },
    "relative": {
        "app/__init__.py": "",
        "app/a/__init__.py": "",
        "app/a/main.py": user("from .. import maker", "maker.make"),
        "app/maker.py": TENSOR,
        "maker.py": LAYER,
    },
    "package that imports its own module": {
        "main.py": user("from app import maker", "maker.make"),
        "app/__init__.py": "from . import maker\n",
        "app/maker.py": TENSOR,
    },
    "namespace package": {"run/main.py": user("from space.maker import make"), "space/maker.py": TENSOR},
    "package before a module": {
        "main.py": user("from maker import make"),
        "maker/__init__.py": TENSOR,
        "maker.py": LAYER,
    },
    "module before a bare folder": {"main.py": user("from maker import make"), "maker/a.py": "", "maker.py": TENSOR},
    "loose scripts": {
        "one/main.py": user("from utils import make"),
        "one/utils.py": TENSOR,
        "two/utils.py": LAYER,
        "utils.py": LAYER,
    },
    "script inside a package": {
        "app/__init__.py": "",
        "app/main.py": user("from maker import make"),
        "app/maker.py": TENSOR,
    },
    "nearer package without the submodule": {
        "__init__.py": "",
        "models/__init__.py": "",
        "models/utils/__init__.py": "",
        "models/main.py": user("from utils.maker import make"),
        "utils/__init__.py": "",
        "utils/maker.py": TENSOR,
    },
    "source root": {"run/main.py": user("from maker import make"), "libs/maker.py": TENSOR},
    "own folder before a source root": {
        "run/main.py": user("from maker import make"),
        "run/maker.py": TENSOR,
        "libs/maker.py": LAYER,
    },
    "local file with a library's name": {"main.py": user("from timm import make"), "timm.py": TENSOR},
    "newer syntax": {"main.py": user("from maker import make"), "maker.py": TENSOR + NEWER_SYNTAX},
    "lone carriage returns": {
        "main.py": user("from maker import make").replace("\n", "\r"),
        "maker.py": TENSOR.replace("\n", "\r"),
    },
    "import cycle": {
        "main.py": user("from maker import make"),
        "maker.py": "from other import build\nfrom main import make\n" + TENSOR,
        "other.py": "from maker import make as build\n",
    },
    "star cycle": {
        "main.py": user("from a import *"),
        "a.py": "import torch\nfrom b import *\nfrom main import *\n",
        "b.py": "from maker import *\nfrom a import *\n",
        "maker.py": "from b import *\n" + TENSOR,
    },
}

UNREACHABLE = {
    "another folder of scripts": {"one/main.py": user("from utils import make"), "two/utils.py": TENSOR},
    "package module with a library's name": {
        "app/__init__.py": "",
        "app/main.py": user("import torch\nfrom timm import make"),
        "app/timm.py": TENSOR,
    },
    "standard library": {"main.py": user("import torch\nfrom types import make"), "types.py": TENSOR},
    "outside the repository": {"main.py": user("from maker import make"), "../maker.py": TENSOR},
    "too many dots": {"main.py": user(f"import torch\nfrom {'.' * 40}maker import make"), "maker.py": TENSOR},
    "broken import": {"main.py": user("from maker import make"), "maker.py": TENSOR + "print 'a'\n"},
    "binary import": {"main.py": user("from maker import make"), "maker.py": TENSOR + "\0"},
    "name that only goes round": {
        "main.py": user("import torch\nfrom a import make"),
        "a.py": "from b import make\n",
        "b.py": "from a import make\n",
    },
    "inheritance cycle": {
        "main.py": user("import torch\nfrom a import A", "A().make"),
        "a.py": "from b import B\nclass A(B): pass\n",
        "b.py": "from a import A\nclass B(A): pass\n",
    },
}


class Tree:
    def __init__(self, folder, files):
        self.root = folder / "repository"
        (self.root / ".git").mkdir(parents=True)
        self.paths = [self.write(name, text) for name, text in files.items()]
        self.main = next(path for path in self.paths if path.name == "main.py")

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def project(self):
        return project_of(Settings(source_roots=(self.root / "libs",), root=self.root), self.main)

    def check(self, path, project=None):
        return check(path.read_bytes().decode(), path, Settings(), project or self.project())


@pytest.mark.parametrize("files", LAYOUTS.values(), ids=LAYOUTS)
def test_the_import_is_followed_in_any_order_warm_or_cold(tmp_path, files):
    tree = Tree(tmp_path, files)
    cold = {path: tree.check(path) for path in tree.paths}
    assert [finding.code for finding in cold[tree.main]] == ["TDL107"]
    for order in itertools.permutations(tree.paths, min(len(files), 3)):
        project = tree.project()
        assert [tree.check(path, project) for path in order] == [cold[path] for path in order]


@pytest.mark.parametrize("files", UNREACHABLE.values(), ids=UNREACHABLE)
def test_what_python_would_not_import_stays_unknown(tmp_path, files):
    tree = Tree(tmp_path, files)
    assert tree.check(tree.main) == []


@pytest.mark.parametrize("files", LAYOUTS.values(), ids=LAYOUTS)
def test_any_change_of_the_findings_shows_in_the_dependencies(tmp_path, files):
    tree = Tree(tmp_path, files)
    changes_that_mattered = 0
    others = [path for path in tree.paths if path != tree.main]
    rivals = [folder / "maker" / "__init__.py" for folder in (tree.main.parent, tree.root, tree.root / "libs")]
    for path, text in itertools.product([*others, *rivals, tree.main.with_name("__init__.py")], (LAYER, None)):
        project = tree.project()
        before, relied_on = tree.check(tree.main, project), project.disk.relied_on
        original = path.read_bytes() if path.exists() else None
        if text:
            tree.write(path, text)
        else:
            path.unlink(missing_ok=True)
        after = tree.check(tree.main)
        results._KEPT.clear()
        assert after == tree.check(tree.main)
        if after != before:
            changes_that_mattered += 1
            assert not tree.project().is_as_in(relied_on)
        if original is None:
            path.unlink(missing_ok=True)
        else:
            path.write_bytes(original)
    assert changes_that_mattered


def test_a_script_that_names_no_library_is_checked(tmp_path):
    model = "import torch\n\n\ndef build():\n    return torch.nn.Linear(3, 3)\n"
    script = "from maker import make\nfrom model import build\nprint(build()(make()))\n"
    tree = Tree(tmp_path, {"main.py": script, "maker.py": TENSOR, "model.py": model})
    assert [finding.code for finding in tree.check(tree.main)] == ["TDL102"]


def test_unsaved_text_does_not_leak_into_its_importers(tmp_path):
    tree = Tree(tmp_path, LAYOUTS["side by side"])
    project = tree.project()
    check(LAYER, tree.root / "maker.py", Settings(), project)
    assert [finding.code for finding in tree.check(tree.main, project)] == ["TDL107"]
