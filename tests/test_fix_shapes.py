"""Every kind of edit on awkward code, with the exact text that it must give.

`⟦old|new⟧` marks an edit. A source with no mark has a finding that must get no fix.
"""

import ast
import re

import pytest

from torchdevlint.checking.check import check, fix
from torchdevlint.linker import Project
from torchdevlint.settings import Settings

MARK = re.compile(r"⟦(.*?)\|(.*?)⟧", re.DOTALL)
HEAD = """\
"Doc."
import torch
from torch import nn
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
x = torch.ones(4, device=device)
"""
CPU = '⟦|, map_location="cpu"⟧'
# Where the result of the load is kept.
IF_NEEDED = '⟦|, map_location=None if torch.cuda.is_available() else "cpu"⟧'
# No Python before 3.14 reads this, so the file has no outline there.
NEWER_SYNTAX = "try:\n    type Pair[T] = tuple[T, T]\nexcept OSError, KeyError:\n    pass\n"


def layer(setup, forward="return x * self.scale"):
    return (
        f"class Net(nn.Module):\n    def __init__(self, device):\n        super().__init__()\n        {setup}\n"
        f"    def forward(self, x):\n        {forward}\n"
    )


def traced(expression):
    net = f"class Net(nn.Module):\n    def forward(self, x):\n        return x + {expression}\n"
    return net + 'torch.jit.trace(Net(), torch.ones(4)).save("net.pt")\n'


def stack(layers):
    return layer(f"self.layers = {layers}", "return [part(x) for part in self.layers]") + "Net(device)\n"


MODEL = "model = nn.Linear(2, 2)\n"
BUILD = "optimizer = torch.optim.SGD(model.parameters(), lr=0.1)\n"


def hoisted(move, over=BUILD):
    return f"{MODEL}⟦|{move}⟧{over}⟦{move}|⟧"


