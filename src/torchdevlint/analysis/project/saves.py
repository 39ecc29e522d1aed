"""Who wrote the file that is being loaded, and whether it holds anything from a GPU."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import filterfalse, islice
from os.path import dirname

from torchdevlint import ir
from torchdevlint.analysis.project import machines, reach
from torchdevlint.domain import signs
from torchdevlint.linker import Project, names, paths, values
from torchdevlint.linker.closure import closure
from torchdevlint.semantics import conventions, layers, libraries, operators

_SAVERS = ("torch.save", "torch.jit.save", "torch.export.save")
_READING = ir.Subscript | ir.Attribute | ir.Binary | ir.For | ir.Clause
_OF_MODELS = layers.MODULE_SIGNS | {"module", "forward"}
_GIVE_THE_SAME = layers.MOVE_METHODS | layers.MODULE_RETURNS_SELF | {"get", "pop", "copy", "items", "values"}
_FILLERS = ("append", "extend", "update")
_MOST_STEPS = 300
_MOST_USES = 80


def is_harmless(project: Project, load: ir.Call) -> bool:
    """The file holds CPU data, or this very process wrote it and so has its device."""
    file = next(iter(load.positional), None) or load.keywords.get("f") or load.keywords.get("url")
    if file is None:
        return False
    if _is_published(project, file) or _is_processed_data(project, file) or _is_fixed_and_tested(project, file):
        return True
    saves, ways = project.remembered(_saves), paths.spellings(project, file)
    writers = [[save for save, its in saves if any(paths.is_same_file(way, each) for each in its)] for way in ways]
    writers = [_nearest(load, found) for found in writers]
    known = {save for found in writers for save in found} or _of_same_class(load, saves)
    is_in_project = reach.has_programs(project, load.file) or any(save.file is not load.file for save, _ in saves)
    if is_in_project and (_is_cache(load, known) or _is_data(project, load, file)):
        if not any(_is_placed(each) for save in known for each in project.remembered(_saved_parts, save)):
            return True
    if not all(project.remembered(_saves_host_data, save) for save in known):
        is_shared = any(signs.is_distributed(each.file.usage) for each in (load, *known))
        # In a file on its own, a function that is told what to load is there for other files too.
        is_general = any(map(ir.parameter, file.descendants)) and not ir.class_of_self(ir.root_of(file))
        unasked = {load.function} if is_general and not reach.has_programs(project, load.file) else set[object]()
        return all(writers) and not is_shared and _is_preceded(project, load, _leading_to(project, known), {*unasked})
    if all(writers) or _stands_in_for_data(project, load):
        return True
    of_host = [save for save, _ in saves if project.remembered(_saves_host_data, save)]
    return (ir.callee(load) == "torch.load" and _has_host_habit(project, load, of_host)) or (
        bool(of_host) and _is_data(project, load, file)
    )


def _has_host_habit(project: Project, load: ir.Call, of_host: list[ir.Call]) -> bool:
    """The project sends weights to the CPU to save them. Its other saves have none of the keys that are read here."""
    read = {ir.string_of(each.parent.key) for each in _uses(project, load) if type(each.parent) is ir.Subscript} - {
        None
    }
    others = (save for save, _ in project.remembered(_saves) if save not in of_host)
    if not all(read and (keys := _saved_keys(save)) and keys.isdisjoint(read) for save in others):
        return False
    return any(map(_brings_to_host, of_host))


def _saved_keys(save: ir.Call) -> set[str | None]:
    """Empty unless it saves a dictionary whose keys are all written out."""
    saved = save.args[0].value
    made, uses = _made_by(saved), ir.same_values(saved) if type(saved) is ir.Name else []
    keys = {ir.string_of(entry.key) for each in made if type(each) is ir.Dict for entry in each.entries}
    keys |= {ir.string_of(each.parent.key) for each in uses if type(each.parent) is ir.Subscript}
    is_open = None in keys or any(type(each) is not ir.Dict for each in made) or any(map(ir.attribute_on, uses))
    return set() if is_open else keys


def _brings_to_host(save: ir.Call) -> bool:
    around = save.function or save.statement
    is_of_state = "state_dict" in around.usage.called and any(_goes_to_host(each.node) for each in around.usage.calls)
    return is_of_state or _was_sent_to_host(save.args[0].value)


def _nearest(load: ir.Call, saves: list[ir.Call]) -> list[ir.Call]:
    """Programs that each save and load under one name are not meant to read each other's file."""
    beside = [save for save in saves if dirname(save.file.path) == dirname(load.file.path)]
    return [save for save in beside if save.function is load.function and save.file is load.file] or beside or saves


