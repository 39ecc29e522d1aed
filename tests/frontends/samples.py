"""Small sources with well-known findings."""

import json

HEAD = "import torch\n\nmodel = torch.nn.Linear(2, 2)\n"

# TDL301 at 4:23, with a safe fix.
LOAD = HEAD + 'model.load_state_dict(torch.load("a.pt"))\n'
LOAD_FIXED = HEAD + 'model.load_state_dict(torch.load("a.pt", map_location="cpu"))\n'

# TDL301 at 5:12. The tensors escape, and may have been saved from MPS, so the fix is unsafe.
ESCAPING_LOAD = "import torch\n\n\ndef read(path):\n    return torch.load(path)\n\n\nDEVICE = 'mps'\n"

# TDL101 at 4:1.
DISCARDED = "import torch\n\nx = torch.ones(3)\nx.cuda()\n"

# TDL905, which is opt-in, at 3:1.
DEPRECATED = "import torch\n\ntorch.set_default_tensor_type(torch.DoubleTensor)\n"

# TDL101 in USER at 4:1, but only while MAKER returns a tensor.
MAKER = "import torch\n\n\ndef make():\n    return torch.ones(3)\n"
MODULE_MAKER = MAKER.replace("torch.ones(3)", "torch.nn.ReLU()")
USER = "from maker import make\n\nx = make()\nx.cuda()\n"

# TDL102 at 4:5, with its cause in MAKER.
MISMATCH = "import torch\nfrom maker import make\n\ny = make() + torch.ones(3).cuda()\n"

CLEAN = "import torch\n\nx = torch.ones(3)\n"


def code_cell(source):
    lines = source.splitlines(keepends=True)
    return {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": [], "source": lines}


def notebook(*cells, metadata=None, **layout):
    """As Jupyter saves it. A cell is its source, or a dictionary."""
    document = {
        "cells": [code_cell(cell) if isinstance(cell, str) else cell for cell in cells],
        "metadata": metadata or {"kernelspec": {"language": "python", "name": "python3"}},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    return json.dumps(document, **({"indent": 1, "ensure_ascii": False} | layout)) + "\n"
