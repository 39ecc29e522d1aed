"""One step of a value through the project: where it comes from, and where it goes."""

from torchdevlint import ir
from torchdevlint.linker import names
from torchdevlint.linker.project import Project


def sources(project: Project, node: ir.Instruction) -> list[ir.Instruction]:
    """The expressions of which it holds one. Empty if the project does not show any."""
    if given := ir.parameter(node):
        return arguments(project, given)
    if type(node) is ir.Choice:
        return [node.body, node.orelse]
    if type(node) is ir.Logic:
        return list(node.operands)
    if type(node) is ir.Subscript:
        entries = [each for table in sources(project, node.value) if type(table) is ir.Dict for each in table.entries]
        key = ir.string_of(node.key)
        return [each.value for each in entries if key is None or ir.string_of(each.key) in (key, None)]
    if type(node) is ir.Call:
        return [result for each in callees(project, node) for result in results(each)]
    if type(node) is ir.Attribute and (cls := ir.class_of_self(node.value)):
        family = {*names.lineage(project, cls), *names.subclasses(project, cls)}
        files = sorted({each.file for each in family}, key=lambda each: (each is not node.file, each.path))
        stores = [
            each for file in files for each in file.attributes(node.name) if ir.class_of_self(each.value) in family
        ]
    else:
        stores = [each for each in names.definitions(project, node) if type(each) is ir.Name]  # type: ignore[misc]
    return [value for each in stores if each.stored and (value := ir.assigned_to(each))]


def arguments(project: Project, parameter: ir.Parameter) -> list[ir.Instruction]:
    """What the project's calls pass for it, or leave at its default."""
    function = parameter.parent
    if type(function) is not ir.Function:
        return []
    calls = names.calls_of(project, function)
    given = (ir.bound_arguments(function, call).get(parameter, parameter.default) for call in calls)
    return list(dict.fromkeys(filter(None, given)))


def callees(project: Project, call: ir.Call) -> list[ir.Routine]:
    """The project's functions that it may run. A method of an unknown object is any method of its name."""
    found: list[ir.Routine] = []
    for each in names.definitions(project, call.func):
        if type(each) is ir.Class:
            found += names.methods(project, each, "__init__")[:1]
        elif isinstance(function := ir.assigned_to(each) if each.stored else each, ir.Routine):
            found.append(function)
    if found or type(call.func) is not ir.Attribute or ir.qualified(call.func):
        return found
    if (cls := ir.class_of_self(call.func.value)) and names.methods(project, cls, call.func.name):
        overrides = (names.methods(project, heir, call.func.name)[0] for heir in names.subclasses(project, cls))
        return list(dict.fromkeys(overrides))
    return [each for each in project.functions(call.func.name, call.file) if each.owner]


def is_lost_in_crowd(project: Project, node: ir.Instruction) -> bool:
    """Its next step is by the name of an attribute or a method that hundreds of files use, and so tells nothing."""
    named = [each.name for each in ir.targets_of(node) if type(each) is ir.Attribute]
    if (ir.parameter(node) or type(node.parent) is ir.Return) and (method := node.function) and method.owner:
        named += {method.name} - {"__init__"}
    return any(map(project.is_common, named))


def results(routine: ir.Routine) -> list[ir.Instruction]:
    if type(routine) is ir.Lambda:
        return [routine.body]
    exits = (each for each in routine.descendants if isinstance(each, ir.Return | ir.Yield))
    return [each.value for each in exits if each.value and each.function is routine]


def destinations(project: Project, node: ir.Instruction) -> list[ir.Instruction]:
    """The expressions that next hold its value, if it is assigned, passed or returned."""
    parent, found = node.parent, list[ir.Instruction]()
    if isinstance(parent, ir.Return | ir.Yield) and node.function:
        found += names.calls_of(project, node.function)
    elif call := ir.call_of(node):
        functions = (each for each in callees(project, call) if type(each) is ir.Function)
        for parameter, given in (pair for each in functions for pair in ir.bound_arguments(each, call).items()):
            found += ir.reads(parameter.name, parameter.target.binding) if given is node else ()
    targets = [parent.target] if isinstance(parent, ir.For | ir.Clause) else ir.targets_of(node)
    for target in (part for each in targets for part in each.descendants if part.stored):
        if type(target) is ir.Name:
            found += ir.reads(target.name, target.binding)
        elif type(target) is ir.Attribute:
            found += (each for each in project.attributes(target.name, node.file) if not each.stored)
    return found
