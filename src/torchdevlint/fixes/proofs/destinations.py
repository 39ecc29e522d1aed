"""What to call the device of a meeting's other operand, in a safe fix."""

from collections.abc import Iterator

from torchdevlint import ir
from torchdevlint.domain.conditions import atoms
from torchdevlint.domain.devices import Cause, Device, Kind, identity_of
from torchdevlint.domain.events import Meeting
from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import Opaque
from torchdevlint.fixes.proofs import devices, lookups, objects, retreats, tensors, timing, users
from torchdevlint.fixes.proofs.tensors import Sure
from torchdevlint.linker import names
from torchdevlint.linker.closure import closure
from torchdevlint.semantics import conventions, cuda, guarantees, operators
from torchdevlint.semantics.words import words

_SET_DEFAULT = ("set_default_device", "set_default_tensor_type")
_RUN_BY_A_CALL = ("forward", "__call__")
_SCRIPTING = ("script", "script_method", "script_if_tracing")
_REPLACE_WEIGHTS = words("""named_children named_modules set_submodule weight_norm spectral_norm prune parametrize
    quantization quantize_dynamic""")
_KEEP_THE_DEVICE = ("torch.tensor", "torch.as_tensor", "torch.asarray")
_MAY_MOVE = guarantees.MOVES | {"type"}
_HAS_CUDA = f"{cuda.PROBE}()"


def name_at(meeting: Meeting, place: Site) -> str | None:
    """Source code for the device. It is empty where the author writes a bare `.cuda()`.

    The author's own name comes first, unless only an unseen model's input says where the other operand is.
    """
    spelled = spelled_at(meeting, place)
    if spelled and not (type(meeting.other.value) is Opaque and meeting.other.is_expression):
        return spelled
    if written := _written_in_operand(meeting, place):
        return written
    is_packed = meeting.site.file is place.file and any(map(tensors.may_be_packed, meeting.site.node.descendants))
    is_steady = not is_packed and not any(map(_has_unsteady_tensors, lookups.near(place, "data", "fx")))
    if is_steady and (carried := next(_carriers(meeting, place), None)):
        return carried
    chosen = chosen_at(meeting, place)
    return _if_it_has_one(meeting, place) if chosen is None and is_steady else chosen


def _written_in_operand(meeting: Meeting, place: Site) -> str | None:
    """`x.device`, where the other operand comes of `torch.arange(n).to(x.device)`."""
    other = meeting.other
    if place.activation is not meeting.site.activation or not other.is_expression:
        return None
    known = tensors.tensors_in(place.project, in_arithmetic=True)
    if meeting.stray.device.kind is not Kind.HOST or (other.lenient and known.sure(other.site.node) is not Sure.BATCH):
        return None
    for call in (each for each in known.on_same_device(other.site.node) if type(each) is ir.Call):
        given = call.keywords.get("device") or (ir.method_of(call) == "to" and next(iter(call.positional), None))
        root = ir.root_of(given) if given else None
        if given and type(root) is ir.Name and ir.is_unchanged(root, place.node) and devices.is_device(given):
            # An object's `device` may change from one statement to the next.
            is_steady = call.done < place.node.order and (root is given or known.sure(root))
            return devices.copy_of(place.at(given), place) if is_steady or call.statement.holds(place.node) else None
    return None


def chosen_at(meeting: Meeting, place: Site) -> str | None:
    """For a place where no variable need be on that device yet."""
    spelled = spelled_at(meeting, place)
    if spelled is not None or not _may_be_named(meeting, place):
        return spelled
    fields = (each.node for each in _spellings(meeting, place) if type(each.node) is ir.Attribute)
    is_known = all(timing.is_settled(place.project, each, place.node) for each in fields)
    return _handed_down(meeting, place) or (_flag_choice(meeting, place) if is_known else None)


