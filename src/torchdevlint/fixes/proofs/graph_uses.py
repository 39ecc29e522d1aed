"""What the rest of the project does with a tensor's autograd graph, as far as its code shows."""

from collections.abc import Iterator, Sequence
from enum import Flag, auto

from torchdevlint import ir
from torchdevlint.fixes.proofs import lookups, users
from torchdevlint.fixes.proofs.failures import may_be_caught, with_callers
from torchdevlint.linker import Project, names
from torchdevlint.semantics import conventions, libraries, operators

_BACKWARD = frozenset({"backward", "manual_backward", "grad"})
_DROP_THE_GRAPH = frozenset("item tolist detach numpy data shape size argmax append extend insert clear keys".split())
_PLAIN_RESULTS = ("numpy.", "matplotlib.", "math.", "wandb.", "logging.", "torch.save")
_PLAIN_BUILTINS = frozenset(f"builtins.{name}" for name in "print len float int str round format bool".split())
_INSPECTING_BUILTINS = frozenset(f"builtins.{name}" for name in "set id getattr hasattr".split())
_PLAIN_ATTRIBUTES = frozenset("cpu cuda to items values get pop popleft setdefault copy T dtype device".split())
_PLAIN_CONTAINERS = frozenset({"builtins.list", "builtins.dict", "collections.defaultdict", "collections.deque"})
_HAND_OVER = frozenset(f"builtins.{name}" for name in ("map", "filter", "setattr"))
_ADDS = frozenset({"append", "extend", "insert", "appendleft"})


class GraphUse(Flag):
    """No member means that the value is at most printed, logged or turned into numbers."""

    NONE = 0
    BACKPROPAGATED = auto()
    HANDED_ON = auto()  # to code that is not in view
    RETURNED = auto()  # to callers, which are followed
    INSPECTED = auto()  # for more than its numbers: its identity, its graph, or what was attached to it
    SHARED = auto()  # it may have readers under another name, which are not followed


def of_holder(project: Project, holder: ir.Instruction) -> GraphUse:
    """Of what is kept in a variable or attribute, or in an item of one."""
    return _follow(project, list(_kept_in(project, holder)))


def of_result(project: Project, function: ir.Function) -> GraphUse:
    return _follow(project, names.calls_of(project, function))


def is_under_no_grad(node: ir.Instruction) -> bool:
    return any(ir.name_of(each) in conventions.NO_GRAD for each in lookups.managers_around(node))


def runs_without_grad(project: Project, function: ir.Function) -> bool:
    """Whether some caller, however far up, turns autograd off."""
    return any(
        lookups.decorators(each) & conventions.NO_GRAD
        or each.name in conventions.HOOKS_WITHOUT_GRAD
        or any(map(is_under_no_grad, names.calls_of(project, each)))
        for each in with_callers(project, function)
    )


def readers(holder: ir.Instruction) -> Sequence[ir.Instruction]:
    match holder:
        case ir.Subscript(whole) | ir.Call(ir.Attribute(whole)):
            return readers(whole)
        case ir.Attribute(_, name):
            return lookups.loads(holder.file, name)
        case ir.Name(name):
            return ir.reads(name, holder.binding) if holder.stored else ir.other_reads(holder)
        case ir.Collection("list" | "tuple"):
            return [read for part in lookups.members(holder) for read in readers(part)]
    return []


def is_plain_holder(project: Project, holder: ir.Instruction) -> bool:
    """A list, a dictionary or a running total, made for this name alone."""
    if type(holder) is ir.Comprehension:
        return holder.kind == "list"
    if type(holder) is ir.Subscript:
        items = () if holder.stored else (each.parent for each in _kept_in(project, holder))
        given = (ir.assigned_to(each) for each in items if type(each) is ir.Subscript)
        return all(map(_is_plain_value, filter(None, given))) and is_plain_holder(project, holder.value)
    if type(holder) is ir.Name:
        values = [each.value for each in ir.definitions(holder) if type(each.holder) is not ir.Update]
    else:
        stores = (each for each in project.attributes(ir.last_name(holder), holder.file) if each.stored)
        values = [ir.assigned_to(each) for each in stores if type(each.parent) is not ir.Update]
    return bool(values) and all(value is not None and _is_plain_value(value) for value in values)


def _is_plain_value(value: ir.Instruction) -> bool:
    if len(ir.targets_of(value)) > 1:
        return ir.is_number(value)
    if type(value) is ir.Dict:
        return all(_is_plain_value(each.value) for each in value.entries)
    if type(value) is ir.Call and ir.callee(value) in _PLAIN_CONTAINERS:
        return all(ir.qualified(each).startswith("builtins.") for each in value.positional)
    if type(value) is ir.Collection:
        return value.kind == "list" and not any(map(ir.dotted, lookups.members(value)))
    return type(value) is ir.Binary or ir.is_number(value)


def _kept_in(project: Project, holder: ir.Instruction) -> Sequence[ir.Instruction]:
    """Its readers, in any file."""
    while type(holder) is ir.Subscript or ir.method_of(holder):
        holder = holder.value if type(holder) is ir.Subscript else ir.receiver_of(holder)
    if type(holder) is ir.Attribute:
        return [each for each in project.attributes(holder.name, holder.file) if not each.stored]
    return readers(holder)


def _follow(project: Project, starts: Sequence[ir.Instruction]) -> GraphUse:
    found, waiting, seen = GraphUse.NONE, list(starts), set(starts)
    while waiting:
        for step in _next(project, waiting.pop()):
            if isinstance(step, GraphUse):
                found |= step
            elif step not in seen:
                seen.add(step)
                waiting.append(step)
    return found


