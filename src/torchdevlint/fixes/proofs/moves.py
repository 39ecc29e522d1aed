"""Fixes of a tensor's move: assigning its result, and folding it into the factory."""

from torchdevlint import ir
from torchdevlint.domain.devices import Cause, Device, Kind, Verdict, compare, host_origins, leaves
from torchdevlint.domain.events import Meeting
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import Move
from torchdevlint.fixes.proofs import devices, lookups, objects, partners, retreats, tensors, users, writes
from torchdevlint.fixes.proofs.failures import always_follows, may_be_caught, may_run_other_code, with_failing_calls
from torchdevlint.linker import Project
from torchdevlint.semantics import conventions, guarantees, layers, libraries, operators

_FIXED_ATTRIBUTES = ("namedtuple", "NamedTuple", "frozen", "__getattr__")
_OF_MODELS = {*libraries.MODEL_ENTRY_POINTS, *layers.MODULE_SIGNS}


def would_lose_the_copy(move: Move) -> bool:
    """The receiver is a loop's variable that nothing reads afterwards, so its container would keep the original."""
    name = move.receiver.node
    is_of_loop = any(type(each) is ir.For for each in lookups.holders(name))
    return is_of_loop and all(read.order <= name.order for read in ir.same_values(name))


def is_made_up_for(move: Move) -> bool:
    """The variable's next use moves it, and keeps that copy in its place."""
    name = move.receiver.node
    reads = ir.other_reads(name) if type(name) is ir.Name and move.only_device else ()
    later = next((read for read in reads if read.order > move.site.node.done), None)
    call = ir.method_on(later) if later else None
    if call is None or list(map(ir.dotted, ir.targets_of(call))) != [ir.dotted(name)]:
        return False
    is_move = ir.method_of(call) == "type_as" or _goes_to(call, move)
    return is_move and ir.runs_with(move.site.node, call)


def entry_of(move: Move) -> tuple[ir.Instruction, str] | None:
    """`batch`, and `batch[key]`, for a statement that moves `value` in `for key, value in batch.items()`."""
    name = move.receiver.node
    loops = lookups.holders(name)
    if len(loops) != 1 or type(loop := loops[0]) is not ir.For or type(move.site.node.parent) is not ir.Discard:
        return None
    holder, pair = ir.receiver_of(loop.source), list(ir.target_names(loop.target))
    if ir.method_of(loop.source) != "items" or not ir.dotted(holder) or pair[1:] != [ir.dotted(name)]:
        return None
    is_own_key = [each.holder for each in ir.definitions_at(pair[0], name)] == loops
    return (holder, f"{ir.dotted(holder)}[{pair[0]}]") if is_own_key else None


def runs_of(facts: FileFacts) -> dict[ir.Instruction, list[Move]]:
    """Each discarded move, as its function's own analysis and that of each caller saw it."""
    runs: dict[ir.Instruction, list[Move]] = {}
    for move in (each for each in facts.all(Move) if each.discarded):
        runs.setdefault(move.site.node, []).append(move)
    return runs


def is_harmless(move: Move, facts: FileFacts) -> bool:
    """Some caller shows that this discarded move makes no difference, and none shows otherwise."""
    return {verdict for run in facts.derive(runs_of)[move.site.node] for verdict in _harmless_by_path(run)} == {True}


def _harmless_by_path(move: Move) -> list[bool]:
    """Paths on which the tensor's device is unknown say nothing."""
    if move.original_fails or not move.only_device:
        return [False]
    if move.original_serves:
        return [True]
    source, targets = (
        [each for each in leaves(end) if each.kind is not Kind.UNKNOWN] for end in (move.source, move.target)
    )
    # What a caller passes is expected where the function's own alternative to it is.
    sources = [leaf for leaf in source if leaf.kind is not Kind.FOLLOWS or not move.source.split]
    return [bool(targets) and all(_is_same(leaf, target) for target in targets) for leaf in sources]


def _is_same(source: Device, target: Device) -> bool:
    if source.kind is target.kind is Kind.CHOICE and source.ordinal is not None:
        return source.ordinal == target.ordinal and source.family == target.family  # the same run-time value
    return compare(source, target) is Verdict.SAME


