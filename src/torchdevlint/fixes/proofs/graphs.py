"""Whether a kept tensor's autograd graph is of no use to anyone."""

from collections import defaultdict

from torchdevlint import ir
from torchdevlint.domain.events import Retention
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.history import ancestry
from torchdevlint.domain.sites import Site
from torchdevlint.fixes.proofs import candidates, graph_uses, loads, lookups, tensors, users
from torchdevlint.fixes.proofs.graph_uses import GraphUse
from torchdevlint.linker import Project, names
from torchdevlint.linker.values import arguments, results, sources
from torchdevlint.semantics import conventions

_COMPUTE = ("builtins.sum", "builtins.min", "builtins.max", "torch.stack", "torch.tensor", "numpy.", "matplotlib.")
_GRAPH_PROBES = ("grad_fn", "requires_grad")
_SHRINKS = frozenset({"pop", "popleft", "remove", "clear"})
_SCALES = frozenset({"scale", "mean", "sum"})


def may_be_plain(kept: Retention, facts: FileFacts) -> bool:
    """For some caller or on some path it is a number or None, which has no `detach`."""
    node = kept.stored.node
    is_read = (ir.method_of(each) == "item" or ir.is_number(each) for each in _branches(node))
    return any(is_read) or any(each.may_be_plain for each in facts.derive(_by_stored)[node])


def _branches(node: ir.Instruction) -> list[ir.Instruction]:
    return [*_branches(node.body), *_branches(node.orelse)] if type(node) is ir.Choice else [node]


def _by_stored(facts: FileFacts) -> dict[ir.Instruction, list[Retention]]:
    """What each caller shows of a kept value."""
    found = defaultdict(list)
    for event in facts.all(Retention):
        found[event.stored.node].append(event)
    return found


def is_emptied(holder: ir.Instruction) -> bool:
    """The function, or the script's statement, that fills this container also takes from it."""
    calls = lookups.calls_in(*(part for part in holder.file.parts if part.holds(holder)))
    return any(
        ir.method_of(each) in _SHRINKS and ir.shape_of(ir.receiver_of(each)) == ir.shape_of(holder) for each in calls
    )


def is_local(holder: Site) -> bool:
    """The container is a comprehension, or in a variable that its function assigns."""
    node = holder.node
    while type(node) is ir.Subscript:
        node = node.value
    if type(node) is not ir.Name:
        return _is_list_comprehension(node)
    return all(
        each.scope.node is holder.activation.function and type(each.holder) is not ir.Parameter
        for each in ir.definitions(node)
    )


def _is_list_comprehension(node: ir.Instruction) -> bool:
    return type(node) is ir.Comprehension and node.kind == "list"


def detaching_is_safe(kept: Retention, stored: Site, facts: FileFacts) -> bool:
    """Either `backward()` always frees this very graph, or every reader of the container is in sight and only counts.

    Nothing may depend on its being that very object.
    """
    if not stored.is_checked or not kept.site.is_checked:
        return False
    project, node, holder = stored.project, stored.node, kept.holder.site.node
    parts = [part for each in (node, kept.stored.node) for part in each.descendants if ir.dotted(part)]
    losses = [part for part in parts if _backward_of(part)]
    if not _is_tensor(kept, losses):
        return False
    named = losses or [part for part in parts if part in (node, kept.stored.node)]
    if not all(_is_plain_use(read, node) for part in named for read in ir.same_values(part)):
        return False
    if any(len(ir.targets_of(value)) > 1 for part in named for value in lookups.values(part)):
        return False
    uses = graph_uses.of_holder(project, holder)
    if uses & (GraphUse.BACKPROPAGATED | GraphUse.INSPECTED) or not graph_uses.is_plain_holder(project, holder):
        return False
    is_out_of_sight = bool(uses & (GraphUse.HANDED_ON | GraphUse.SHARED))
    if any(map(_asks_for_graphs, lookups.near(stored, *_GRAPH_PROBES) if is_out_of_sight else [stored.file])):
        return False
    is_own = _is_own(holder)
    if not is_own and project.unlinked_users(node.file, *_GRAPH_PROBES):
        return False
    own_ways = (each.usage for each in lookups.functions(stored, "backward"))
    may_retain = any(each.mentions(("retain_graph", "create_graph")) for each in own_ways)
    if kept.saves_tensors and not may_retain and any(_is_freed(loss, is_own=is_own) for loss in losses):
        return True
    is_for_reports = any(each.is_loss or each.evaluating for each in ancestry(kept.graph))
    is_exposed = (
        holder.function is None and not ir.is_under_main_guard(holder) and users.is_imported(project, node.file)
    )
    is_own |= type(holder) is ir.Attribute and users.has_known_readers(project, holder)
    is_step = kept.loop.is_call and stored.activation.name == conventions.TRAINING_STEP and is_for_reports
    return (is_step or (is_own and not is_exposed)) and not is_out_of_sight


