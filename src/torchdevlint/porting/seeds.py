"""CUDA's random generator, whose work another one does on other machines."""

from __future__ import annotations

import libcst as cst

from torchdevlint.fixes.codemods.changes import AddKeyword, ReplaceCallee
from torchdevlint.porting import chooser, guards
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import cuda

_STATES = {"torch.cuda.get_rng_state": chooser.GET_RNG, "torch.cuda.set_rng_state": chooser.SET_RNG}


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    callee, site, habits = scan.callee(node), scan.site(node), scan.survey.habits
    if callee in _STATES and not guards.runs_only_on_cuda(scan, node):
        return scan.rewrite(node, ReplaceCallee(site, scan.helper(_STATES[callee])))
    if callee == "torch.cuda.set_rng_state_all" and not _has_beside(scan, node, "set_rng_state"):
        problem = "restores nothing without CUDA"
        return scan.obstacle(node, problem, "restore `torch.get_rng_state()` too", needs_cuda=False)
    if callee not in cuda.SEEDERS or _has_beside(scan, node, "manual_seed"):
        return None
    if habits.seeds_host and not habits.needs_cuda:
        return None  # it is reproducible on the CPU already, with the numbers of another seed
    # The CPU has one generator for what were two, so a second seed would change the host's numbers.
    if habits.seeds_host or guards.is_guarded(scan, node):
        problem = "is the only seed here, and does not reach the CPU"
        return scan.obstacle(node, problem, "call `torch.manual_seed` on every machine", needs_cuda=False)
    every = [AddKeyword(site, "every_gpu", "True")] if callee.endswith("_all") else []
    return scan.rewrite(node, ReplaceCallee(site, scan.helper(chooser.SEED)), *every, needs_cuda=False)


def _has_beside(scan: Scan, call: cst.CSTNode, name: str) -> bool:
    """Whether torch's own function of that name, which serves the CPU, runs with the call."""
    flow = scan.flow
    others = (flow.parents[each] for each in (*flow.attributes(name), *flow.reads_of(name)))
    return any(
        scan.callee(each) in (f"torch.{name}", f"torch.random.{name}")
        and flow.function(each) is flow.function(call)
        and (guards.is_guarded(scan, call) or _are_neighbours(scan, each, call))
        for each in others
    )


def _are_neighbours(scan: Scan, one: cst.CSTNode, other: cst.CSTNode) -> bool:
    """A later seed starts the numbers anew, so an earlier one does not stand in for it."""
    flow = scan.flow
    first, last = sorted((flow.statement(one), flow.statement(other)), key=flow.start)
    block = next(each for each in flow.ancestors(first) if flow.holds(each, flow.start(last)))
    between = scan.inside(flow.statements_between(block, flow.start(first), flow.start(last)))
    is_repeated = any(
        isinstance(each, cst.For | cst.While) and not flow.holds(each, flow.start(one))
        for each in flow.ancestors(other)
    )
    calls = (each for each in between if type(each) is cst.Call)
    return not is_repeated and not any(cuda.may_draw(scan.callee(each), flow.name_of(each)) for each in calls)