def _may_be_named(meeting: Meeting, place: Site) -> bool:
    """Code that is shared must follow its own operand, wherever one of its callers puts that."""
    origin = meeting.other.device.origin
    cause = origin.site if origin else None
    if meeting.stray.device.kind is not Kind.HOST or users.has_other_users(place, cause) or _may_have_left(meeting):
        return False
    return bool(meeting.built) or not _has_other_source(meeting, place, cause)


def _may_have_left(meeting: Meeting) -> bool:
    """The model that placed the other operand may have gone back to the CPU. Only that operand itself can tell."""
    return (
        meeting.other.device.kind is not Kind.FOLLOWS and not meeting.built and retreats.may_leave_device(meeting.site)
    )


def _has_other_source(meeting: Meeting, place: Site, cause: Site | None) -> bool:
    """A subclass or a second caller may supply the other operand, and leave it on the CPU."""
    project, is_model = place.project, not meeting.other.is_expression
    nodes = [each.node for each in (meeting.other.site, *meeting.site.chain()) if each.activation is place.activation]
    parts = _unplaced_parts([each.func if is_model and type(each) is ir.Call else each for each in nodes[:1]])
    if any(users.is_replaceable(project, each) for each in parts):
        return True
    if is_model and any(retreats.is_one_left_behind(project, each.func) for each in nodes if type(each) is ir.Call):
        return True
    own = (each for each in meeting.other.site.node.descendants if type(each) is ir.Attribute)
    if any(ir.callee(value) == "torch.nn.Parameter" for each in own for value in objects.attribute_values(each)):
        return False  # it follows the module, whoever calls
    inputs = (each for each in parts if not ir.class_of_self(each) and (is_model or not lookups.is_called(each)))
    given = [each for each in map(ir.parameter, inputs) if each and (not is_model or users.varies(project, each))]
    placing = set(cause.activation.chain()) if cause else set()
    helpers = (each.node.function for each in place.chain() if each.activation.call and each.activation not in placing)
    return bool(given) and any(
        (each.name in _RUN_BY_A_CALL and not is_model) or len(names.references(project, each)) > 1
        for each in filter(None, helpers)
    )


def _unplaced_parts(starts: list[ir.Instruction]) -> list[ir.Instruction]:
    """What these are computed from in their function, as far back as a move."""
    return list(closure(starts, _computed_from))


def _computed_from(node: ir.Instruction) -> list[ir.Instruction]:
    if type(node) is ir.Call and (ir.method_of(node) in guarantees.MOVES or "device" in node.keywords):
        return []
    sources = (each.value or getattr(each.holder, "value", None) for each in lookups.bindings(node))
    loops = (each.source for each in lookups.holders(node) if isinstance(each, ir.For | ir.Clause))
    return [each for each in (*node.operands, *sources, *loops) if each]


def _handed_down(meeting: Meeting, place: Site) -> str | None:
    """`args.device`, where a function on the way to the meeting says so, and gets `args` from here."""
    for site in _spellings(meeting, place):
        root, call = ir.root_of(site.node), site.activation.call
        parameter = ir.parameter(root) if root is not site.node else None
        if not (parameter and call and call.activation is place.activation and type(call.node) is ir.Call):
            continue
        function, path = site.node.function, str(ir.dotted(site.node)).partition(".")[2]
        given = ir.bound_arguments(function, call.node).get(parameter) if function and path else None
        if given and timing.is_settled(place.project, site.node, place.node):
            if (whole := devices.copy_of(call.at(given), place)) and devices.is_device(site.node):
                return f"{whole}.{path}" if devices.is_available(f"{whole}.{path}", place) else None
    return None


def _spellings(meeting: Meeting, place: Site) -> list[Site]:
    return list(place.activation.checked.calls.spellings.get(identity_of(meeting.wanted), {}).values())