SHAPES = {
    "TDL301": {  # AddKeyword
        "trailing comma": f"torch.load(p{CPU},)\n",
        "one argument a line": 'torch.load(\n    p,  # why\n⟦|    map_location="cpu",\n⟧)\n',
        "no trailing comma": f"torch.load(\n    p{CPU}  # why\n)\n",
        "bracket on the last line": f"torch.load(p,\n           weights_only=True{CPU})\n",
        "argument of several lines": 'torch.load(\n    join(\n        a),\n⟦|    map_location="cpu",\n⟧)\n',
        "comma on the next line": f"torch.load(\n    p{CPU}  # why\n    ,\n)\n",
        "tabs": 'if x:\n\ttorch.load(\n\t\tp,\n⟦|\t\tmap_location="cpu",\n⟧\t)\n',
        "parentheses": f"(torch.load)(((p)){CPU})\n",
        "lone generator": 'torch.load(⟦|(⟧p for p in ps⟦|), map_location="cpu"⟧)\n',
        "walrus": f"torch.load(q := p{CPU})\n",
        "await": f"async def f():\n    return torch.load(await p(){IF_NEEDED})\n",
        "two on a line": f"a = torch.load(p{IF_NEEDED}); b = torch.load(q{IF_NEEDED});\n",
        "nested": f"torch.load(torch.load(p{IF_NEEDED}){CPU})\n",
        "one-line suite": f"if p: a = torch.load(p{IF_NEEDED})\n",
        "continuation": f"a = \\\n  torch.\\\n  load(p{IF_NEEDED})\n",
        "continuation after a semicolon": f"a = 1; \\\nb = torch.load(p{IF_NEEDED})\n",
        "continuation before a semicolon": f"a = torch.load(p{IF_NEEDED}) \\\n;\n",
        "lone backslash": f"def f():\n    a = 1 + \\\n\\\n 2\n\\\n    return torch.load(p{IF_NEEDED})\n",
        "comment ending in a backslash": f"a = 1  # C:\\\ndef f():\n    torch.load(p{CPU})\n",
        "f-string": "print(f\"{torch.load(p⟦|, map_location=None if torch.cuda.is_available() else 'cpu'⟧)!r:>9}\")\n",
        "after an f-string": f"print(f\"{{p}}\", torch.load(p{IF_NEEDED}), f'{{p}}')\n",
        "f-string that prints its source": 'print(f"{torch.load(p)=}")\n',
        "no quote is left": "print(f\"{f'{torch.load(p)}'}\")\n",
        "non-ASCII": f'é = "模型😀"; torch.load("ü"{CPU})\n',
        "form feed": f"\f\n\fdef f():\n\f    torch.load(p{CPU})\n",
        "space before a colon": f"try:\n    pass\nexcept OSError :\n    pass\nelse:\n    torch.load(p{CPU})\n",
        "mixed indents": f"if p:\n \ta = 1\n \tif p:\n \t torch.load(p{CPU})\n",
        "mixed line ends": 'a = 1\rtorch.load(\r\n  p,\r\n⟦|  map_location="cpu",\r\n⟧)\n',
        "no final newline": f"torch.load(p{CPU})",
        "one-line class": f"class A: a = 1; b = torch.load(p{IF_NEEDED})\n",
        "class with a continued header": f"class A: \\\n    b = torch.load(p{IF_NEEDED})\n",
        "long decorators": f"@a(\n  1)\n@b\nclass A(\n  B,\n):\n  @c(\n2)\n  def f(self): torch.load(p{CPU})\n",
        "decorator in brackets": f"class A:\n  @(\n    c\n  )\n  def f(self): torch.load(p{CPU})\n",
        "odd comments": f"class A:  # a\n# b\n    a = 1\n  # c\n       # d\n    def f(self):\n# e\n"
        f"        torch.load(p{CPU})\n      # f\n",
    },
    "TDL107": {  # Append
        "chain over lines": "y = (\n    x⟦|.cpu()⟧  # why\n    .numpy()\n)\n",
        "continuation": "y = x⟦|.cpu()⟧ \\\n    .numpy()\n",
        "own parentheses": "y = (x + 1)⟦|.cpu()⟧.numpy()\n",
        "operator": "import numpy\nnumpy.array(⟦|(⟧x + 1⟦|).cpu()⟧)\n",
        "sign": "import numpy\nnumpy.array(⟦|(⟧-x⟦|).cpu()⟧)\n",
        "conditional": "import numpy\nnumpy.array(⟦|(⟧x if p else x * 2⟦|).cpu()⟧)\n",
        "walrus": "import numpy\nnumpy.array(⟦|(⟧y := x⟦|).cpu()⟧)\n",
        "two on a line": "x⟦|.cpu()⟧.numpy(), x[0]⟦|.cpu()⟧.numpy()\n",
        "f-string": 'print(f"{x⟦|.cpu()⟧.numpy()}")\n',
    },
    "TDL305": {
        "before a keyword": 'd = "cuda" if(torch.cuda.is_available)⟦|()⟧else "cpu"\n',
    },
    "TDL306": {
        "touching a keyword": 'n = 1 if "cuda" == (device)⟦|.type ⟧else 2\n',
    },
    "TDL304": {  # Replace, ReplaceMethodCall
        "string": 'y = torch.ones(4, device=(⟦"cuda"|device⟧))\n',
        "chain over lines": "y = (torch.ones(4)  # why\n     .⟦cuda()|to(device)⟧)\n",
        "in an f-string": 'print(f"{torch.ones(4).⟦cuda()|to(device)⟧}")\n',
    },
    "TDL303": {  # ReplaceCallee, DropArgument
        "trailing comma": traced(
            "⟦torch.ones|x.new_ones⟧(\n            4⟦,\n            device=x.device|⟧,\n"
            "⟦|            dtype=torch.get_default_dtype(),\n⟧        )"
        ),
        "first keyword": traced(
            "⟦torch.ones|x.new_ones⟧(⟦device=x.device, |⟧size=(4,)⟦|, dtype=torch.get_default_dtype()⟧)"
        ),
        "comment in the way": traced("torch.ones(4,  # why\n            device=x.device)"),
    },
    "TDL502": {
        "in the middle": 'y = x.to(("cpu")⟦, non_blocking=(True)|⟧, copy=True)\nprint(y.sum())\n',
        "first": 'y = x.to(⟦non_blocking=True, |⟧device="cpu")\nprint(y.sum())\n',
        "comment after it": 'y = x.to(\n    "cpu"⟦,\n    non_blocking=True|⟧,  # why\n)\nprint(y.sum())\n',
        "walrus": 'y = x.to("cpu", non_blocking=(lazy := True))\nprint(y.sum(), lazy)\n',
    },
    "TDL902": {
        "chain over lines": "y = (torch.zeros(4⟦|, device=device⟧)⟦\n     .to(device)|⟧)\n",
        "continuation": "y = torch.zeros(4⟦|, device=device⟧)⟦ \\\n    .to(device)|⟧\n",
        "parentheses": "y = (torch.zeros(4⟦|, device=device⟧))⟦.to(device)|⟧ + 1\n",
        "comment in the way": "y = (torch.zeros(4)  # why\n     .to(device))\n",
    },
    "TDL101": {  # AssignBack
        "semicolons": "a = b = torch.ones(4); ⟦|a = ⟧a.to(device); ⟦|b = ⟧b.cuda()  # why\n",
        "one-line suite": "a = torch.ones(4)\nif p:⟦|a = ⟧a.to(device)\n",
        "parentheses": "a = torch.ones(4)\n⟦|a = ⟧((a)\n .to(device))\n",
        "item": 'a = {"k": torch.ones(4)}\n⟦|a["k"] = ⟧a["k"].to(device)\n',
        "call in the target": "a = [torch.ones(4)]\na[next(p)].to(device)\n",
        "comprehension": "a = [torch.ones(4)]\n[b.to(device) for b in a]\n",
        "parameter": "def f(a: torch.Tensor):\n    ⟦|a = ⟧a.to(device)\n    return a\n",
        "local": "def f():\n    a, b = torch.ones(4), 1\n    ⟦|a = ⟧a.to(device)\n    return a\n",
        "global": "a = torch.ones(4)\ndef f():\n    a.to(device)\n    return a\nf()\n",
        "declared global": "a = torch.ones(4)\ndef f():\n    global a\n    ⟦|a = ⟧a.to(device)\nf()\n",
        "closure": "def f():\n    a = torch.ones(4)\n    def g():\n        a.to(device)\n    g()\n",
    },
    "TDL203": {  # MoveInside
        "operator": layer("self.scale = nn.Parameter(⟦|(⟧torch.ones(4) * 2⟦|).to(device)⟧)⟦.to(device)|⟧"),
        "keywords": layer("self.scale = nn.Parameter(data=torch.ones(4)⟦|.cuda(0)⟧, requires_grad=True,)⟦.cuda(0)|⟧"),
        "data second": layer("self.scale = nn.Parameter(requires_grad=True, data=torch.ones(4)).to(device)"),
    },
    "TDL104": {  # RegisterBuffer
        "semicolon": layer('a = 1; self.⟦scale=|register_buffer("scale", ⟧torch.ones(4)⟦|, persistent=False)⟧  # why'),
        "parentheses": layer('self.⟦scale = |register_buffer("scale", ⟧(\n  torch.ones(4)\n)⟦|, persistent=False)⟧'),
        "continuation": layer('self.⟦scale = \\\n  |register_buffer("scale", ⟧torch.ones(4)⟦|, persistent=False)⟧'),
        "another target after it": layer("self.scale = self.other = torch.ones(4)"),
        "another target before it": layer("other = self.scale = torch.ones(4)"),
        "unpacking": layer("self.scale, a = torch.ones(4), 1"),
        "annotation": layer("self.scale: torch.Tensor = torch.ones(4)"),
        "one-line suite": layer("if device: self.scale = torch.ones(4)"),
        "private name": layer("self.__scale = torch.ones(4)", "return x * self.__scale"),
        "name that Python normalises": layer("self.\xb5 = torch.ones(4)", "return x * self.\xb5"),
    },
    "TDL105": {  # WrapInCall
        "several lines": stack("⟦|nn.ModuleList(⟧[\n  nn.Linear(4, 4),  # why\n  nn.ReLU(),\n]⟦|)⟧"),
        "bare tuple": stack("⟦|nn.ModuleList((⟧nn.Linear(4, 4), nn.Linear(4, 4)⟦|))⟧"),
        "shadowed alias": stack("⟦|torch.nn.ModuleList(⟧[torch.nn.Linear(4, 4)] * 2⟦|)⟧") + "def f(nn): pass\n",
    },
    "TDL905": {  # Replace, AddFirstArgument
        "keyword": 'a = ⟦torch.cuda.amp|torch.amp⟧.autocast(⟦|"cuda", ⟧enabled=p)\n',
        "one argument a line": 'a = torch.⟦cuda.|⟧amp.GradScaler(\n⟦|    "cuda",\n⟧    enabled=p,  # why\n)\n',
        "comment in the name": "a = (torch.cuda  # why\n     .memory_⟦cached|reserved⟧())\n",
        "comment in a name that is replaced": "a = (torch.cuda  # why\n     .amp.autocast())\n",
        "f-string": "print(f\"{torch.⟦cuda.|⟧amp.autocast(⟦|'cuda'⟧)}\")\n",
    },
    "TDL201": {  # Hoist
        "comment on the line": hoisted("model.to(device)  # why\n"),
        "several lines": hoisted("model = model.to(\n    device\n);\n"),
        "comments above": hoisted("# Move it\nmodel.to(device)\n", f"# Build it\n{BUILD}"),
        "cell marker": f"{MODEL}⟦|model.to(device)\n⟧{BUILD}# %%\n⟦model.to(device)\n|⟧",
        "string above": hoisted("model.to(device)\n", f'{BUILD}a = """\n# text"""\n'),
        "last line": f"{MODEL}⟦|model.to(device)\n⟧{BUILD[:-1]}⟦\nmodel.to(device)|⟧",
        "semicolon": f"{MODEL}{BUILD}a = 1; model.to(device)\n",
        "same line": f"{MODEL}{BUILD[:-1]}; model.to(device)\n",
        "one-line suite": hoisted("if p: model.to(device)\n"),
        "continuation": f"{MODEL}{BUILD}model.to(device) \\\n;\n",
    },
}