def _of_same_class(load: ir.Call, saves: list[tuple[ir.Call, list[str]]]) -> set[ir.Call]:
    """Where the names of the files tell nothing, a class reads what it writes."""
    return {save for save, _ in saves if ir.owner_of(load) and ir.owner_of(save) is ir.owner_of(load)}


def _is_cache(load: ir.Call, saves: Iterable[ir.Call]) -> bool:
    """Where its function does not load the variable, it builds and saves it."""
    loaded = {ir.dotted(each) for each in ir.targets_of(load)} - {None}
    own = (save for save in saves if save.function is load.function and save.file is load.file)
    return any(
        ir.dotted(save.args[0].value) in loaded and not conventions.names_model(ir.last_name(save.args[0].value))
        for save in own
    )


def _is_fixed_and_tested(project: Project, file: ir.Instruction) -> bool:
    """It lies beside the code or comes from one address, and a test that does not insist on CUDA imports that code."""
    parts = list(closure([file], lambda each: (*each.operands, *_made_by(each))))
    is_fixed = any(ir.dotted(each) == "__file__" or "://" in (ir.string_of(each) or "") for each in parts)
    tests = filter(None, map(project.load, filter(conventions.names_test_file, project.callers(file.file.path))))
    return (
        is_fixed
        and not any(map(ir.parameter, parts))
        and any("cuda" not in each.names or "cpu" in each.names for each in tests)
    )


def _stands_in_for_data(project: Project, load: ir.Call) -> bool:
    """Where the file is not loaded, the same variable gets an object that is no model."""
    reads = (each for each in values.destinations(project, load) if type(each) is ir.Name)
    others = {value for read in reads for value in ir.values(read)} - {load}
    return bool(ir.targets_of(load) and others) and all(_is_plain_object(project, each) for each in others)


def _is_plain_object(project: Project, node: ir.Instruction) -> bool:
    made = names.definitions(project, node.func) if type(node) is ir.Call else []
    family = [cls for each in made if type(each) is ir.Class for cls in names.lineage(project, each)]
    has_layers = (path.startswith(("torch.nn.", "torch.optim.")) for each in family for path in each.usage.paths)
    return (
        bool(family) and not any(has_layers) and not any(each.usage.mentions(_OF_MODELS - {"train"}) for each in family)
    )


def _saves(project: Project) -> list[tuple[ir.Call, list[str]]]:
    calls = (each.node for file in project.files_naming("save") for each in file.usage.calls)
    files = ((call, _file_saved_by(call)) for call in calls if ir.name_of(call) == "save")
    return [(call, paths.spellings(project, file)) for call, file in files if file]


def _file_saved_by(call: ir.Call) -> ir.Instruction | None:
    """A traced module saves itself."""
    is_method = ir.name_of(next(iter(_made_by(ir.receiver_of(call))), call)) in ("trace", "script")
    if (ir.callee(call) or ir.dotted(call.func)) not in _SAVERS and not is_method:
        return None
    return next(iter(call.positional[not is_method :]), call.keywords.get("f"))


def _made_by(node: ir.Instruction) -> list[ir.Instruction]:
    return (ir.values(node) if type(node) is ir.Name else []) or [node]


def _sources(project: Project, node: ir.Instruction) -> list[ir.Instruction]:
    return [] if ir.parameter(node) and values.is_lost_in_crowd(project, node) else values.sources(project, node)


def _is_published(project: Project, file: ir.Instruction) -> bool:
    def step(node: ir.Instruction) -> list[ir.Instruction]:
        return _sources(project, node)

    ends = [each for each in closure([file], step) if not step(each) and not ir.is_const(each, None)]
    named = (ir.string_of(each) or ir.qualified(each.value if type(each) is ir.Subscript else each) for each in ends)
    return bool(ends) and all(map(libraries.is_published_for_host, named))


