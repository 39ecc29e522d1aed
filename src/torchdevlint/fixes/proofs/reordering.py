"""Whether a model's move can go before its optimizer.

The move then crosses some statements. That is safe if each is of a kind that neither depends on where the model is,
nor changes it, nor can skip the move.
"""

from typing import NamedTuple

from torchdevlint import ir
from torchdevlint.domain.events import LateMove
from torchdevlint.domain.sites import Site
from torchdevlint.fixes.proofs import devices, lookups, objects
from torchdevlint.fixes.proofs.failures import may_be_caught
from torchdevlint.semantics import conventions, layers

_BUILTINS = frozenset(f"builtins.{name}" for name in "list dict len int float min max".split())
_INDIFFERENT_CALLS = _BUILTINS | {"itertools.chain", "os.path.exists", "os.path.isfile", "os.path.join"}
_CALL_BACK = frozenset({"LambdaLR", "MultiplicativeLR", "CyclicLR"})
_SWITCHES = frozenset({"train", "eval", "zero_grad"})
_TRAIN = frozenset({"zero_grad", "step", "load_state_dict"})
_PARAMETER_LISTS = frozenset({"parameters", "named_parameters"})
_PROPERTIES = frozenset({"property", "cached_property"})
_TELLS_THE_DEVICE = frozenset({"device", "is_cuda", "is_cpu", "data"})
_OPAQUE = ir.Walrus | ir.Yield | ir.Comprehension | ir.Lambda | ir.Pattern


class Reorder(NamedTuple):
    """The statements that go up: the move, after any that only name its device."""

    hoisted: list[Site]
    before: Site


def reorder(move: LateMove) -> Reorder | None:
    """The move is not guarded by an exit above it, and what it names has its value there already."""
    built = next((site for site in move.optimizer.chain() if site.activation is move.site.activation), None)
    if built is None or move.after_training or not move.site.is_checked:  # steps on the CPU had their inputs there
        return None
    first, moving = built.node.statement, _statement_of(move.site.node)
    if moving is None or moving is first or moving.parent is not first.parent:
        return None
    crossed = _crossed(first, moving)
    read = {ir.dotted(part) for part in moving.descendants} - {None}
    hoisted = [*(each for each in crossed if _defines_device(each, read)), moving]
    crossed = [each for each in crossed if each not in hoisted]
    if ir.exits_between(first, moving) or not all(_can_cross(each, crossed) for each in hoisted):
        return None
    return Reorder([built.at(each) for each in hoisted], built.at(first))


def _statement_of(move: ir.Instruction) -> ir.Instruction | None:
    """The move's own statement, or the `if` that holds nothing but moves and settings of the backends."""
    statement = move.statement
    if getattr(statement, "value", None) is not move or not _is_move(statement):
        return None
    guard = statement.parent.parent
    if type(guard) is ir.If and guard.orelse is None and _is_setting(guard.test):
        if all(_is_move(each) or _tunes_cudnn(each) for each in guard.body.statements):
            return guard
    return statement


def _tunes_cudnn(statement: ir.Instruction) -> bool:
    match statement:
        case ir.Assign([target], None, ir.Const()):
            return ir.qualified(target).startswith("torch.backends.")
    return False


def _is_move(statement: ir.Instruction) -> bool:
    match statement:
        case ir.Discard(call) | ir.Assign(_, None, ir.Call() as call) if ir.method_of(call) in layers.MOVE_METHODS:
            return all(map(ir.dotted, (ir.receiver_of(call), *ir.targets_of(call))))
    return False


def _is_setting(expression: ir.Instruction) -> bool:
    calls = (ir.callee(part) for part in expression.descendants if isinstance(part, ir.Call | ir.Walrus | ir.Pattern))
    return all(each == "torch.device" or each.endswith(".is_available") for each in calls)


def _defines_device(statement: ir.Instruction, wanted: set[str | None]) -> bool:
    match statement:
        case ir.Assign([target], None, ir.Instruction() as value) if ir.dotted(target) in wanted:
            return _is_setting(value) and conventions.names_device(ir.last_name(target))
    return False


