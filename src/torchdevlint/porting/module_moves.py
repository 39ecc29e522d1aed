"""A module's move gives its weights new memory, which nothing else shares. On the CPU it does not."""

from torchdevlint import ir
from torchdevlint.fixes.proofs import lookups, objects
from torchdevlint.porting import chooser, effects, holders, onward, origins, shapes, sides, state
from torchdevlint.porting.holders import Beyond, Holder, Trail
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.porting.sides import Side
from torchdevlint.semantics import views

_OF_THE_FORM = lookups.ONLY_MEASURE | {"device"}


def read(scan: Scan, node: ir.Instruction) -> Place | None:
    if (move := sides.move_in(scan, node)) and shapes.is_module(scan, node) and _has_snapshot(scan, node, move.source):
        problem = "leaves the weights that were taken earlier as they are on CUDA, but not on the CPU"
        return scan.doubt(node, problem, "take them with `copy.deepcopy`")
    if type(node) is ir.Call and _loads_optimizer(scan, node) and _restores_from_host(scan, node):
        problem = "copies a state from the host on CUDA, but on the CPU goes on to change it"
        return scan.doubt(node, problem, "give it a `copy.deepcopy`")
    if (source := _made_a_weight(scan, node)) and scan.program.needs_cuda and _is_shared(scan, source):
        problem = "shares its memory with a weight until a move, which on the CPU is for good"
        return scan.doubt(source, problem, "give the weight a `.clone()`")
    return None


def _has_snapshot(scan: Scan, move: ir.Instruction, module: ir.Instruction) -> bool:
    for read in holders.readers(module):
        if read.scope.runner is not move.scope.runner or read.order >= move.order:
            continue
        while (call := ir.method_on(read)) and sides.move_in(scan, call):
            read = call
        taken = Holder(call, (None,)) if call and ir.method_of(call) == "state_dict" else None
        if ir.attribute_on(read) in views.STATE and ir.attribute_on(read.parent) in ("data", "detach"):
            taken = Holder(ir.method_on(read.parent) or read.parent.parent)
        if taken and (trail := onward.trail_of(scan, [taken])).ends:
            if trail.ends != {Beyond.VARIABLE} or any(each.order > move.order for each, _ in trail.holders):
                return True
    return False


def _loads_optimizer(scan: Scan, call: ir.Call) -> bool:
    if ir.method_of(call) != "load_state_dict" or not call.args:
        return False
    made = map(scan.callee, objects.constructors(receiver := ir.receiver_of(call)))
    return "optim" in ir.last_name(receiver).lower() or any(each.startswith("torch.optim.") for each in made)


def _aliases(scan: Scan, node: ir.Instruction) -> Trail:
    return onward.trail_of(scan, origins.trail_of(scan, node).holders)


def _restores_from_host(scan: Scan, call: ir.Call) -> bool:
    """An optimizer moves the state that it is given, where a module copies it into its own."""
    given = call.args[0].value
    loads = map(ir.call_of, _aliases(scan, given).nodes)
    is_loaded_twice = any(each and each is not call and _loads_optimizer(scan, each) for each in loads)
    is_reused = _is_taken_again(scan, given) or (is_loaded_twice and Side.HOST in sides.sides_of(scan, given))
    found = (each for depth in range(4) for each, _ in origins.trail_of(scan, given, (None,) * depth).holders)
    return (is_reused and scan.program.needs_cuda) or any(
        scan.calls_helper(each, chooser.UNSHARED) or getattr(sides.move_in(scan, each), "side", None) is Side.HOST
        for each in (ir.receiver_under(node, ["clone"]) for node in found)
    )


def _made_a_weight(scan: Scan, node: ir.Instruction) -> ir.Instruction | None:
    match node:
        case ir.Attribute(_, "data", stored=True) if not holders.is_own(node):
            return ir.assigned_to(node)
        case ir.Call(ir.Attribute(name="register_buffer"), positional=[name, given, *_]):
            later = (each for each in _aliases(scan, given).holders if each.node.scope is not node.scope)
            is_changed = any(effects.changes(scan, each) for each in later if not ir.call_of(each.node))
            return given if is_changed or state.is_changed(scan.program, shapes.text_of(name)) else None
        case ir.Call(positional=[given, *_], keywords=keywords) if (
            (ir.method_of(node) == "load_state_dict" and "assign" in keywords)
            or ir.name_of(node) == "vector_to_parameters"
            or (scan.callee(node) == "torch.nn.Embedding.from_pretrained" and "freeze" in keywords)
            or (scan.callee(node) == "torch.nn.Parameter" and "requires_grad" not in keywords)
        ):
            return given
    return None


def _is_shared(scan: Scan, source: ir.Instruction) -> bool:
    """Whether a tensor of the host is used again, after it has become a weight."""
    trail = origins.trail_of(scan, source)
    if any(sides.move_in(scan, each) for each in trail.nodes):
        return False
    later = (each for each in scan.nodes if sides.move_in(scan, each) and shapes.is_module(scan, each))
    if Beyond.STATE in trail.ends:  # another module's
        return any(each.scope is source.scope and each.order > source.order for each in later)
    if Beyond.OTHER_CODE in trail.ends and ir.name_of(ir.call_of(source) or source) == "from_pretrained":
        return True  # its callers keep the table
    names = [each for each in trail.nodes if type(each) is ir.Name]
    reads = (read for name in names for read in ir.other_reads(name) if read.order > name.order)
    is_used_again = any(ir.attribute_on(read) not in _OF_THE_FORM for read in reads) or _is_taken_again(scan, source)
    return is_used_again and sides.sides_of(scan, source) <= {Side.HOST} and any(later)


def _is_taken_again(scan: Scan, value: ir.Instruction) -> bool:
    """Whether the next pass of a loop, or the next call, takes the same memory of the host."""
    again = (each for each, _ in origins.trail_of(scan, value).holders if holders.is_read_again(each))
    return any(Side.HOST in sides.sides_of(scan, each, keys) for each in again for keys in ((), (None,)))
