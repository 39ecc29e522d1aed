"""Whether the project may reach a function, a class or an attribute without writing its name as code."""

import re

from torchdevlint import ir
from torchdevlint.fixes.proofs import lookups
from torchdevlint.linker import Project, names
from torchdevlint.linker.project import DYNAMIC_IMPORTS

_LIST_MEMBERS = ("vars", "getmembers", "asdict", "astuple")
_TAKE_A_NAME = ("getattr", "vars", "__dict__", "attrgetter", "methodcaller")
_TAKE_A_PATH = ("attrgetter", "format")
_SERIALISE = ("save", "dump", "dumps")
_SETTINGS = frozenset("globals args opt opts options cfg conf config hparams flags FLAGS parse_args".split())


def is_named_in_string(project: Project, name: str, near: ir.File) -> bool:
    """As in `getattr(x, "name")`, `attrgetter("part.name")` or `"{0.name}".format(x)`."""
    files = project.files_naming(name, near=near)
    exact = any(name in file.usage.strings and file.usage.mentions(_TAKE_A_NAME) for file in files)
    strings = (each for file in files if file.usage.mentions(_TAKE_A_PATH) for each in file.usage.strings)
    return exact or any(name in re.split(r"[^\w {]", each) and "." in each for each in strings)


def may_reach_member(project: Project, name: str, cls: ir.Class | None, near: ir.File) -> bool:
    """Of an instance of this class, or of any object."""
    is_listed = may_be_among(project, cls, project.remembered(_subjects, near))
    return is_listed or is_named_in_string(project, name, near)


def may_be_among(project: Project, cls: ir.Class | None, subjects: list[ir.Instruction]) -> bool:
    family = {each for heir in names.subclasses(project, cls) for each in names.lineage(project, heir)} if cls else ()
    for subject in subjects:
        owner = ir.class_of_self(subject)
        is_other = ir.qualified(subject) and not names.definitions(project, subject)
        if (owner in family or not cls) if owner else not (is_other or ir.name_of(subject) in _SETTINGS):
            return True
    return False


def may_set(project: Project, node: ir.Instruction) -> bool:
    """It is `self.name`, and some code sets attributes of what may be that object by their names."""
    cls = ir.class_of_self(node.value) if type(node) is ir.Attribute else None
    if cls is None or names.methods(project, cls, ir.last_name(node)):
        return False
    return may_be_among(project, cls, project.remembered(set_by_name, node.file))


def set_by_name(project: Project, near: ir.File) -> list[ir.Instruction]:
    """The objects whose attributes are set under any name. `globals()` stands for its module."""
    found = list[ir.Instruction]()
    for file in project.files_naming("setattr", "__dict__", "vars", "globals", near=near):
        calls = (each.node for each in file.usage.calls if each.path == "setattr" and each.node.positional[1:])
        found += (each.positional[0] for each in calls if not lookups.is_text(each.positional[1]))
        tables = [*file.attributes("__dict__"), *(each.parent for each in lookups.mentions(file, "vars", "globals"))]
        for table in (each for each in tables if ir.attribute_on(each) == "update" or each.parent.stored):
            found += [table.value] if type(table) is ir.Attribute else getattr(table, "positional", [])[:1] or [table]
    return found


def is_read_whole(project: Project, cls: ir.Class) -> bool:
    """Its instances are matched or serialised, or a decorator such as `dataclass` reads their fields."""
    heirs = names.subclasses(project, cls)
    named = [use for each in heirs for use in names.references(project, each)]
    objects = [use for each in named if lookups.is_called(each) for use in ir.uses(each.parent, importable=False)]
    objects += (use for each in heirs for use in each.file.reads_of("self") if each.holds(use))
    is_saved = any(lookups.taker(each).rpartition(".")[2] in _SERIALISE for each in objects)
    return is_saved or any(each.decorators for each in heirs) or any(type(each.parent) is ir.Pattern for each in named)


def may_reach_global(project: Project, definition: names.Definition) -> bool:
    name, own = definition.name, definition.file
    naming = project.files_naming(name, near=own)
    paths = {file.path for file in naming}
    for subject in project.remembered(_subjects, own):
        modules = names.modules(project, subject)
        if any(each.path in paths or (each.folder and own.path.startswith(each.folder)) for each in modules):
            return True
        if any(map(_is_imported_by_name, lookups.held(subject))):
            return True
    importers = (file for file in naming if file.usage.mentions((*DYNAMIC_IMPORTS, "run_path")))
    return any(file.attributes(name) for file in importers) or is_named_in_string(project, name, own)


def _is_imported_by_name(node: ir.Instruction) -> bool:
    is_looked_up = type(node) is ir.Subscript and ir.qualified(node.value) == "sys.modules"
    return is_looked_up or ir.name_of(node) in (*DYNAMIC_IMPORTS, "module_from_spec")


def _subjects(project: Project, near: ir.File) -> list[ir.Instruction]:
    """The objects whose members are listed, or looked up by a computed name."""
    found = []
    for file in project.files_naming("getattr", "__dict__", *_LIST_MEMBERS, near=near):
        found += [each.value for each in file.attributes("__dict__")]
        for call in (each.parent for each in lookups.mentions(file, "getattr", *_LIST_MEMBERS)):
            if type(call) is ir.Call and not any(lookups.is_literal(each, str) for each in call.positional[1:2]):
                found += call.positional[:1]
    return found