def _is_processed_data(project: Project, file: ir.Instruction) -> bool:
    """A library's dataset has it written, from the CPU."""
    cls = ir.owner_of(file)
    family = names.lineage(project, cls) if cls else []
    is_dataset = any(libraries.is_dataset_base(ir.qualified(base)) for each in family for base in each.bases)
    if not is_dataset or any(signs.deals_in_devices(each.usage) for each in family):
        return False
    return all(each.usage.mentions(libraries.PROCESSED_DATA) for each in _made_by(file))


def _saves_host_data(project: Project, save: ir.Call) -> bool:
    """Nothing that goes into the saved value is a model's state, or is put on a device."""
    if (is_on_cpu := machines.stays_on_cpu(project, save.file)) or ir.callee(save) != "torch.save":
        return is_on_cpu
    parts = project.remembered(_saved_parts, save)
    return len(parts) < _MOST_STEPS and not any(_may_be_on_gpu(project, each) for each in parts)


def _saved_parts(project: Project, save: ir.Call) -> list[ir.Instruction]:
    def step(node: ir.Instruction) -> Iterator[ir.Instruction]:
        if ir.callee(node) == "torch.load" and ir.owner_of(save) and ir.owner_of(node) is ir.owner_of(save):
            return  # what the class reads back is what it saved
        if ir.method_of(node) in operators.GIVE_NO_TENSOR or ir.callee(node).startswith("numpy."):
            return
        if type(node) is ir.Call and ir.method_of(node) == "decode" and any(map(ir.string_of, node.positional[:1])):
            return  # it gives text, whatever method the project has by that name
        if type(node) is ir.Comprehension and _goes_to_host(_last_of(node.value)):
            return
        if not _is_plain_object(project, node):
            yield from node.operands
            yield from _sources(project, node)
        for read in ir.same_values(node) if isinstance(node, ir.Name | ir.Attribute | ir.Subscript) else ():
            part = read.parent if type(read.parent) is ir.Subscript else read
            filler = ir.method_on(part) if ir.attribute_on(part) in _FILLERS else None
            yield from filler.args if filler else filter(None, [part.stored and ir.assigned_to(part)])

    parts = closure(list[ir.Instruction](save.args[:1]), lambda each: filterfalse(_was_sent_to_host, step(each)))
    return list(islice(parts, _MOST_STEPS))


def _last_of(entry: ir.Instruction) -> ir.Instruction:
    """The value of a key and a value."""
    return entry.elements[-1] if type(entry) is ir.Collection and len(entry.elements) == 2 else entry


def _was_sent_to_host(node: ir.Instruction) -> bool:
    """By its own move, or by the last one above it of this very model or of one that holds it."""
    model = ir.receiver_under(node, ("state_dict",))
    if _goes_to_host(model):
        return True
    path = ir.dotted(model)
    calls = (each.node for each in node.scope.runner.node.usage.calls if path and each.node.done < node.order)
    moves = (each for each in calls if ir.method_of(each) in layers.MOVE_METHODS)
    own = [each for each in moves if f"{path}.".startswith(f"{_moved_by(each)}.")]
    return bool(own) and _goes_to_host(own[-1])


def _goes_to_host(move: ir.Instruction) -> bool:
    return ir.method_of(move) == "cpu" or (
        ir.method_of(move) == "to" and "cpu" in map(ir.string_of, move.descendants[-1:])
    )


def _moved_by(move: ir.Call) -> str | None:
    """The receiver, or the table whose entries a loop replaces."""
    tables = (each.value for each in ir.targets_of(move) if type(each) is ir.Subscript and type(each.key) is ir.Name)
    return ir.dotted(next(tables, ir.receiver_of(move)))


def _is_placed(node: ir.Instruction) -> bool:
    """A tensor that is put beside another one says nothing of its own."""
    if type(node) is not ir.Call or not (
        ir.method_of(node) in ("to", "cuda", "state_dict") or "device" in node.keywords
    ):
        return False
    target = node.keywords.get("device") or next(iter(node.positional), None)
    return not (type(target) is ir.Attribute and target.name == "device" and _is_tensor(target.value))


def _is_tensor(node: ir.Instruction) -> bool:
    uses = ir.same_values(node) if type(node) is ir.Name and not ir.class_of_self(node) else []
    return any(ir.attribute_on(each) in ("dtype", "shape", "size") for each in uses)