def _can_cross(statement: ir.Instruction, crossed: list[ir.Instruction]) -> bool:
    """Neither side writes what the other names. `model = model.to(device)` writes what was there."""
    own = [part for part in statement.descendants if ir.dotted(part)]
    others = [part for each in crossed for part in each.descendants]
    moved = {ir.dotted(ir.receiver_of(part)) for part in statement.descendants if ir.method_of(part)}
    written = {ir.dotted(part) for part in own if part.stored} - moved
    attributes = {part.name for part in own if type(part) is ir.Attribute}
    if any(map(statement.file.functions, attributes - layers.MOVE_METHODS)):
        return False  # a property may read anything
    for part in others:
        is_changed = part.stored and ir.last_name(part) in map(ir.last_name, own)
        is_bound = type(part) is ir.Import or (type(part) is ir.Declare and not written.isdisjoint(part.names))
        if is_changed or is_bound or ir.dotted(part) in written or ir.callee(part).endswith(".set_device"):
            return False
    return True


def hoisting_is_safe(move: LateMove, plan: Reorder) -> bool:
    """State that is made earlier will then be on the GPU, so the step that failed for want of it must always follow."""
    hoisted = [each.node for each in plan.hoisted]
    crossed = [each for each in _crossed(plan.before.node, hoisted[-1]) if each not in hoisted]
    if (
        move.is_custom
        or may_be_caught(move.site.project, hoisted[-1])
        or not all(_is_inert(move, each) for each in crossed)
    ):
        return False
    if lookups.near(move.site, "set_overwrite_module_params_on_conversion"):
        return False
    if any(_may_run_own_code(move.site, part) for each in crossed for part in each.descendants):
        return False
    arguments = [part.value for part in move.site.node.operands if type(part) is ir.Argument]
    if len(arguments) > 1 or not all(_is_setting(each) for each in arguments):
        return False
    calls = lookups.calls_in(*crossed)
    restored = [call for call in calls if ir.method_of(call) == "load_state_dict" and not _loads_model(move, call)]
    states = [*restored, *(call for call in calls if _makes_state(call))]
    if not states:  # only a run that fails may load its weights after the move, which unties buffers
        return not any(_loads_model(move, call) for call in calls)
    # With a dtype in the place of the device, the state would get that dtype.
    if ir.method_of(move.site.node) == "to" and not all(devices.is_device(each) for each in arguments):
        return False
    owners = {ir.dotted(ir.root_of(call)) for call in calls if ir.method_of(call) in _PARAMETER_LISTS}
    return len(states) == 1 and len(owners) <= 1 and not move.undone and _always_steps(move) and _only_trains(move)


def _may_run_own_code(site: Site, node: ir.Instruction) -> bool:
    """A property, or a class's own `parameters`, that does more than give a value. It may copy weights or add some."""
    for function in lookups.functions(site, node.name) if type(node) is ir.Attribute else ():
        is_implicit = function.name in _PARAMETER_LISTS or lookups.decorators(function) & _PROPERTIES
        work = (each for each in function.body.statements if type(each) is not ir.Return)
        if is_implicit and not all(type(each) is ir.Discard and type(each.value) is ir.Const for each in work):
            return True
    return False


def _loads_model(move: LateMove, call: ir.Call) -> bool:
    """It copies the weights to wherever the model is."""
    is_model = ir.dotted(ir.receiver_of(call)) == ir.dotted(ir.receiver_of(move.site.node))
    return is_model and ir.method_of(call) == "load_state_dict" and call.keywords.keys() <= {"strict"}


def _makes_state(call: ir.Call) -> bool:
    return ir.callee(call).removeprefix("torch.optim.") in layers.EAGER_STATE_OPTIMIZERS


def _only_trains(move: LateMove) -> bool:
    """Nothing else can read the optimizer's state, or take the model back to the CPU."""
    model, built = ir.receiver_of(move.site.node), move.optimizer.node
    if type(model) is not ir.Name or not move.optimizer.is_checked or not lookups.has_one_name(model):
        return False
    reads = (read for read in move.site.file.reads_of(model.name) if read is not model)
    is_local = all(each.scope is not move.site.file.scope for each in ir.definitions(model))
    if is_local:  # what ran before the optimizer was built cannot tell
        reads = (each for each in reads if each.function is model.function)
        reads = (each for each in reads if each.order > built.order or not ir.call_of(each))
    if not all(_only_runs(read) or built.holds(read) for read in reads):
        return False
    return all(ir.attribute_on(use) in _TRAIN for use in ir.uses(built))


