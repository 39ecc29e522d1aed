"""Signs that a model may not be where the analysis last saw it, or does not move as torch's own do."""

from torchdevlint import ir
from torchdevlint.domain.sites import Site
from torchdevlint.fixes.proofs import candidates, lookups
from torchdevlint.linker import Project, names
from torchdevlint.semantics import conventions, layers, operators

_MOVES = ("to", "cuda", "_apply")
_WEIGHTS = ("weight", "data")
_SHARE_WEIGHTS = ("torch.jit.", "torch.nn.utils.", "torch.compile")
_REPLACE_WEIGHTS = ("vector_to_parameters", "to_empty", "assign")


def may_leave_device(site: Site) -> bool:
    """Some code sends a module to the CPU, or replaces a part of one. Any model may share that part."""
    files = lookups.near(site, "cpu", "to", "type", "Identity", *_WEIGHTS, *_REPLACE_WEIGHTS)
    own = (site.activation.checked.reported, site.activation.checked.file)
    return any(_replaces_weights(file, file in own) or _sends_module_back(file) for file in files)


def may_work_on_host(site: Site) -> bool:
    """Some model or loss of the project brings tensors to the CPU, or decides itself which of its parts move."""
    goes_back = any(each.usage.calls_any(("cpu",)) or _moves_late(each) for each in lookups.functions(site, "forward"))
    movers = (each for each in lookups.functions(site, *_MOVES) if "super" not in each.usage.words)
    return goes_back or any(each.owner and "forward" in each.owner.usage.defined for each in movers)


def _moves_late(forward: ir.Function) -> bool:
    """It moves its input or a result of that, and hands the unmoved one to a function, which may count on the CPU."""
    reads = [read for each in forward.parameters[1:2] for read in ir.reads(each.name, each.target.binding)]
    reads = [each for each in reads if ir.attribute_on(each) not in {*lookups.ONLY_MEASURE, "device"}]
    moves = (each for each in lookups.calls_in(forward) if ir.method_of(each) in ("to", "cuda"))
    moved = (part for each in map(ir.receiver_of, moves) for part in (each, *lookups.values(each)))
    is_handed_on = any(
        ir.call_of(each) and not lookups.taker(each).startswith("builtins.") for each in reads if ir.parameter(each)
    )
    return is_handed_on and any(part.holds(each) for part in moved for each in reads)


@ir.remembered
def _replaces_weights(file: ir.File, is_own: bool) -> bool:
    """What another file's constructor does is done before the model moves."""
    stores = (each for name in _WEIGHTS for each in lookups.stores(file, name))
    stores = (each for each in stores if is_own or not each.function or each.function.name != "__init__")
    if file.usage.mentions(_REPLACE_WEIGHTS) or any(ir.assigned_to(each) and is_weight(each) for each in stores):
        return True
    targets = (target for each in lookups.mentions(file, "Identity") for target in ir.targets_of(each.parent))
    return any(type(each) is ir.Subscript for each in targets)


def replaces_parts(helper: ir.Routine) -> bool:
    """It may put new layers or weights, which start on the CPU, into a model that it is handed."""
    stores = (each for name in _WEIGHTS for each in lookups.stores(helper.file, name) if helper.holds(each))
    return helper.usage.calls_any(("setattr", "add_module")) or any(
        ir.assigned_to(each) and is_weight(each) for each in stores
    )


def is_weight(node: ir.Attribute) -> bool:
    """Of another object than `self`. Settings have a `data` too."""
    if node.name != "data":
        return ir.class_of_self(node.value) is None
    holders = lookups.holders(node.value)
    return ir.last_name(node.value) in _WEIGHTS or any(type(each) is ir.For for each in holders)


@ir.remembered
def _sends_module_back(file: ir.File) -> bool:
    calls = (each.parent for name in ("cpu", "to", "type") for each in file.attributes(name))
    return any(type(call) is ir.Call and _goes_to_cpu(call) and _is_of_module(call) for call in calls)


def _goes_to_cpu(call: ir.Call) -> bool:
    if ir.method_of(call) == "type":
        return any(ir.qualified(each.value).removeprefix("torch.") in operators.LEGACY_TYPES for each in call.args)
    return ir.method_of(call) == "cpu" or any(_names_cpu(each.value) for each in call.args)