def _with_a_model_on_the_cpu(facts: FileFacts) -> set[object]:
    """The devices, by where they are named, whose tensors reach a layer that was left on the CPU."""
    return {each.wanted for each in facts.all(Meeting) if each.built}


def is_needed_on_cpu(move: Move, facts: FileFacts) -> bool:
    """The program may work only because the move is lost: its model stays on the CPU too."""
    runs = facts.derive(runs_of)[move.site.node]
    origins = (origin for run in runs if not run.original_fails for origin in host_origins(run.source))
    is_met = any(origin.met_on_host for origin in origins)
    return is_met or any(run.target in facts.derive(_with_a_model_on_the_cpu) for run in runs)


def assigning_is_safe(move: Move, facts: FileFacts) -> bool:
    """The unmoved tensor goes on to meet an operand on the very device that the move names, or else is not used.

    In a run that worked it was therefore on that device, and the move gave back the same tensor, or nothing saw where
    it was. It must be no leaf, whose gradient the copy would not get.
    """
    if not move.site.is_checked or move.target.kind is Kind.HOST:
        return False
    node = move.receiver.node
    if any(ir.attribute_on(read) in lookups.LEAF_SIGNS for read in ir.same_values(node)) or writes.reach_others(
        move.site.project, node
    ):
        return False
    is_numbered = ir.method_of(move.site.node) == "cuda"
    if move.device_argument and not is_numbered and not devices.is_device(move.device_argument.node):
        return False
    if objects.may_be_hooked(move.site) or _has_callable_that_moves(node.file) or _may_lack_weights(node.file):
        return False
    if _has_other_flag(move) or _may_refuse_store(move.receiver):
        return False
    if (entry_of(move) or type(node) is ir.Subscript) and _has_read_only_mapping(move.site):
        return False
    tested = (each.left for each in lookups.tests_around(node) if type(each) is ir.Compare)
    if type(node) is ir.Subscript and node.key and ir.shape_of(node.key) in map(ir.shape_of, tested):
        return False  # the entry that fails may be one that the loop skips
    runs = facts.derive(runs_of)[move.site.node]
    if retreats.may_work_on_host(move.site):
        return False
    trusted = () if retreats.may_leave_device(move.site) else runs
    failing = [each for run in trusted if not users.has_other_users(run.site) for each in _failing_places(run)]
    failing += () if any(run.original_serves for run in runs) else _places_beside_placed(move)
    if always_follows(move.site.project, move.site.node, *failing):
        return True
    return bool(failing) and _is_unseen_elsewhere(move, failing)


def _is_unseen_elsewhere(move: Move, failing: list[ir.Instruction]) -> bool:
    """Each read of the variable fails, or comes with one that does, or gives the same on any device."""
    project, name = move.site.project, move.receiver.node
    if type(name) is not ir.Name or not users.has_only_own_reads(project, name):
        return False
    loops, bindings = [each for each in name.ancestors if isinstance(each, ir.For | ir.While)], ir.definitions(name)
    is_renewed = all(loop.holds(each.holder) for loop in loops for each in bindings)
    others = [each for each in ir.other_reads(name) if each is not name]
    earlier = [each for each in others if each.order < name.order and each.scope.runner is name.scope.runner]
    earlier = [read for read in earlier if is_renewed and all(ir.dominates(each, read) for each in bindings)]
    is_batch = _is_batch(move) and all(type(each.holder) is ir.For for each in bindings)
    is_batch &= all(_is_indifferent(project, read, is_batch=False) for read in earlier)
    reads = [each for each in others if each not in earlier]
    return all(
        _is_indifferent(project, read, is_batch=is_batch)
        or any(
            ir.runs_with(read, each) for each in failing if each.done < read.order and not may_be_caught(project, each)
        )
        or always_follows(project, read, *(each for each in failing if each.done > read.order))
        for read in reads
    )


def _is_indifferent(project: Project, read: ir.Instruction, *, is_batch: bool) -> bool:
    """Nothing else has a loader's batch, so a copy of it on the host is as good as the batch itself."""
    if ir.attribute_on(read) in lookups.ONLY_MEASURE or lookups.taker(read) == "builtins.len":
        return True
    if lookups.taker(read) == "torch.nn.parallel.data_parallel":
        return lookups.position_of(read, ir.call_of(read)) == 1
    call = ir.method_on(read)
    if call is None or not is_batch:
        return False
    if ir.method_of(call) == "cpu":
        return not writes.go_through(project, call, set())
    return (
        _is_indifferent(project, call, is_batch=True)
        if ir.method_of(call) == "detach"
        else ir.method_of(call) == "tolist"
    )