USE = "print(⟦memory_cached|torch.cuda.memory_reserved⟧())\n"
FROM = "from torch.cuda import memory_cached\n"
IMPORTS = {
    "docstring and __future__": f'"""Doc.\n\nimport this\n"""\nfrom __future__ import annotations\n'
    f"⟦|import torch\n⟧{FROM}{USE}",
    "after the environment is set": f'import os\nos.environ["A"] = "1"\n⟦|import torch\n⟧{FROM}{USE}',
    "once for two fixes": f"⟦|import torch\n⟧{FROM}{USE}{USE}",
    "imported too late": f"⟦|import torch\n⟧{FROM}{USE}import torch\n",
    "alias": "import torch.cuda as c\nprint(c.memory_⟦cached|reserved⟧())\n",
    "in a function": "def f():\n    import torch\n    return torch.cuda.memory_⟦cached|reserved⟧()\n",
    "optional import": f"import os\ntry:\n    {FROM}except ImportError:\n    pass\ndef f(): return memory_cached()\n",
    "no import at the top": f"def f():\n    {FROM}    return memory_cached()\n",
    "name taken by a parameter": f"{FROM}def f(torch): return memory_cached()\n",
    "name taken by an import": f"{FROM}from lamps import torch\nmemory_cached()\n",
    "through a project module": f"from gpu import (\n    memory_cached,\n)  # cuda\n⟦|import torch\n⟧{USE}",
}