def spelled_at(meeting: Meeting, place: Site) -> str | None:
    """What the file itself writes to put something on that device."""
    if not _may_be_named(meeting, place):
        return None
    spellings = _spellings(meeting, place)
    own = [each for each in spellings if each.activation.function is place.activation.function]
    # A function that names no device itself may get its operands from anywhere.
    function = place.node.function
    runs_any_time = place.activation.call is not None or (
        function is not None and names.is_handed_around(place.project, function)
    )
    runs_any_time &= meeting.built is None
    others = (each for each in spellings if not runs_any_time or type(each.node) is not ir.Name)
    for site in (*own, *others):
        if ir.dotted(site.node) and (code := devices.copy_of(site, place)) and devices.is_device(site.node):
            return code
    for site in (each for each in own if ir.leads_to(place.node, each.node)):
        if lookups.is_literal(site.node, str) and site.is_on_one_line:
            return site.code
        if ir.method_of(site.node) == "cuda":
            return ""
    return None


def _carriers(meeting: Meeting, place: Site) -> Iterator[str]:
    """`x.device`, for each variable that holds a tensor beside the other operand."""
    node, other, is_on_host = meeting.site.node, meeting.other, meeting.stray.device.kind is Kind.HOST
    if place.activation is not meeting.site.activation or any(type(p) is ir.Walrus for p in node.descendants):
        return
    if (type(node) is ir.Subscript and not _is_surely_on_host(meeting)) or not (is_on_host or other.is_expression):
        return  # a tensor on a GPU takes indices from the CPU
    is_product = getattr(node, "operator", "") == "@"
    known = tensors.tensors_in(place.project, in_arithmetic=not is_product)  # sparse matrices of any library have `@`
    operand = other.site.node
    if other.lenient and known.sure(operand) is not Sure.BATCH and not _is_surely_on_host(meeting):
        return
    if not is_on_host and any(map(place.file.attributes, guarantees.RESHAPE_IN_PLACE)):
        return
    is_there = node.holds(place.node)
    if type(operand) is ir.Name and place.node is node.statement:
        is_there = devices.can_read(operand, place.node) and ir.runs_with(place.node, node)
    if other.is_expression and is_there and ir.dotted(operand) and _is_tensor(known, meeting):
        yield f"{ir.dotted(operand)}.device"
    beside = {*meeting.beside, *(meeting.beside_origin or ()), ir.dotted(operand)}
    parts = known.on_same_device(operand) if other.is_expression else ()
    for name in (part for part in parts if type(part) is ir.Name and part.name in beside):
        if devices.can_read(name, place.node) and known.is_sure_at(name, place.node):
            yield f"{name.name}.device"
    if not is_on_host:
        return
    # A layer's result is beside its input.
    if not _may_have_left(meeting) and (not other.is_expression or not objects.may_be_rewired(meeting.site)):
        for variable in (each for each in meeting.beside if _is_computed_with(each, node)):
            reads = lookups.reads_at(variable, node)
            if any(devices.can_read(read, place.node) and known.is_sure_at(read, place.node) for read in reads):
                yield f"{variable}.device"
    # Classifiers and other projections are often swapped for layers without a weight. Tables of embeddings are not.
    if not other.is_expression and ir.dotted(operand) and not _may_swap_layers(meeting.site):
        is_table = {ir.callee(each) for each in objects.constructors(operand)} == {"torch.nn.Embedding"}
        yield from [f"{ir.dotted(operand)}.weight.device"] if is_table and is_there else ()


def _if_it_has_one(meeting: Meeting, place: Site) -> str | None:
    """For an operand that some caller may give as a number or an array. A tensor on the CPU then stays there."""
    if place.activation is not meeting.site.activation or not meeting.other.is_expression:
        return None
    if not _is_surely_on_host(meeting) or lookups.near(place, *_SCRIPTING):
        return None  # TorchScript refuses `getattr` on a tensor
    for name in (each for each in closure([meeting.other.site.node], _lifted_by) if type(each) is ir.Name):
        is_beside = name is meeting.other.site.node or name.name in meeting.beside
        is_beside &= not tensors.may_be_plain(name, from_outside=False)
        if is_beside and devices.can_read(name, place.node) and devices.looks_like_tensor(name.name, place):
            is_sure = tensors.tensors_in(place.project).is_sure_at(name, place.node)
            return f"{name.name}.device" if is_sure else f'getattr({name.name}, "device", None)'
    return None