@ir.remembered
def _asks_for_graphs(file: ir.File) -> bool:
    """Whether the file tells tracked tensors from others, a model's parameters aside."""
    for probe in (each for name in _GRAPH_PROBES for each in lookups.loads(file, name)):
        sources = (each.source for each in lookups.holders(probe.value) if isinstance(each, ir.For | ir.Clause))
        is_of_model = type(probe.scope.node) is ir.Lambda or any("parameters" in ir.last_name(each) for each in sources)
        if not is_of_model and type(probe.statement) is not ir.Assert:  # `graph_uses` judges an assertion
            return True
    return False


def _is_own(holder: ir.Instruction) -> bool:
    """The container is a variable of the function or script that fills it."""
    root = ir.root_of(holder)
    found = [
        each.scope is root.scope and each.region and type(each.holder) is not ir.Parameter
        for each in lookups.bindings(root)
    ]
    return all(found) if found else _is_list_comprehension(root)


def _is_tensor(kept: Retention, losses: list[ir.Instruction]) -> bool:
    """An unknown criterion may give an object with a `backward` of its own, but then the code does not add those up."""
    node = kept.stored.node
    values = [] if _has_other_maker(kept.site.project, node) else lookups.held(node)
    is_loss = bool(losses) or (bool(values) and all(_gives_loss(kept.site.project, each) for each in values))
    readers = map(lookups.taker, graph_uses.readers(kept.holder.site.node))
    is_summed = isinstance(kept.site.node, ir.Update | ir.Binary) or type(node) is ir.Binary
    is_computed_with = is_summed or any(each.startswith(_COMPUTE) for each in readers)
    return (is_loss and is_computed_with) or bool(tensors.tensors_in(kept.site.project, in_arithmetic=True).sure(node))


def _gives_loss(project: Project, call: ir.Instruction) -> bool:
    """It is named so, and the project's code for it has no path that gives a number, such as an empty sum."""
    if not conventions.names_loss(ir.name_of(call)):
        return False
    made = candidates.of(project, call.func) if type(call) is ir.Call else []
    classes = (cls for each in made for cls in candidates.classes_of(project, each))
    forwards = (each for cls in classes for each in names.methods(project, cls, "forward")[:1])
    given = [*sources(project, call), *(result for each in forwards for result in results(each))]
    return not any(tensors.may_be_plain(each, from_outside=False) for each in given)


def _has_other_maker(project: Project, node: ir.Instruction) -> bool:
    """A subclass or a caller may put a metric that gives numbers in the place of the criterion."""
    makers = [each.func for each in lookups.held(node) if type(each) is ir.Call]
    if any(users.is_replaceable(project, each) for each in makers):
        return True
    given = (each for one in filter(None, map(ir.parameter, makers)) for each in arguments(project, one))
    return not all(ir.qualified(each).startswith("torch.") or loads.is_module(project, each) for each in given)


def _backward_of(loss: ir.Instruction) -> ir.Call | None:
    """`loss.backward()`, `scaler.scale(loss).backward()` or `accelerator.backward(loss)`, without `retain_graph`."""
    for read in ir.same_values(loss):
        call = ir.call_of(read) or ir.method_on(read)
        call = ir.method_on(call) if call and ir.method_of(call) in _SCALES else call
        if call and ir.method_of(call) == "backward" and len(call.args) == (call is ir.call_of(read)):
            if lookups.reads_the_same(loss, call) if type(loss) is ir.Name else ir.runs_with(loss, call):
                return call
    return None


def _is_freed(loss: ir.Instruction, *, is_own: bool) -> bool:
    """Where `backward()` comes second, a container that others can replace might use the graph first."""
    backward = _backward_of(loss)
    return backward is not None and (is_own or backward.order < loss.order)


def _is_plain_use(read: ir.Instruction, stored: ir.Instruction) -> bool:
    """It neither changes nor tags the tensor, nor keeps it anywhere else."""
    parent, call = read.parent, ir.call_of(read)
    if read is stored or type(parent) is ir.Update:
        return True
    if type(parent) is ir.Attribute:
        return not parent.stored and not parent.name.endswith(("_", *_GRAPH_PROBES))
    if call:
        callee, method = ir.callee(call), ir.method_of(call)
        is_known = callee.startswith(("builtins.print", "builtins.float", "torch.", "math."))
        return is_known or method in _SCALES | {"format", "backward", "add_scalar", "log", "append"}
    if type(parent) is ir.Compare:
        return parent.left is read and lookups.compares_values(parent)
    return isinstance(parent, ir.Binary | ir.Format | ir.Return | ir.Entry)
