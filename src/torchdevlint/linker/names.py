"""From a name to its definition in whichever file, and back to its uses."""

from collections.abc import Iterator

from torchdevlint import ir
from torchdevlint.linker.closure import closure
from torchdevlint.linker.modules import Location
from torchdevlint.linker.project import Project

Definition = ir.Function | ir.Class
_Meaning = ir.Instruction | Location


def definitions(project: Project, node: ir.Instruction) -> list[ir.Instruction]:
    """The project's functions, classes or assigned names that a dotted name may stand for, past any imports."""
    return [each for each in _meanings(project, node, set()) if isinstance(each, ir.Instruction)]


def modules(project: Project, node: ir.Instruction) -> list[Location]:
    """The project's modules that a dotted name may stand for."""
    return [each for each in _meanings(project, node, set()) if isinstance(each, Location)]


def _meanings(project: Project, node: ir.Instruction, seen: set[object]) -> Iterator[_Meaning]:
    if type(node) is ir.Name:
        found = sorted(ir.definitions(node), key=lambda each: each.since)
        yield from _bound(project, node.name, found or node.file.stars, seen)
    elif type(node) is ir.Attribute:
        for owner in list(_meanings(project, node.value, seen)):
            if isinstance(owner, Location):
                yield from _member(project, owner, node.name, seen)
            elif type(owner) is ir.Class:
                yield from methods(project, owner, node.name)[:1]


def _bound(project: Project, name: str, bindings: list[ir.Binding], seen: set[object]) -> Iterator[_Meaning]:
    for binding in bindings:
        holder, imported = binding.holder, binding.imported
        if imported is None:
            stores = (each for each in holder.descendants if type(each) is ir.Name and each.stored)
            yield holder if isinstance(holder, Definition) else next(each for each in stores if each.binding is binding)
        elif imported.member is None and imported.alias is None:
            yield from list(project.modules.way_to(imported.module, 0, holder.file.path))[:1]
        elif module := project.modules.find(imported.module, imported.level, holder.file.path):
            if imported.member != "*":
                yield from _member(project, module, imported.member, seen) if imported.member else [module]
            elif project.star_may_bind(holder.file, module, name):
                yield from _member(project, module, name, seen)


def _member(project: Project, module: Location, name: str, seen: set[object]) -> Iterator[_Meaning]:
    file = project.load(module.path) if module.path and (module, name) not in seen else None
    seen.add((module, name))
    found = list(_bound(project, name, file.scope.bindings.get(name) or file.stars, seen)) if file else []
    yield from found or filter(None, [project.modules.child(module.folder, name)])


def lineage(project: Project, cls: ir.Class) -> list[ir.Class]:
    """The class, then its ancestors in the project."""

    def bases_of(heir: ir.Class) -> Iterator[ir.Class]:
        bases = (base.value if type(base) is ir.Subscript else base for base in heir.bases)
        return (each for base in bases for each in definitions(project, base) if type(each) is ir.Class)

    return list(closure([cls], bases_of))


def subclasses(project: Project, cls: ir.Class) -> list[ir.Class]:
    """The class, then those of the project that inherit from it."""

    def heirs_of(base: ir.Class) -> Iterator[ir.Class]:
        return (heir for use in references(project, base) if type(heir := use.parent) is ir.Class)

    return list(closure([cls], heirs_of))


def methods(project: Project, cls: ir.Class, name: str) -> list[ir.Function]:
    """Its own first."""
    members = (member for each in lineage(project, cls) for member in each.body.statements)
    return [each for each in members if type(each) is ir.Function and each.name == name]


def references(project: Project, definition: Definition) -> list[ir.Instruction]:
    """The names and attributes that may stand for it. For a method, that is every attribute of its name."""
    return project.remembered(_references, definition)


def _references(project: Project, definition: Definition) -> list[ir.Instruction]:
    name, own = definition.name, definition.file
    if type(definition.scope.node) is ir.Class:
        return [each for each in project.attributes(name, own) if not each.stored]
    if definition.scope is not own.scope:
        return list(ir.reads(name, definition.target.binding))
    names, found = [name], list[ir.Instruction]()
    for each in names:  # an import may rename it
        for file in project.files_naming(each, near=own):
            renamed = {one.alias for one in file.usage.imports if one.member == each and one.alias}
            names += sorted(renamed - set(names))
            uses: list[ir.Instruction] = [*file.reads_of(each), *file.attributes(each)]
            found += (use for use in uses if definition in definitions(project, use))
    return found


def calls_of(project: Project, definition: Definition) -> list[ir.Call]:
    """A constructor is also called through its class and the classes that inherit it."""
    named: list[ir.Instruction]
    if type(definition) is ir.Function and definition.name == "__init__" and definition.owner:
        heirs = subclasses(project, definition.owner)
        users = [each for each in heirs if methods(project, each, "__init__")[:1] == [definition]]
        uses = ((heir, each) for heir in heirs[1:] for each in heir.file.attributes("__init__"))
        named = [each for heir, each in uses if not each.stored and ir.owner_of(each) is heir]
        named += (use for each in users for use in references(project, each))
    else:
        named = references(project, definition)
    return [each.parent for each in named if type(each.parent) is ir.Call]


def is_handed_around(project: Project, function: ir.Function) -> bool:
    """Whether it may be called where it is not named."""
    return any(type(each.parent) is not ir.Call for each in references(project, function))