def _lifted_by(node: ir.Instruction) -> list[ir.Instruction]:
    """The parts that take it to a GPU if they are on one."""
    match node:
        case ir.Binary() | ir.Unary("-" | "~"):
            return list(node.operands)
        case ir.Subscript() if lookups.has_slice(node) and len(node.index.items) > 1:
            return [node.value]
        case ir.Call() if not node.keywords.keys() & {"device", "out", "*", "**"}:
            function, method = ir.callee(node), ir.method_of(node)
            signature = operators.signature(function or f"Tensor.{method}")
            if signature and signature.result == "tensor" and any(signature.positional[:1]):
                return node.positional[:1] if function else [] if method in _MAY_MOVE else [ir.receiver_of(node)]
    return []


def _is_computed_with(variable: str, place: ir.Instruction) -> bool:
    """An input that is only measured here, or that the function moves, need not be beside the weights."""
    if any(ir.attribute_on(each) in (*guarantees.MOVES, "type_as") for each in ir.uses(place)):
        return False  # the layer may stay behind on purpose
    calls = lookups.calls_in(place.function or place.file.body)
    if any(ir.method_of(each) == "cpu" and ir.dotted(ir.root_of(each)) == variable for each in calls):
        return False
    reads = (each for each in lookups.reads_at(variable, place) if ir.attribute_on(each) not in lookups.ONLY_MEASURE)
    return any(ir.runs_with(place, each) for each in reads)


def _may_swap_layers(site: Site) -> bool:
    return objects.may_be_hooked(site) or bool(lookups.near(site, *_REPLACE_WEIGHTS))


def _is_tensor(known: tensors.Tensors, meeting: Meeting) -> bool:
    """Any class may define an operator, but torch's functions and layers take and give tensors."""
    other, node = meeting.other, meeting.other.site.node
    if known.sure(node):
        return True
    if type(call := meeting.site.node) is ir.Call:
        # A recurrent layer also takes a packed sequence, and a later argument is often optional.
        is_operator = ir.callee(call) or conventions.names_loss(meeting.site.name) or known.sure(ir.receiver_of(call))
        is_first = call.positional[:1] == [node] and not (other.lenient and ir.callee(call))  # `mul(2, x)`
        is_required = node is ir.receiver_of(call) or is_first
        is_tensor = (
            other.certain
            and not meeting.is_callee_unseen
            and not tensors.may_be_plain(node, from_outside=not is_required)
        )
        return bool(is_operator) and is_tensor
    values = lookups.values(node)
    is_result = bool(values) and all(type(each) is ir.Call for each in values)
    return is_result and type(other.value) is Tensor and other.value.always and not tensors.may_be_plain(node)


def _is_surely_on_host(meeting: Meeting) -> bool:
    """Under a default device it was made on a GPU, and then takes a scalar from the CPU."""
    site, origin = meeting.site, meeting.stray.device.origin
    managers = (each.manager for file in lookups.near(site, "device") for each in file.all(ir.Enter))
    if origin is None or any(map(devices.is_device, managers)) or lookups.near(site, *_SET_DEFAULT):
        return False
    made = (each for value in objects.attribute_values(origin.site.node) for each in lookups.calls_in(value))
    if any(ir.callee(call) in _KEEP_THE_DEVICE and any(map(ir.parameter, call.positional[:1])) for call in made):
        return False  # of an argument that may be a GPU tensor
    if origin.cause is Cause.ATTRIBUTE and type(node := origin.site.node) is ir.Attribute:
        is_fresh = None not in objects.stores_by_class(node.file, node.name)
        return (
            is_fresh
            and users.has_known_readers(site.project, node)
            and not any(users.foreign_stores(site.project, node))
        )
    return meeting.stray.device.kind is Kind.HOST and origin.cause is not Cause.ATTRIBUTE