def _names_cpu(node: ir.Instruction) -> bool:
    named = [each.args[0].value if type(each) is ir.Call and each.args else each for each in lookups.held(node)]
    return bool(named) and all(ir.is_const(each, "cpu") for each in named)


def _is_of_module(move: ir.Call) -> bool:
    """Only a module's move is worth anything when its result is dropped."""
    receiver, parent = ir.receiver_of(move), move.parent
    stores = (each for each in ir.targets_of(move) if type(each) is ir.Attribute and each.name == "data")
    if any(is_weight(each) for each in stores):
        return True
    if isinstance(parent, ir.Discard | ir.Lambda) or ir.callee(receiver).startswith(_SHARE_WEIGHTS):
        return True
    uses = (*ir.uses(move), *ir.same_values(receiver))
    signs = {*layers.MODULE_SIGNS, "save", "share_memory"}
    return any(lookups.is_called(use) or ir.attribute_on(use) in signs for use in uses)


def is_one_left_behind(project: Project, model: ir.Instruction) -> bool:
    """It is one of several models, and not each of them is moved."""
    ends = candidates.of(project, model, until=_is_moved)
    return len(ends) > 1 and not all(map(_is_moved, ends))


def may_take_cpu_input(project: Project, model: ir.Instruction) -> bool:
    """It is one of several models, and one of them has no layers, or starts in NumPy."""
    ends = candidates.of(project, model)
    if ends[1:] and any(map(_is_layer_without_weights, ends)):
        return True
    families = [names.lineage(project, cls) for each in ends for cls in candidates.classes_of(project, each)]
    return bool(ends[1:] or families[1:]) and any(
        not any("__init__" in cls.usage.defined for cls in family)
        or any(each.usage.mentions(("numpy",)) for each in names.methods(project, family[0], "forward"))
        for family in families
    )


def _is_layer_without_weights(made: ir.Instruction) -> bool:
    package, _, name = ir.callee(made).rpartition(".")
    return package == "torch.nn" and not (
        name in layers.CONTAINERS or name.endswith("Loss") or layers.has_weights(name)
    )


def may_split_itself(built: Site) -> bool:
    """Some constructor sends its parts to several devices, and an unknown model may be of that class."""
    for constructor in lookups.functions(built, "__init__"):
        moves = (call for call in lookups.calls_in(constructor) if ir.method_of(call) in _MOVES and call.positional)
        devices = (call.positional[0] for call in moves if type(ir.receiver_of(call)) is ir.Call)
        if len({ir.last_name(each) or getattr(each, "value", each) for each in devices}) > 1:
            return True
    return False


def _is_moved(model: ir.Instruction) -> bool:
    """Here, or in place and under no other test than one for a GPU."""
    moves = (call for call in map(ir.method_on, ir.same_values(model)) if call and ir.method_of(call) in _MOVES)
    tests = ({*lookups.tests_around(call)} - {*lookups.tests_around(model)} for call in moves)
    return ir.method_of(model) in _MOVES or any(all(map(_asks_for_gpu, each)) for each in tests)


def _asks_for_gpu(test: ir.Instruction) -> bool:
    return any(word == "cuda" or conventions.gpu_polarity(word) > 0 for word in test.usage.words)


def has_move_without_result(built: Site, *, is_presumed: bool) -> bool:
    """A class's own `to` or `cuda` may give None. Where it is more than called, any model may be of that class."""
    moves = lookups.functions(built, *_MOVES)
    classes = {each.owner.name for each in moves if each.owner and _gives_no_model(each)}
    named = (each for file in lookups.near(built, *classes) for each in lookups.mentions(file, *classes))
    is_only_called = all(map(lookups.is_called, named))
    return bool(classes) and (is_presumed or built.name in classes or not is_only_called)


def _gives_no_model(move: ir.Function) -> bool:
    hides_torchs = move.name == "_apply" and "super" not in move.usage.words
    return hides_torchs or type(move.body.statements[-1]) is not ir.Return
