"""Whether a model's move can go before its optimizer.

The move then crosses some statements. That is safe if each is of a kind that neither depends on where the model is,
nor changes it, nor can skip the move.
"""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.events import LateMove
from torchdevlint.domain.sites import Restore, Site
from torchdevlint.flow import Flow, flow_of
from torchdevlint.flow.failures import may_be_caught
from torchdevlint.flow.tree import children, descendants
from torchdevlint.proofs import devices, objects
from torchdevlint.semantics import layers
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


def can_hoist(move: LateMove) -> bool:
    """The move is not guarded by an exit above it, and what it names has its value there already."""
    flow, moving, first = _statements(move)
    if flow.may_exit_between(first, moving):
        return False
    read = [part for part in descendants(moving) if part not in flow.stored]
    names = [part for part in read if type(part) is cst.Name and flow.definitions(part)]
    if not all(flow.is_unchanged(name, first) for name in names):
        return False
    attributes = {part.attr.value for part in read if type(part) is cst.Attribute}
    if any(map(flow.functions, attributes - layers.MOVE_METHODS)):
        return False  # a property may read anything
    for part in (part for statement in _crossed(flow, first, moving) for part in descendants(statement)):
        is_changed = type(part) is cst.Attribute and part in flow.stored and part.attr.value in attributes
        if is_changed or flow.callee(part).endswith(".set_device"):
            return False
    return True


def hoisting_is_safe(move: LateMove) -> bool:
    """State that is made earlier will then be on the GPU, so the step that failed for want of it must always follow."""
    flow, moving, first = _statements(move)
    crossed = _crossed(flow, first, moving)
    if move.is_custom or may_be_caught(flow, moving) or not all(_is_inert(flow, move, each) for each in crossed):
        return False
    arguments = [part.value for part in cst.ensure_type(move.site.node, cst.Call).args]
    if len(arguments) > 1 or not all(
        syntax.is_path(each) or isinstance(each, cst.SimpleString | cst.Integer) for each in arguments
    ):
        return False
    calls = [part for statement in crossed for part in descendants(statement) if type(part) is cst.Call]
    states = [call for call in calls if syntax.method_of(call) == "load_state_dict" or _makes_state(flow, call)]
    if not states:
        return True
    # With a dtype in the place of the device, the state would get that dtype.
    if syntax.method_of(move.site.node) == "to" and not all(devices.is_device(flow, each) for each in arguments):
        return False
    return len(states) == 1 and not move.undone and _always_steps(flow, move) and _only_trains(flow, move)


def _makes_state(flow: Flow, call: cst.Call) -> bool:
    return flow.callee(call).removeprefix("torch.optim.") in layers.EAGER_STATE_OPTIMIZERS


def _only_trains(flow: Flow, move: LateMove) -> bool:
    """Nothing else can read the optimizer's state, or take the model back to the CPU."""
    model = syntax.receiver_of(move.site.node)
    if type(model) is not cst.Name:
        return False
    made = flow.values(model)
    if not made or not all(type(each) is cst.Call and len(flow.targets_of(each)) == 1 for each in made):
        return False
    others = (read for read in flow.reads_of(model.value) if read is not model)
    if not all(_only_runs(flow, read) or flow.holds(move.optimizer.node, flow.start(read)) for read in others):
        return False
    return all(flow.attribute_on(use) in _TRAIN for use in flow.uses(move.optimizer.node))


def _only_runs(flow: Flow, model: cst.Name) -> bool:
    method = flow.method_on(model)
    is_switch = method is not None and syntax.method_of(method) in _SWITCHES and type(flow.parents[method]) is cst.Expr
    return is_switch or type(flow.parents[model]) is cst.Call or syntax.method_of(method) == "state_dict"


def _always_steps(flow: Flow, move: LateMove) -> bool:
    """The step stands under nothing but loops, which a training run enters."""
    step = move.step
    if step is None or step.activation is not move.site.activation or may_be_caught(flow, step.node):
        return False
    inner = step.node
    for loop in flow.ancestors(step.node):
        if isinstance(loop, cst.For | cst.While) and not flow.holds(loop, flow.start(move.site.node)):
            if not flow.runs_with(loop.body, inner):
                return False
            inner = loop
    return flow.runs_with(move.site.node, inner) and not objects.has_hooks(flow)


def _statements(move: LateMove) -> tuple[Flow, cst.CSTNode, cst.CSTNode]:
    assert move.reorder is not None
    flow = flow_of(move.site.fragment)
    flow.add(move.reorder[1].fragment)
    return flow, _only(move.reorder[0]), _only(move.reorder[1])


def _only(line: Site) -> cst.CSTNode:
    return cst.ensure_type(line.node, cst.SimpleStatementLine).body[0]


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
        return flow.function(call) is None
    is_optimizer = package == "torch.optim" and name in layers.OPTIMIZERS
    if (
        is_optimizer
        or (package == "torch.optim.lr_scheduler" and name not in _CALL_BACK)
        or function in _INDIFFERENT_CALLS
    ):
        return True
    if syntax.method_of(call) == "load_state_dict":
        return move.site.activation.checked.calls.restores.get(call) is Restore.PLACES
    return syntax.method_of(call) in _PARAMETER_LISTS