def _is_batch(move: Move) -> bool:
    return any(origin and origin.cause is Cause.LOADER for origin in (move.source.unmoved, *host_origins(move.source)))


def _has_other_flag(move: Move) -> bool:
    """Something else moves under a flag that does not decide this move. The analysis takes such flags to agree."""
    device = lookups.held(move.device_argument.node) if move.device_argument else []
    deciding = (part for each in (*lookups.tests_around(move.site.node), *device) for part in each.descendants)
    own = {(ir.last_name(each), lookups.bindings(each)) for each in deciding}
    flags = (flag for each in move.site.file.attributes("cuda") for flag in lookups.tests_around(each))
    others = (each for each in flags if ir.dotted(each) and conventions.gpu_polarity(ir.last_name(each)) > 0)
    return any((ir.last_name(each), lookups.bindings(each)) not in own for each in others)


@ir.remembered
def _may_lack_weights(file: ir.File) -> bool:
    """A norm whose `affine` is decided at run time may take its input on any device."""
    flags = (each.value for each in file.all(ir.Argument) if each.keyword in ("affine", "elementwise_affine"))
    return any(type(each) is not ir.Const for each in flags)


def _has_callable_that_moves(file: ir.File) -> bool:
    """It passes for a model, but may take its input anywhere."""
    movers = {each.owner for name in guarantees.MOVES for each in file.functions(name)}
    owners = (each.owner for each in file.functions("__call__") if each.owner)
    return any(each in movers or any(ir.name_of(base) != "object" for base in each.bases) for each in owners)


def _may_refuse_store(target: Site) -> bool:
    """An item by its number may be a tuple's, or a row of a tensor. An attribute may be computed, or frozen."""
    node = target.node
    if type(node) is ir.Subscript and ir.is_number(node.key):
        return not lookups.values(node.value) or any(
            getattr(each, "kind", "") != "list" for each in lookups.values(node.value)
        )
    is_foreign = type(node) is ir.Attribute and not ir.class_of_self(node.value)
    if is_foreign and target.name in ("T", "mT", "H", "mH"):
        return True
    return is_foreign and bool(lookups.near(target, *_FIXED_ATTRIBUTES) or lookups.functions(target, target.name))


def _has_read_only_mapping(site: Site) -> bool:
    """Even on the CPU, a store into one would raise."""
    readable, writable, has_items = (
        {each.owner for each in lookups.functions(site, name) if each.owner}
        for name in ("__getitem__", "__setitem__", "items")
    )
    is_own = any(cls in has_items or "Mapping" in map(ir.name_of, cls.bases) for cls in readable - writable)
    return is_own or bool(lookups.near(site, "MappingProxyType", "frozendict"))


def _failing_places(move: Move) -> list[ir.Instruction]:
    """After the move in its function: where the analysis saw the unmoved tensor fail, or a call that always does."""
    sure = (each for each in move.needed_at if not may_run_other_code(each, move.site))
    own = (each.node for each in with_failing_calls(sure) if each.activation is move.site.activation)
    return [each for each in own if move.site.node.order < each.order]


def _places_beside_placed(move: Move) -> list[ir.Instruction]:
    node, entry = move.receiver.node, entry_of(move)
    reads = ir.same_values(node)
    whole = node.value if type(node) is ir.Subscript and type(node.key) is ir.Name else entry and entry[0]
    if whole:  # a loop moves each entry
        reads = [each.parent if type(each.parent) is ir.Subscript else each for each in ir.same_values(whole)]
    known = tensors.tensors_in(move.site.project, in_arithmetic=True)
    has_dims = _is_batch(move) or known.sure(node) is tensors.Sure.BATCH
    later = [read for read in reads if read.order > move.site.node.done]
    # Even a 0-dim tensor can go where its only partner is.
    has_dims |= type(node) is ir.Name and len(later) == 1 and type(later[0].parent) is ir.Binary
    return [
        read
        for read in later
        if partners.meets(move.site.project, read, [read], lambda each: _is_placed(move, each), has_dims=has_dims)
    ]


