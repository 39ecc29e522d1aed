"""Who else uses a function, an attribute or a value, where the project shows all of them."""

from collections.abc import Iterator

from torchdevlint import ir
from torchdevlint.domain.sites import Site
from torchdevlint.fixes.proofs import lookups, reflection
from torchdevlint.linker import Project, names, values
from torchdevlint.semantics import conventions


def has_unseen_users(project: Project, file: ir.File) -> bool:
    return project.is_exported(file) or bool(project.unlinked_users(file))


def has_unseen_uses(project: Project, definition: names.Definition) -> bool:
    """Whether its references may not be all."""
    if has_unseen_users(project, definition.file):
        return True
    if type(definition) is ir.Function and definition.owner:
        return reflection.may_reach_member(project, definition.name, definition.owner, definition.file)
    return definition.scope is definition.file.scope and reflection.may_reach_global(project, definition)


def all_calls(project: Project, function: ir.Function) -> list[ir.Call]:
    """Empty if it may also be called unseen: by a library, by Python itself, or under another name."""
    owner, name = function.owner, function.name
    is_implicit = name == "forward" or (name.startswith("__") and name != "__init__")
    if is_implicit or not lookups.decorators(function) <= conventions.NO_GRAD:
        return []
    if owner and any(map(_is_of_framework, (base for cls in names.subclasses(project, owner) for base in cls.bases))):
        return []
    named = owner if owner and name == "__init__" else function
    known = names.references(project, named)
    if not all(lookups.is_called(each) or lookups.taker(each) == "builtins.super" for each in known):
        return []
    # A script that changes `sys.path` has imports that the linker cannot follow.
    others = (each for file in project.files_naming(name, near=function.file) for each in lookups.mentions(file, name))
    if not owner and any(ir.qualified(each) and not names.definitions(project, each) for each in others):
        return []
    return [] if has_unseen_uses(project, named) else names.calls_of(project, function)


def _is_of_framework(base: ir.Instruction) -> bool:
    return ir.qualified(base) not in ("", "builtins.object", "torch.nn.Module")


def given_for(project: Project, parameter: ir.Parameter) -> list[ir.Instruction]:
    """What each call passes. Empty if one of them leaves it out."""
    function = parameter.parent
    if type(function) is not ir.Function:
        return []
    given = [ir.bound_arguments(function, call).get(parameter) for call in all_calls(project, function)]
    return [each for each in given if each] if all(given) else []


def varies(project: Project, parameter: ir.Parameter) -> bool:
    """Whether the project's calls pass different things for it."""
    given = values.arguments(project, parameter)
    return len(given) > 1 and not set(given) <= set(ir.same_values(given[0]))


def callees(project: Project, call: ir.Call) -> list[ir.Function]:
    """A function of the project, or a method of `self` with its overrides. Empty if it may be anything else."""
    name, found = ir.name_of(call), names.definitions(project, call.func)
    if cls := ir.class_of_self(ir.receiver_of(call)):
        found = [each for heir in names.subclasses(project, cls) for each in names.methods(project, heir, name)[:1]]
        if has_unseen_users(project, call.file) or not names.methods(project, cls, name):
            return []
    functions = [each for each in found if type(each) is ir.Function and (cls or not each.owner)]
    is_plain = all(lookups.decorators(each) <= conventions.NO_GRAD and not each.is_async for each in functions)
    is_replaced = any(each.stored for each in project.attributes(name, call.file)) or call.file.reads_of("globals")
    return functions if is_plain and functions == found and not is_replaced else []


def results(project: Project, call: ir.Call) -> list[ir.Instruction]:
    """All that it may give. Empty if that is not known."""
    found = [lookups.returned_by(each) for each in callees(project, call)]
    return [value for each in found for value in each] if all(found) else []


def has_known_readers(project: Project, attribute: ir.Attribute) -> bool:
    file, cls = attribute.file, ir.class_of_self(attribute.value)
    is_reflective = file.usage.mentions(("vars", "__dict__")) or reflection.may_reach_member(
        project, attribute.name, cls, file
    )
    is_reflective = is_reflective or bool(cls and project.remembered(reflection.is_read_whole, cls))
    return not (is_reflective or _may_be_property(project, attribute) or has_unseen_users(project, file))


