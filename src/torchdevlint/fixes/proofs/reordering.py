"""Whether a model's move can go before its optimizer.

The move then crosses some statements. That is safe if each is of a kind that neither depends on where the model is,
nor changes it, nor can skip the move.
"""

from __future__ import annotations

from typing import NamedTuple

import libcst as cst

from torchdevlint.domain.events import LateMove
from torchdevlint.domain.sites import Restore, Site
from torchdevlint.flow import Flow, flow_of
from torchdevlint.fixes.proofs.failures import may_be_caught
from torchdevlint.flow.tree import children, descendants
from torchdevlint.fixes.proofs import devices, objects
from torchdevlint.semantics import conventions, layers
from torchdevlint.source import syntax

_INDIFFERENT_CALLS = frozenset(
    {
        *(f"builtins.{name}" for name in "list dict len int float min max".split()),
        *("itertools.chain", "os.path.exists", "os.path.isfile", "os.path.join"),
    }
)
_CALL_BACK = frozenset({"LambdaLR", "MultiplicativeLR", "CyclicLR"})
_SWITCHES = frozenset({"train", "eval", "zero_grad"})
_TRAIN = frozenset({"zero_grad", "step", "load_state_dict"})
_PARAMETER_LISTS = frozenset({"parameters", "named_parameters"})
_TELLS_THE_DEVICE = frozenset({"device", "is_cuda", "is_cpu", "data"})


class Reorder(NamedTuple):
    """The statements that go up: the move, after any that only name its device."""

    hoisted: list[Site]
    before: Site


def reorder(move: LateMove) -> Reorder | None:
    """The move is not guarded by an exit above it, and what it names has its value there already."""
    built = next((site for site in move.optimizer.chain() if site.activation is move.site.activation), None)
    if built is None or move.after_training or not move.site.is_checked:  # steps on the CPU had their inputs there
        return None
    flow = flow_of(move.site.fragment)
    flow.add(built.fragment)
    first, moving = flow.statement(built.node), _statement_of(flow, move.site.node)
    if moving is None or moving is first or flow.parents[moving] is not flow.parents[first]:
        return None
    crossed = _crossed(flow, first, moving)
    read = {syntax.dotted(part) for part in descendants(moving)} - {None}
    hoisted = [*(each for each in crossed if _defines_device(flow, each, read)), moving]
    crossed = [each for each in crossed if each not in hoisted]
    if flow.exits_between(first, moving) or not all(_can_cross(flow, each, crossed) for each in hoisted):
        return None
    return Reorder([Site(each, flow.fragment_of(each), built.activation) for each in hoisted], built.at(first))


def _statement_of(flow: Flow, move: cst.CSTNode) -> cst.CSTNode | None:
    """The move's own statement, or the `if` that holds nothing but moves."""
    statement = flow.statement(move)
    if getattr(statement, "value", None) is not move or not _is_move(flow, statement):
        return None
    guard = flow.parents.get(flow.parents[statement])
    if type(guard) is cst.If and guard.orelse is None and _is_setting(flow, guard.test):
        if all(_is_move(flow, each) for _, each in children(guard.body)):
            return guard
    return statement


def _is_move(flow: Flow, statement: cst.CSTNode) -> bool:
    if not isinstance(statement, cst.Expr | cst.Assign) or syntax.method_of(statement.value) not in layers.MOVE_METHODS:
        return False
    return all(map(syntax.dotted, (syntax.receiver_of(statement.value), *flow.targets_of(statement.value))))


def _is_setting(flow: Flow, expression: cst.CSTNode) -> bool:
    calls = (flow.callee(part) for part in descendants(expression) if isinstance(part, cst.Call | cst.NamedExpr))
    return all(each == "torch.device" or each.endswith(".is_available") for each in calls)


def _defines_device(flow: Flow, statement: cst.CSTNode, wanted: set[str | None]) -> bool:
    if type(statement) is not cst.Assign or not _is_setting(flow, statement.value):
        return False
    names = [syntax.dotted(each) for each in flow.targets_of(statement.value)]
    return len(names) == 1 and names[0] in wanted and conventions.names_device(str(names[0]).rpartition(".")[2])


