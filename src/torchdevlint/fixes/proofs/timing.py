"""Whether a name such as `self.device` has the same value at an edit as where the author wrote it."""

from collections.abc import Iterator
from itertools import islice

from torchdevlint import ir
from torchdevlint.fixes.proofs import reflection
from torchdevlint.linker import Project, names
from torchdevlint.linker.closure import closure

_IMPLICIT = ("__enter__", "__exit__", "__call__", "forward")
_MERGES = ("update", "setdefault", "merge_from_file", "merge_from_list", "merge_from_dict", "merge_with")
_MOST_CALLS = 2_000
# By the function, or the file's top level, in which they stand.
_Ways = dict[ir.Function | ir.File, list[ir.Instruction]]


def is_settled(project: Project, named: ir.Instruction, place: ir.Instruction) -> bool:
    """Nothing sets it between the two, and something has before the edit."""
    getters = project.functions(named.name, place.file) if type(named) is ir.Attribute else []
    is_own = _home(place) is _home(named) and ir.class_of_self(ir.root_of(named))
    if getters and (not is_own or any("." in each for each in (place.function or place).usage.stores)):
        return False  # a property may read anything
    stores = list(_stores(project, named, place))
    changes = [*stores, *_other_changes(project, named, place.file)]
    if not changes:
        return True
    ways = {each: project.remembered(_ways_to, each) for each in (place, named, *changes)}
    apart = {home for each in changes for home in ways[each] if home not in ways[place]}
    if not all(ways.values()) or any(_runs_at_any_time(project, home) for home in apart):
        return False
    if (home := _home(place)) is _home(named):
        first, last = sorted((place.done, named.done))
        return not any(first < each.done < last for change in changes for each in ways[change].get(home, ()))
    for change in (ways[each] for each in changes):
        if _runs_before(ways[place], change) or (
            _runs_before(ways[named], change) and _runs_before(change, ways[place])
        ):
            return False
    is_set_later = bool(ir.class_of_self(ir.root_of(named))) or type(named) is ir.Name
    return not (stores and is_set_later) or any(_comes_first(each, ways[each], ways[place]) for each in stores)


def _stores(project: Project, named: ir.Instruction, place: ir.Instruction) -> Iterator[ir.Instruction]:
    """The statements that may set it, or an object on the way to it. The bindings of a local variable are in sight."""
    node = named
    while type(node) is ir.Attribute:
        cls = ir.class_of_self(node.value)
        family = {*names.lineage(project, cls), *names.subclasses(project, cls)} if cls else set()
        for store in (each for each in project.attributes(node.name, place.file) if each.stored):
            owner = ir.class_of_self(store.value)
            if owner is None or owner in family or not (cls or _is_constructor(_home(store))):
                yield store.statement
        paths = (each.path for each in names.modules(project, node.value) if each.path)
        for module in filter(None, map(project.load, paths)):
            yield from (each.holder for each in module.scope.bindings.get(node.name, ()))
        node = node.value
    for binding in ir.definitions(node) if type(node) is ir.Name and place.function else ():
        if binding.scope is place.file.scope:
            yield binding.holder


def _other_changes(project: Project, named: ir.Instruction, near: ir.File) -> Iterator[ir.Instruction]:
    """The choice of the current GPU, and what may set a field by its name."""
    yield from (each.parent for each in project.attributes("set_device", near))
    if type(named) is ir.Attribute:
        cls = ir.class_of_self(named.value)
        for subject in project.remembered(reflection.set_by_name, near):
            if not cls or reflection.may_be_among(project, cls, [subject]):
                yield subject.statement
        for file in project.files_naming(named.name, "namespace", near=near):
            yield from _sets_by_key(file, named.name)
        for use in ir.same_values(named.value):
            if (type(use.parent) is ir.Subscript and use.parent.stored) or ir.attribute_on(use) in _MERGES:
                yield use.statement


@ir.remembered
def _sets_by_key(file: ir.File, name: str) -> list[ir.Instruction]:
    items = (each for each in file.all(ir.Subscript) if each.stored and ir.string_of(each.key) == name)
    merges = (each.node for each in file.usage.calls if ir.method_of(each.node) in _MERGES)
    parses = (each.node for each in file.usage.calls if "namespace" in each.keywords)
    named = (each for each in merges if name in (*each.keywords, *each.usage.strings))
    return [*(each.statement for each in items), *parses, *named]


def _runs_at_any_time(project: Project, home: ir.Function | ir.File) -> bool:
    """Python, or code that is handed it, calls it where nothing names it."""
    return type(home) is ir.Function and (home.name in _IMPLICIT or names.is_handed_around(project, home))


def _ways_to(project: Project, node: ir.Instruction) -> _Ways:
    """The node, and the calls that lead to it. Empty if they are too many."""

    def callers(inner: ir.Instruction) -> list[ir.Call]:
        return project.remembered(names.calls_of, inner.function) if inner.function else []

    found, ways = list(islice(closure([node], callers), _MOST_CALLS)), _Ways()
    for each in found if len(found) < _MOST_CALLS else ():
        ways.setdefault(_home(each), []).append(each)
    return ways


def _home(node: ir.Instruction) -> ir.Function | ir.File:
    return node.function or node.file


def _is_constructor(home: ir.Function | ir.File) -> bool:
    return type(home) is ir.Function and home.name == "__init__"


def _runs_before(first: _Ways, second: _Ways) -> bool:
    """In some function that leads to both."""
    return any(
        one.done < two.done for home in first.keys() & second.keys() for one in first[home] for two in second[home]
    )


def _comes_first(store: ir.Instruction, ways: _Ways, place: _Ways) -> bool:
    if store.function is None:
        is_imported = any(each.file is not store.file for calls in place.values() for each in calls)
        return not (is_imported and ir.is_under_main_guard(store))
    is_built = _is_constructor(store.function) and store.function not in place
    return is_built or _runs_before(ways, place)