def _only_runs(model: ir.Name) -> bool:
    method = ir.method_on(model)
    is_switch = method is not None and ir.method_of(method) in _SWITCHES and type(method.parent) is ir.Discard
    is_used = type(model.parent) is ir.Call or ir.method_of(method) in ("state_dict", "load_state_dict")
    return is_switch or is_used


def _always_steps(move: LateMove) -> bool:
    step = move.step
    if step is None or step.activation is not move.site.activation or may_be_caught(step.project, step.node):
        return False
    return ir.leads_to(move.site.node, step.node) and not objects.may_be_hooked(move.site)


def _crossed(first: ir.Instruction, moving: ir.Instruction) -> list[ir.Instruction]:
    return [each for each in first.parent.operands if first.order <= each.order < moving.order]


def _is_inert(move: LateMove, statement: ir.Instruction | None) -> bool:
    match statement:
        case ir.If(test, body, orelse):
            return _is_indifferent(move, test) and _is_inert(move, body) and _is_inert(move, orelse)
        case ir.Block(statements):
            return all(_is_inert(move, each) for each in statements)
        case ir.Assign(targets, _, ir.Instruction() as value):
            is_own = (ir.class_of_self(t.value) if type(t) is ir.Attribute else type(t) is ir.Name for t in targets)
            is_entry = type(value) is ir.Subscript and lookups.is_literal(value.key, str) and _is_loaded(value)
            is_plain = is_entry or type(value) is ir.Call or lookups.is_literal(value, int, float, complex, str, bytes)
            return all(is_own) and is_plain and _is_indifferent(move, value)
        case ir.Discard(value):
            is_message = type(value) is ir.Call and all(lookups.is_literal(each.value, str) for each in value.args)
            return (is_message and ir.callee(value) == "builtins.print") or _is_indifferent(move, value)
    return statement is None


def _is_loaded(entry: ir.Instruction) -> bool:
    values = lookups.values(ir.root_of(entry))
    return bool(values) and all(ir.callee(value) == "torch.load" for value in values)


def _is_indifferent(move: LateMove, expression: ir.Instruction) -> bool:
    model = ir.dotted(ir.receiver_of(move.site.node))
    for part in expression.descendants:
        if type(part) is ir.Call and not _is_indifferent_call(move, part):
            return False
        is_opaque = isinstance(part, _OPAQUE) or getattr(part, "operator", "") == "await"
        if is_opaque or ir.attribute_on(part) in _TELLS_THE_DEVICE:
            return False
        if ir.dotted(part) == model and not _leads_to_call(part):
            return False
        if type(part) is ir.Name and _may_hold_tensors(part):
            return False
        if ir.callee(part).startswith("builtins.") and ir.targets_of(part):
            return False
    return True


def _may_hold_tensors(name: ir.Name) -> bool:
    """A part of the model under another name, or a generator that will run only now."""
    if lookups.taker(name).rpartition(".")[2] in layers.OPTIMIZERS and lookups.position_of(name, ir.call_of(name)) == 0:
        return True
    roots = (name, *(ir.root_of(value) for value in ir.values(name)))
    made = (each for root in roots for each in objects.constructors(root))
    # Settings come from a method, such as `parse_args`.
    built = (ir.callee(each) for each in made if ir.callee(each) or not ir.method_of(each))
    return any(
        not each.startswith(("torch.optim.", "torch.load", "argparse.")) for each in built
    ) and not _leads_to_call(name)


def _leads_to_call(model: ir.Instruction) -> bool:
    """`model.head.parameters()`, and not `model.weight` or the model itself."""
    node = model
    while type(node.parent) is ir.Attribute:
        node = node.parent
    return node is not model and type(node.parent) is ir.Call


def _is_indifferent_call(move: LateMove, call: ir.Call) -> bool:
    function = ir.callee(call)
    package, _, name = function.rpartition(".")
    if package == "torch.nn":
        return name.endswith("Loss") and not call.args
    if function == "torch.load":  # a function's caller may go on without the file
        return call.function is None or _always_steps(move)
    is_optimizer = package == "torch.optim" and name in layers.OPTIMIZERS
    is_scheduler = package == "torch.optim.lr_scheduler" and name not in _CALL_BACK
    if is_optimizer or is_scheduler or function in _INDIFFERENT_CALLS:
        return True
    if ir.method_of(call) == "load_state_dict":
        return _loads_model(move, call) or move.site.activation.checked.calls.restores_optimizer.get(call, False)
    return ir.method_of(call) in _PARAMETER_LISTS