@ir.remembered
def _has_unsteady_tensors(file: ir.File) -> bool:
    """Whether a tensor in this file may change its rank or device in place, or be a stand-in of `torch.fx`."""
    stores = map(ir.assigned_to, lookups.stores(file, "data"))
    is_swapped = any(ir.method_of(each) in guarantees.MOVES for each in stores)
    is_symbolic = file.attributes("fx") or any(name.startswith("torch.fx") for name in file.imports)
    return bool(is_swapped or is_symbolic)


def _flag_choice(meeting: Meeting, place: Site) -> str | None:
    """`"cuda" if args.cuda else "cpu"`, where that flag alone decides whether the other operand is on the GPU."""
    wanted, origin = meeting.wanted, meeting.other.device.origin
    on_gpu = wanted.split.then if wanted.split else wanted
    if origin is None or on_gpu.kind is not Kind.GPU or on_gpu.family != "cuda":
        return None
    if not meeting.built and _serves_others(place, origin.site):
        return _own_choice(meeting, place)
    gpu, flag = _gpu(on_gpu, origin.site, place), _flag(wanted, origin.site, place)
    # Without the flag, other code may have placed a tensor, which must then be left where it is.
    otherwise = '"cpu"' if meeting.built else "None"
    return f"{gpu} if {flag} else {otherwise}" if gpu and flag else None


def _own_choice(meeting: Meeting, place: Site) -> str | None:
    """The flag under which this very function sends something else to that GPU."""
    for move in (each for each in _spellings(meeting, place) if each.activation.function is place.activation.function):
        is_bare = type(move.node) is ir.Call and ir.method_of(move.node) == "cuda" and not move.node.positional
        tests = lookups.tests_around(move.node) if is_bare else []
        if len(tests) == 1 and ir.dotted(tests[0]) and conventions.gpu_polarity(ir.last_name(tests[0])) > 0:
            flag = devices.copy_of(move.at(tests[0]), place)
            return flag and f'"cuda" if {flag} else None'
    return None


def _serves_others(place: Site, move: Site) -> bool:
    """A function that does not name the GPU itself may have another caller, whose operands are elsewhere."""
    function = place.node.function
    if function is None or place.activation.call is None or move.activation.function is place.activation.function:
        return False
    return (
        bool(function.owner)
        or names.is_handed_around(place.project, function)
        or len(names.calls_of(place.project, function)) > 1
    )


def _gpu(device: Device, move: Site, place: Site) -> str | None:
    if device.ordinal is None or type(device.ordinal) is int:
        return '"cuda"' if device.ordinal is None else f'"cuda:{device.ordinal}"'
    given = move.node.positional if type(move.node) is ir.Call and move.is_checked else []
    if not given or ir.method_of(move.node) != "cuda" or _may_be_none(given[0]):
        return None  # None is the current GPU to `.cuda()` alone
    return devices.copy_of(move.at(given[0]), place)


def _may_be_none(setting: ir.Instruction) -> bool:
    flag = "--" + ir.last_name(setting)
    options = (each.node for each in setting.file.usage.calls if each.label.replace("_", "-") == flag.replace("_", "-"))
    defaults = [each.keywords.get("default") for each in options]
    defaults += [given.default] if (given := ir.parameter(setting)) and given.default else []
    return any(each is None or ir.is_const(each, None) for each in defaults)


def _flag(wanted: Device, move: Site, place: Site) -> str | None:
    condition = wanted.split.condition if wanted.split else None
    if condition is None or (condition.op == "atom" and condition.left == cuda.PROBE):
        return None if devices.has_options_set_by_name(place) else _HAS_CUDA  # the answer may be kept in an option
    if not move.is_checked or any(abs(each.gpu) != 1 for each in atoms(condition)):
        return None
    tests = lookups.tests_around(move.node)
    return devices.copy_of(move.at(tests[0]), place) if tests and ir.dotted(tests[0]) else None
