"""Checkpoints that are loaded to where they were saved from."""

from __future__ import annotations

import libcst as cst

from torchdevlint.codemods.changes import AddKeyword, Replace
from torchdevlint.porting import chooser, shapes
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import cuda
from torchdevlint.source import syntax


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    callee = scan.callee(node)
    if type(node) is not cst.Call or callee not in cuda.LOADERS:
        return None
    site, given = scan.site(node), shapes.argument(node, cuda.LOADERS[callee], "map_location")
    remap = scan.helper(chooser.REMAP)
    if callee == "torch.jit.load":  # it takes no function
        remap = f"None if {cuda.PROBE}() else {scan.best_device}"
    if given is None and shapes.is_spread(node):
        problem = "may put tensors back on CUDA, since its spread arguments are not known"
        return scan.obstacle(node, problem, "make sure that they hold a `map_location`", needs_cuda=False)
    if given is None:
        return scan.rewrite(node, AddKeyword(site, "map_location", remap), needs_cuda=False)
    if type(given) is cst.Dict and any(shapes.is_cuda_name(each.value) for each in given.elements):
        return scan.obstacle(given, "maps tensors to CUDA", "give one device")
    values = scan.flow.values(given) if type(given) is cst.Name else [given]
    unset = [each for value in values for each in shapes.options(value) if syntax.dotted(each) == "None"]
    if not unset or (type(given) is cst.IfExp and scan.calls_helper(given.orelse, chooser.BEST_DEVICE)):
        return None
    if type(given) is cst.Name:
        return scan.rewrite(
            node,
            Replace(site.at(given), f"{given.value} or ({remap})" if " " in remap else f"{given.value} or {remap}"),
            needs_cuda=False,
        )
    return scan.rewrite(
        node,
        *(Replace(site.at(each), remap if " " not in remap or each is given else scan.best_device) for each in unset),
        needs_cuda=False,
    )