def _can_cross(flow: Flow, statement: cst.CSTNode, crossed: list[cst.CSTNode]) -> bool:
    """Neither side writes what the other names. `model = model.to(device)` writes what was there."""
    own = [part for part in descendants(statement) if syntax.dotted(part)]
    others = [part for each in crossed for part in descendants(each)]
    moved = {syntax.dotted(syntax.receiver_of(part)) for part in descendants(statement) if syntax.method_of(part)}
    written = {syntax.dotted(part) for part in own if part in flow.stored} - moved
    attributes = {part.attr.value for part in own if type(part) is cst.Attribute}
    if any(map(flow.functions, attributes - layers.MOVE_METHODS)):
        return False  # a property may read anything
    for part in others:
        is_changed = part in flow.stored and syntax.last_name(part) in map(syntax.last_name, own)
        is_import = isinstance(part, cst.Import | cst.ImportFrom)
        if is_changed or is_import or syntax.dotted(part) in written or flow.callee(part).endswith(".set_device"):
            return False
    return True


def hoisting_is_safe(move: LateMove, plan: Reorder) -> bool:
    """State that is made earlier will then be on the GPU, so the step that failed for want of it must always follow."""
    flow, hoisted = flow_of(move.site.fragment), [each.node for each in plan.hoisted]
    crossed = [each for each in _crossed(flow, plan.before.node, hoisted[-1]) if each not in hoisted]
    if move.is_custom or may_be_caught(flow, hoisted[-1]) or not all(_is_inert(flow, move, each) for each in crossed):
        return False
    arguments = [part.value for part in cst.ensure_type(move.site.node, cst.Call).args]
    if len(arguments) > 1 or not all(_is_setting(flow, each) for each in arguments):
        return False
    calls = [part for statement in crossed for part in descendants(statement) if type(part) is cst.Call]
    restored = [call for call in calls if syntax.method_of(call) == "load_state_dict" and not _loads_model(move, call)]
    states = [*restored, *(call for call in calls if _makes_state(flow, call))]
    if not states:  # only a run that fails may load its weights after the move, which unties buffers
        return not any(_loads_model(move, call) for call in calls)
    # With a dtype in the place of the device, the state would get that dtype.
    if syntax.method_of(move.site.node) == "to" and not all(devices.is_device(flow, each) for each in arguments):
        return False
    return len(states) == 1 and not move.undone and _always_steps(flow, move) and _only_trains(flow, move)


def _loads_model(move: LateMove, call: cst.Call) -> bool:
    """It copies the weights to wherever the model is."""
    is_model = syntax.dotted(syntax.receiver_of(call)) == syntax.dotted(syntax.receiver_of(move.site.node))
    return is_model and syntax.method_of(call) == "load_state_dict" and syntax.keywords(call).keys() <= {"strict"}


def _makes_state(flow: Flow, call: cst.Call) -> bool:
    return flow.callee(call).removeprefix("torch.optim.") in layers.EAGER_STATE_OPTIMIZERS


def _only_trains(flow: Flow, move: LateMove) -> bool:
    """Nothing else can read the optimizer's state, or take the model back to the CPU."""
    model, built = syntax.receiver_of(move.site.node), move.optimizer.node
    if type(model) is not cst.Name or not move.optimizer.is_checked:
        return False
    if not all(type(each) is cst.Call and len(flow.targets_of(each)) == 1 for each in flow.values(model)):
        return False
    reads = (read for read in flow.reads_of(model.value) if read is not model)
    is_local = all(each.scope is not flow.module for each in flow.definitions(model))
    if is_local:  # what ran before the optimizer was built cannot tell
        reads = (each for each in reads if flow.function(each) is flow.function(model))
        reads = (each for each in reads if flow.start(each) > flow.start(built) or not flow.call_of(each))
    if not all(_only_runs(flow, read) or flow.holds(built, flow.start(read)) for read in reads):
        return False
    return all(flow.attribute_on(use) in _TRAIN for use in flow.uses(built))


def _only_runs(flow: Flow, model: cst.Name) -> bool:
    method = flow.method_on(model)
    is_switch = method is not None and syntax.method_of(method) in _SWITCHES and type(flow.parents[method]) is cst.Expr
    is_used = type(flow.parents[model]) is cst.Call or syntax.method_of(method) in ("state_dict", "load_state_dict")
    return is_switch or is_used


def _always_steps(flow: Flow, move: LateMove) -> bool:
    step = move.step
    if step is None or step.activation is not move.site.activation or may_be_caught(flow, step.node):
        return False
    return flow.leads_to(move.site.node, step.node) and not objects.has_hooks(flow)


def _crossed(flow: Flow, first: cst.CSTNode, moving: cst.CSTNode) -> list[cst.CSTNode]:
    return flow.statements_between(flow.parents[first], flow.start(first), flow.start(moving))