def _may_be_property(project: Project, attribute: ir.Attribute) -> bool:
    """Its setter, or the class's `__setattr__`, may keep the value under another name."""
    name, near = attribute.name, attribute.file
    cls = ir.class_of_self(attribute.value)
    heirs = names.subclasses(project, cls) if cls else [each.owner for each in project.functions("__setattr__", near)]
    if any(each and names.methods(project, each, "__setattr__") for each in heirs):
        return True
    calls = (each.parent for file in project.files_naming(name, near=near) for each in file.reads_of("property"))
    is_assigned = any(ir.dotted(target) == name for call in calls for target in ir.targets_of(call))
    return is_assigned or any("setter" in lookups.decorators(each) for each in project.functions(name, near))


def next_uses(project: Project, node: ir.Instruction) -> list[ir.Instruction] | None:
    """Where a value that is returned, passed or kept in an attribute is read next. None if it may go out of sight."""
    if type(node.parent) is ir.Return and node.function:
        return [*all_calls(project, node.function)] or None
    if call := ir.call_of(node):
        functions = callees(project, call)
        is_seen = bool(functions) and all(node in ir.bound_arguments(each, call).values() for each in functions)
        given = (one for each in functions for one, value in ir.bound_arguments(each, call).items() if value is node)
        return [read for each in given for read in ir.reads(each.name, each.target.binding)] if is_seen else None
    targets = ir.targets_of(node)
    is_kept = bool(targets) and all(type(each) is ir.Attribute and has_known_readers(project, each) for each in targets)
    return values.destinations(project, node) if is_kept else None


def foreign_stores(project: Project, attribute: ir.Attribute) -> Iterator[ir.Attribute]:
    """Where another file may assign to this `self.name`: in a related class, or from outside."""
    cls = ir.class_of_self(attribute.value)
    for each in project.attributes(attribute.name, attribute.file) if cls else ():
        if cls and each.stored and each.file is not attribute.file:
            other = ir.class_of_self(each.value)
            if other is None or cls in names.lineage(project, other) or other in names.lineage(project, cls):
                yield each


def is_replaceable(project: Project, node: ir.Instruction) -> bool:
    """It is `self.name`, and a subclass overrides it or another file assigns to it."""
    if type(node) is not ir.Attribute or (cls := ir.class_of_self(node.value)) is None:
        return False
    found = {each for heir in names.subclasses(project, cls) for each in names.methods(project, heir, node.name)}
    return found != set(names.methods(project, cls, node.name)) or any(foreign_stores(project, node))


def has_other_users(place: Site, cause: Site | None = None) -> bool:
    """Whether files besides those that led here run this code too, so that what a caller showed need not hold.

    It does hold if the code itself, or its class, has the `cause`.
    """
    project, analysed = place.project, place.activation.checked.file
    files, functions = {each.file for each in place.chain()}, {each.node.function for each in place.chain()} - {None}
    for each in place.chain():
        function = each.node.function
        if function is None or each.activation.call is None or (cause and each.activation in cause.activation.chain()):
            break
        if cause and function.owner and function.owner is ir.owner_of(cause.node):
            break
        uses = (use for use in names.references(project, function.owner or function) if use.file is not analysed)
        unseen = (use.file not in files if function.owner else use.function not in functions for use in uses)
        if any(unseen) or has_unseen_uses(project, function.owner or function):
            return True
    return False


def has_only_own_reads(project: Project, name: ir.Name) -> bool:
    """Neither an importer nor reflection gets at the variable."""
    is_global = any(each.scope is name.file.scope for each in ir.definitions(name))
    is_exposed = is_global and not ir.is_under_main_guard(name) and is_imported(project, name.file)
    is_listed = any(each.path == "vars" and not each.node.args for each in name.file.usage.calls)
    return not (is_exposed or is_listed or any(map(name.file.reads_of, ("locals", "globals", "eval", "exec"))))


def is_imported(project: Project, file: ir.File) -> bool:
    return bool(project.callers(file.path)) or has_unseen_users(project, file)