def _may_be_on_gpu(project: Project, node: ir.Instruction) -> bool:
    if type(node) is ir.Call:
        if any(type(each) is ir.Class for each in names.definitions(project, node.func)):
            return not _is_plain_object(project, node)
        is_unknown_file = ir.callee(node) == "torch.load" and not ir.owner_of(node)
        return _is_placed(node) or is_unknown_file or ir.callee(node).startswith(("torch.nn.", "torch.cuda."))
    if isinstance(node, ir.Name | ir.Attribute) and not ir.qualified(node):
        is_from_outside = type(node) is ir.Name and ir.parameter(node) and not _sources(project, node)
        is_whole = type(node.parent) is not ir.Attribute
        is_model = conventions.names_model(node.name) or ir.attribute_on(node) in _OF_MODELS
        return is_model or bool(is_from_outside and (is_whole or not ir.class_of_self(node)))
    return False


def _uses(project: Project, load: ir.Call) -> list[ir.Instruction]:
    """The load, its parts and the containers that they go into."""

    def step(node: ir.Instruction) -> list[ir.Instruction]:
        is_part = isinstance(node.parent, ir.Subscript | ir.Attribute | ir.Collection | ir.Choice | ir.Comprehension)
        is_part |= type(node.parent) is ir.Call and ir.method_of(node.parent) in _GIVE_THE_SAME
        holder = ir.receiver_of(call) if (call := ir.call_of(node)) and ir.method_of(call) in _FILLERS else None
        if type(node.parent) is ir.Entry or holder:
            return ir.same_values(holder) if holder else [node.parent.parent]
        stored = (each.value for each in ir.targets_of(node) if type(each) is ir.Subscript)
        wholes = [use for each in stored for use in ir.same_values(each)]
        if is_part or values.is_lost_in_crowd(project, node):
            return [node.parent] if is_part else wholes
        return [*values.destinations(project, node), *wholes]

    return list(islice(closure(list[ir.Instruction]([load]), step), _MOST_USES))


def _is_data(project: Project, load: ir.Call, file: ir.Instruction) -> bool:
    """The code reads it, and nothing about it or its file's name takes it for weights or a model."""
    uses = _uses(project, load)
    near = [*uses[1:], *filter(None, map(ir.call_of, uses)), *ir.targets_of(load), *file.descendants]
    words = {word for each in near for word in (ir.last_name(each), ir.string_of(each) or "")}
    words |= load.function.usage.called & {"load_state_dict"} if load.function else set()
    if any(conventions.names_checkpoint(word) or word in _OF_MODELS for word in words):
        return False
    is_called = any(type(each.parent) is ir.Call for each in uses if not isinstance(each, ir.Attribute))
    is_named = any(conventions.names_loader(word) or conventions.names_dataset(word) for word in words)
    is_named |= any("__getitem__" in owner.usage.defined for owner in filter(None, [ir.owner_of(load)]))
    return is_named or (not is_called and any(isinstance(each.parent, _READING) or ir.call_of(each) for each in uses))


def _calls_of(project: Project, function: ir.Function) -> list[ir.Call]:
    if function.name != "__call__" or not function.owner:
        return names.calls_of(project, function)
    made = names.calls_of(project, function.owner)
    holders = closure(list[ir.Instruction](made), lambda each: values.destinations(project, each))
    return [each.parent for each in holders if type(each.parent) is ir.Call]


def _leading_to(project: Project, saves: Iterable[ir.Instruction]) -> list[ir.Instruction]:
    """The saves, and the calls that may run one."""
    return list(closure(saves, lambda each: _calls_of(project, each.function) if each.function else ()))


def _is_preceded(project: Project, node: ir.Instruction, saving: list[ir.Instruction], seen: set[object]) -> bool:
    """Whoever gets here has first passed one of them, or a loop that keeps its best pass with one."""
    for each in (each for each in saving if each.file is node.file and each.done < node.order):
        loops = [loop for loop in each.ancestors if isinstance(loop, ir.For | ir.While) and not loop.holds(node)]
        is_in_its_loop = any(isinstance(loop, ir.For | ir.While) and loop.holds(each) for loop in node.ancestors)
        if ir.leads_to(node, loops[-1] if loops else each) or (is_in_its_loop and each.scope is node.scope):
            return True
    function = node.function
    if function is None or function in seen or names.is_handed_around(project, function):
        return False
    calls = _calls_of(project, function)
    return bool(calls) and all(_is_preceded(project, call, saving, seen | {function}) for call in calls)