def _is_inert(flow: Flow, move: LateMove, statement: cst.CSTNode) -> bool:
    if isinstance(statement, cst.If | cst.Else | cst.IndentedBlock | cst.SimpleStatementSuite):
        return all(
            _is_indifferent(flow, move, part) if field == "test" else _is_inert(flow, move, part)
            for field, part in children(statement)
        )
    if isinstance(statement, cst.Assign | cst.AnnAssign) and statement.value:
        targets = flow.targets_of(statement.value)
        if not all(type(target) is cst.Name or _is_own_attribute(flow, target) for target in targets):
            return False
        value = statement.value
        is_entry = type(value) is cst.Subscript and type(syntax.key_of(value)) is cst.SimpleString
        is_plain = isinstance(value, cst.BaseNumber | cst.SimpleString) or (is_entry and _is_loaded(flow, value))
        return (is_plain or type(value) is cst.Call) and _is_indifferent(flow, move, value)
    if type(statement) is cst.Expr:
        value = statement.value
        is_message = type(value) is cst.Call and flow.callee(value) == "builtins.print"
        if is_message and all(type(part.value) is cst.SimpleString for part in cst.ensure_type(value, cst.Call).args):
            return True
        return _is_indifferent(flow, move, value)
    return type(statement) is cst.Pass


def _is_loaded(flow: Flow, entry: cst.CSTNode) -> bool:
    root = syntax.root_of(entry)
    values = flow.values(root) if type(root) is cst.Name else []
    return bool(values) and all(flow.callee(value) == "torch.load" for value in values)


def _is_own_attribute(flow: Flow, target: cst.CSTNode) -> bool:
    return type(target) is cst.Attribute and flow.class_of_self(target.value) is not None


def _is_indifferent(flow: Flow, move: LateMove, expression: cst.CSTNode) -> bool:
    model = syntax.dotted(syntax.receiver_of(move.site.node))
    for part in descendants(expression):
        if type(part) is cst.Call and not _is_indifferent_call(flow, move, part):
            return False
        if isinstance(part, cst.Await | cst.NamedExpr | cst.Yield) or flow.attribute_on(part) in _TELLS_THE_DEVICE:
            return False
        if syntax.dotted(part) == model and not _leads_to_call(flow, part):
            return False
        if isinstance(part, cst.BaseComp | cst.Lambda) or (type(part) is cst.Name and _may_hold_tensors(flow, part)):
            return False
        if flow.callee(part).startswith("builtins.") and flow.targets_of(part):
            return False
    return True


def _may_hold_tensors(flow: Flow, name: cst.Name) -> bool:
    """A part of the model under another name, or a generator that will run only now."""
    call = flow.call_of(name)
    if call and flow.callee(call).rpartition(".")[2] in layers.OPTIMIZERS and syntax.positional(call)[:1] == [name]:
        return True
    roots = (name, *(syntax.root_of(value) for value in flow.values(name)))
    made = (each for root in roots for each in objects.constructors(flow, root))
    # Settings come from a method, such as `parse_args`.
    built = (flow.callee(each) for each in made if flow.callee(each) or not syntax.method_of(each))
    return any(not each.startswith(("torch.optim.", "torch.load")) for each in built) and not _leads_to_call(flow, name)


def _leads_to_call(flow: Flow, model: cst.CSTNode) -> bool:
    """`model.head.parameters()`, and not `model.weight` or the model itself."""
    node = model
    while type(flow.parents[node]) is cst.Attribute:
        node = flow.parents[node]
    return node is not model and type(flow.parents[node]) is cst.Call


def _is_indifferent_call(flow: Flow, move: LateMove, call: cst.Call) -> bool:
    function = flow.callee(call)
    package, _, name = function.rpartition(".")
    if package == "torch.nn":
        return name.endswith("Loss") and not call.args
    if function == "torch.load":  # a function's caller may go on without the file
        return flow.function(call) is None or _always_steps(flow, move)
    is_optimizer = package == "torch.optim" and name in layers.OPTIMIZERS
    if (
        is_optimizer
        or (package == "torch.optim.lr_scheduler" and name not in _CALL_BACK)
        or function in _INDIFFERENT_CALLS
    ):
        return True
    if syntax.method_of(call) == "load_state_dict":
        return _loads_model(move, call) or move.site.activation.checked.calls.restores.get(call) is Restore.PLACES
    return syntax.method_of(call) in _PARAMETER_LISTS