def _is_placed(move: Move, node: ir.Instruction) -> bool | None:
    """On the device of this move, by a move that was not lost."""
    is_run = lookups.is_called(node) or ir.method_on(node)
    is_of_model = type(node) is ir.Attribute or lookups.is_called(node) or ir.attribute_on(node) in _OF_MODELS
    if is_of_model and retreats.may_leave_device(move.site):
        return False
    wanted = move.device_argument.node if move.device_argument else None
    if type(wanted) is ir.Attribute and wanted.name == "device" and not ir.class_of_self(wanted.value):
        if node in ir.same_values(wanted.value):
            return True
    if wanted is None and move.source.kind is Kind.HOST:
        tests = (each for each in lookups.tests_around(move.site.node) if type(each) is ir.Attribute)
        if any(each.name == "is_cuda" and node in ir.same_values(each.value) for each in tests):
            return True
    if type(node) is ir.Call and (ir.method_of(node) in guarantees.MOVES or "device" in node.keywords):
        return _goes_to(node, move)
    is_handed_on = type(node) is ir.Name and ir.call_of(node) and node.function is not move.site.node.function
    reads = ir.same_values(node) if is_run or is_handed_on else []
    moves = [call for call in map(ir.method_on, reads) if call and ir.method_of(call) in guarantees.MOVES]
    if moves and is_handed_on:  # a caller moves its module in place
        is_module = any(ir.attribute_on(each) in layers.MODULE_SIGNS for each in reads)
        is_done = is_module and any(call.order < node.order and ir.runs_with(node, call) for call in moves)
    elif moves and (any(map(lookups.is_called, reads)) or ir.attribute_on(node) == "generate"):
        # What is called is a module, which moves in place.
        is_done = any(ir.runs_with(move.site.node, call) or _is_set_up(call, node) for call in moves)
    else:
        return None
    return is_done and all(_goes_to(call, move) for call in moves)


def _is_set_up(call: ir.Call, use: ir.Instruction) -> bool:
    """The constructor, or the top level of the file, always makes this call."""
    function = call.function
    is_first = function is not use.function and (function is None or function.name == "__init__")
    return is_first and call.statement.parent is (function.body if function else call.file.body)


def _goes_to(call: ir.Call, move: Move) -> bool:
    method = ir.method_of(call)
    given = call.keywords.get("device") or next(iter(call.positional), None)
    if move.device_argument is None or given is None:
        return move.device_argument is None and given is None and method == ir.method_of(move.site.node)
    wanted = move.device_argument.node
    if ir.shape_of(given) == ir.shape_of(wanted):
        root, other = ir.root_of(given), ir.root_of(wanted)
        if type(root) is not ir.Name or type(other) is not ir.Name:
            return True
        if (parameter := ir.parameter(other)) and (passed := users.given_for(move.site.project, parameter)):
            if all(type(each) is ir.Name and ir.definitions(each) == ir.definitions(root) for each in passed):
                return True
        return ir.definitions(root) == ir.definitions(other) or ir.class_of_self(root) is not None
    # `self.device = device`, in the constructor that moves the model.
    return any(each in ir.same_values(given) for each in objects.attribute_values(wanted))


def folding_is_safe(move: Move) -> bool:
    """The factory gives the same values on any device, and the move's argument is surely a device."""
    is_exact = ir.callee(move.receiver.node).removeprefix("torch.") in operators.EXACT_FACTORIES
    is_exact &= not may_be_caught(move.site.project, move.site.node)
    return is_exact and (move.device_argument is None or devices.is_device(move.device_argument.node))


def can_fold(move: Move) -> bool:
    """A leaf that is made on the device gets its gradient there, where the moved copy got none."""
    factory = move.receiver.node
    if type(factory) is not ir.Call or not ir.callee(factory):
        return False
    return devices.takes_any_device(factory) and "requires_grad" not in factory.keywords


def waiting_is_safe(copy: Move, flag: Site) -> bool:
    """A tensor's own `to` waits unless it is told not to."""
    is_tensor = copy.site.is_checked and tensors.tensors_in(copy.site.project).sure(copy.receiver.node)
    return bool(is_tensor) and ir.is_const(flag.node, True)
