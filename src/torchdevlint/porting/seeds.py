"""CUDA's random generator, whose work another one does on other machines."""

from torchdevlint import ir
from torchdevlint.fixes.codemods.changes import AddKeyword, ReplaceCallee
from torchdevlint.fixes.proofs import lookups
from torchdevlint.porting import chooser, guards
from torchdevlint.porting.habits import plain_name
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import cuda

_STATES = {"torch.cuda.get_rng_state": chooser.GET_RNG, "torch.cuda.set_rng_state": chooser.SET_RNG}
_SEEDERS = ("manual_seed", "seed_everything")


def read(scan: Scan, node: ir.Instruction) -> Place | None:
    callee, site = scan.callee(node), scan.site(node)
    if callee in _STATES and not guards.runs_only_on_cuda(scan, node):
        return scan.rewrite(node, ReplaceCallee(site, scan.helper[_STATES[callee]]))
    if callee == "torch.cuda.set_rng_state_all" and not _has_beside(scan, node, "set_rng_state"):
        return scan.doubt(node, "restores nothing without CUDA", "restore `torch.get_rng_state()` too")
    if callee not in cuda.SEEDERS or _has_beside(scan, node, "manual_seed"):
        return None
    if (seeds_host := scan.program.has(_seeds_host, *_SEEDERS)) and not scan.program.needs_cuda:
        return None  # it is reproducible on the CPU already, with the numbers of another seed
    # The CPU has one generator for what were two, so a second seed would change the host's numbers.
    if seeds_host or guards.is_guarded(scan, node):
        problem = "is the only seed here, and does not reach the CPU"
        return scan.doubt(node, problem, "call `torch.manual_seed` on every machine")
    every = [AddKeyword(site, "every_gpu", "True")] if callee.endswith("_all") else []
    return scan.adjust(node, ReplaceCallee(site, scan.helper[chooser.SEED]), *every)


def _seeds_host(node: ir.Instruction) -> bool:
    if ir.method_of(node) == "manual_seed":
        return plain_name(ir.receiver_of(node)) in ("torch", "th", "random", "default_generator")
    return type(node) is ir.Call and plain_name(node.func) in _SEEDERS


def _has_beside(scan: Scan, call: ir.Instruction, name: str) -> bool:
    """Whether torch's own function of that name, which serves the CPU, runs with the call."""
    return any(
        scan.callee(each.parent) in (f"torch.{name}", f"torch.random.{name}")
        and each.function is call.function
        and (guards.is_guarded(scan, call) or _are_neighbours(scan, each, call))
        for each in lookups.mentions(scan.file, name)
    )


def _are_neighbours(scan: Scan, one: ir.Instruction, other: ir.Instruction) -> bool:
    """A later seed starts the numbers anew, so an earlier one does not stand in for it."""
    first, last = sorted((one.statement, other.statement), key=lambda each: each.order)
    block = next(each for each in first.ancestors if each.holds(last))
    calls = lookups.calls_in(*(each for each in block.operands if first.order <= each.order < last.order))
    is_repeated = any(isinstance(each, ir.For | ir.While) and not each.holds(one) for each in other.ancestors)
    return not is_repeated and not any(cuda.may_draw(scan.callee(each), ir.name_of(each)) for each in calls)
