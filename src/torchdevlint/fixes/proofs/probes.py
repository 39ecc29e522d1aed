"""Whether calling `is_available` changes only runs that failed."""

from collections.abc import Iterator

from torchdevlint import ir
from torchdevlint.domain.sites import Site
from torchdevlint.fixes.proofs import objects, tensors
from torchdevlint.fixes.proofs.failures import may_be_caught, runs_unseen_code
from torchdevlint.linker import Project
from torchdevlint.semantics import guarantees


def calling_is_safe(probe: Site) -> bool:
    """The call differs only without CUDA, and there the branch that was always taken surely failed."""
    project, node, branch = probe.project, probe.node, probe.node.parent
    if ir.qualified(node) != "torch.cuda.is_available" or not isinstance(branch, ir.If | ir.Choice):
        return False
    if type(branch) is ir.If and type(branch.orelse) is not ir.Block and any(ir.target_names(branch.body)):
        return False  # the name would be unbound without a GPU
    return any(
        ir.runs_with(part, placement)
        and not may_be_caught(project, placement)
        and not runs_unseen_code(node, placement)
        for part in branch.body.descendants
        for placement in _placements_on_cuda(project, part, branch)
        if ir.runs_with(branch.body, part)
    )


def _placements_on_cuda(project: Project, node: ir.Instruction, branch: ir.If | ir.Choice) -> Iterator[ir.Instruction]:
    if ir.method_of(node) == "cuda" and _holds_tensors(project, ir.receiver_of(node)):
        yield node
    elif (ir.string_of(node) or "").partition(":")[0] == "cuda":
        yield from _placements_with(project, node, branch)


def _placements_with(project: Project, device: ir.Instruction, branch: ir.If | ir.Choice) -> Iterator[ir.Instruction]:
    """The calls that put a tensor on this device, when the branch has been taken."""
    for use in ir.uses(branch if device is branch.body else device):
        call = ir.call_of(use)
        if type(use) is ir.Name and not _is_from(use, device, branch):
            continue
        if call and ir.callee(call) == "torch.device":
            yield from _placements_with(project, call, branch)
        elif call and _places(project, call, use):
            yield call


def _places(project: Project, call: ir.Call, device: ir.Instruction) -> bool:
    if ir.method_of(call) == "to":
        return _holds_tensors(project, ir.receiver_of(call))
    return tensors.is_device_of_factory(device)


def _is_from(name: ir.Name, device: ir.Instruction, branch: ir.If | ir.Choice) -> bool:
    """No other assignment comes between the branch's own and this read."""
    others = (each for each in ir.definitions(name) if each.holder is not device.statement)
    return all(
        each.region and (each.since < branch.order or (branch.orelse and branch.orelse.holds(each.holder)))
        for each in others
    )


def _holds_tensors(project: Project, node: ir.Instruction) -> bool:
    """A module without weights moves anywhere."""
    is_layer = type(node) is not ir.Attribute and objects.layer_kinds(node) & guarantees.PROJECTIONS
    return bool(is_layer or tensors.tensors_in(project).sure(node))