def _stored_in(project: Project, holder: ir.Instruction) -> Iterator[ir.Instruction | GraphUse]:
    """A caller's container has readers under another name."""
    if lookups.is_written_out(holder):
        yield from (read for part in lookups.members(holder) for read in _stored_in(project, part))
        return
    yield from _kept_in(project, holder)
    root = ir.root_of(holder)
    is_filled = not holder.stored or type(holder) is ir.Subscript or type(holder.parent) is ir.Update
    if (is_filled and not is_plain_holder(project, holder)) or _is_named_elsewhere(project, root):
        yield GraphUse.SHARED
    if type(holder) is ir.Name and type(holder.parent) is ir.Update:
        yield from ir.other_reads(holder)  # it changes in place
    is_hidden = type(holder) is ir.Attribute and not users.has_known_readers(project, holder)
    if is_hidden or (not root.stored and ir.parameter(root) and not ir.class_of_self(root)):
        yield GraphUse.HANDED_ON


def _is_named_elsewhere(project: Project, name: ir.Instruction) -> bool:
    """A class's variable, or a global whose name an importer may use."""
    if type(name) is not ir.Name:
        return False
    scope, file = name.scope.holder_of(name.name), name.file
    if scope is not file.scope or ir.is_under_main_guard(name) or not users.is_imported(project, file):
        return type(scope.node) is ir.Class
    return any(each is not file for each in project.files_naming(name.name, near=file))


def _next(project: Project, node: ir.Instruction) -> Iterator[ir.Instruction | GraphUse]:
    """The expressions that take the graph on from this one, or what ends it."""
    parent, attribute = node.parent, ir.attribute_on(node)
    if (attribute == "numpy" or lookups.taker(node).startswith("numpy.")) and may_be_caught(project, node):
        yield GraphUse.INSPECTED  # it raises for as long as the graph is kept
    if attribute:
        if attribute in _BACKWARD:
            yield GraphUse.BACKPROPAGATED
        elif attribute not in _DROP_THE_GRAPH:
            yield parent
            is_plain = attribute in _PLAIN_ATTRIBUTES or operators.signature(f"Tensor.{attribute}")
            if not is_plain and not _asserts_no_graph(parent):
                yield GraphUse.INSPECTED
    elif (type(parent) is ir.Index and type(node) is not ir.Slice) or lookups.taker(node) in _INSPECTING_BUILTINS:
        yield GraphUse.INSPECTED
        yield from _through_call(project, node, call) if (call := ir.call_of(node)) else ()
    elif type(parent) is ir.Argument:
        yield from _through_call(project, node, parent.parent)
    elif isinstance(parent, ir.For | ir.Clause | ir.Update | ir.Walrus):
        yield from _stored_in(project, parent.target)
    elif isinstance(parent, ir.Return | ir.Yield | ir.Lambda):
        function = node.function
        is_seen = type(parent) is ir.Return and users.next_uses(project, node)
        yield GraphUse.RETURNED if is_seen else GraphUse.HANDED_ON
        yield from names.calls_of(project, function) if function else ()
    elif type(parent) is ir.Parameter:
        yield from ir.reads(parent.name, parent.target.binding)
    elif targets := ir.targets_of(node):
        yield from (read for target in targets for read in _stored_in(project, target))
    elif not (isinstance(parent, ir.Compare | ir.Format) or parent is parent.statement or parent.stored):
        yield parent


def _asserts_no_graph(probe: ir.Instruction) -> bool:
    """`assert loss.grad_fn is None` and `assert not loss.requires_grad` fail for as long as the graph is kept."""
    if type(statement := probe.statement) is not ir.Assert:
        return False
    test = probe.parent
    if ir.name_of(probe) == "grad_fn" and type(test) is ir.Compare:
        return test.operator == "is" and test.left is probe
    return ir.name_of(probe) == "requires_grad" and ir.Unary in (type(test), type(statement.test))


def _may_call_back(project: Project, call: ir.Instruction) -> bool:
    """What looks like a built-in or a logger may hand its argument to the project's own code."""
    function, method = ir.callee(call), ir.method_of(call)
    if type(call) is ir.Call and function.startswith("builtins."):
        is_plain = any(ir.qualified(each) in _PLAIN_BUILTINS for each in call.positional[:1])
        return "key" in call.keywords or (function in _HAND_OVER and not is_plain)
    is_usual = not function and method in _ADDS | libraries.HARMLESS_METHODS
    return is_usual and any(each.owner for each in project.functions(method, call.file))


def _through_call(project: Project, node: ir.Instruction, call: ir.Instruction) -> Iterator[ir.Instruction | GraphUse]:
    function, name = ir.callee(call), ir.name_of(call)
    if _may_call_back(project, call):
        yield GraphUse.SHARED
    if name in _BACKWARD:
        yield GraphUse.BACKPROPAGATED
    elif ir.method_of(call) in _ADDS and not function:
        yield from _stored_in(project, ir.receiver_of(call))
    elif function.startswith(("torch.", "builtins.")) and function not in _PLAIN_BUILTINS and function != "torch.save":
        yield call
    elif (reads := users.next_uses(project, node)) is not None:
        yield from reads
    elif not (function in _PLAIN_BUILTINS or function.startswith(_PLAIN_RESULTS) or name in libraries.HARMLESS_METHODS):
        yield GraphUse.HANDED_ON
        yield call
        # A function of the project that back-propagates at all is taken to do so with what it is given.
        bodies = (part for each in project.functions(name, call.file) for part in each.body.descendants)
        if any(ir.method_of(part) in _BACKWARD for part in bodies):
            yield GraphUse.BACKPROPAGATED