CASES = [
    *(
        pytest.param(code, HEAD + marked, id=f"{code} {name}")
        for code, shapes in SHAPES.items()
        for name, marked in shapes.items()
    ),
    *(pytest.param("TDL905", marked, id=name) for name, marked in IMPORTS.items()),
]


def assert_fixed(folder, code, marked):
    source, expected = MARK.sub(r"\1", marked), MARK.sub(r"\2", marked)
    path, settings, project = folder / "main.py", Settings(select=(code, "TDL001")), Project()
    (folder / "gpu.py").write_text(FROM)
    assert {finding.code for finding in check(source, path, settings, project)} == {code}
    assert fix(source, path, settings, unsafe=True, project=project).text == expected
    assert fix(expected, path, settings, unsafe=True).text == expected
    return expected


@pytest.mark.parametrize(("code", "marked"), CASES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
def test_exact_text(tmp_path, code, marked, line_end):
    expected = assert_fixed(tmp_path, code, re.sub(r"(?<!\r)\n", line_end, marked))
    compile(expected, "main.py", "exec")


@pytest.mark.parametrize(("code", "marked"), CASES)
def test_the_same_in_a_file_with_newer_syntax(tmp_path, code, marked):
    if marked.endswith("\n"):
        assert_fixed(tmp_path, code, marked + NEWER_SYNTAX)
    else:
        assert_fixed(tmp_path, code, marked.replace(HEAD, HEAD + NEWER_SYNTAX))


@pytest.mark.parametrize("statement", ["(a): int = 1\n", "def f():\n    (a): int = 1\n"])
def test_a_statement_that_only_libcst_refuses_hides_nothing_else(tmp_path, statement):
    marked = f"{HEAD}{statement}a = torch.load(p{IF_NEEDED})\n"
    source = MARK.sub(r"\1", marked)
    ast.parse(source)
    fixed = fix(source, tmp_path / "main.py", Settings(), unsafe=True)
    assert fixed.text == MARK.sub(r"\2", marked)
    assert {finding.code for finding in fixed.findings} <= {"TDL001"}  # a later LibCST may read it
