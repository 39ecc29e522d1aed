"""Where a shared device chooser can live, and which files can surely import it from there.

Nothing says how a project is started. But a file that imports `models`, or is imported as `models.net`, runs only where
the folder that holds `models` is on the path: an import root. A file without such a proof gets a chooser of its own.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from torchdevlint import ir
from torchdevlint.linker import Location, Project
from torchdevlint.porting import chooser
from torchdevlint.porting.words import may_concern, may_need_chooser

_LOADERS_BY_PATH = ("spec_from_file_location", "SourceFileLoader", "run_path", "load_source", "exec")


class ImportRoot(NamedTuple):
    folder: Path
    module: str = chooser.MODULE  # the name under which the chooser is imported

    @property
    def path(self) -> Path:
        return self.folder / f"{chooser.MODULE}.py"


class _Way(NamedTuple):
    """One in which a file is loaded."""

    importer: Path
    root: ImportRoot | None  # None for a relative import, and for one that proves nothing
    is_relative: bool = False


def import_roots(sources: Mapping[Path, tuple[ir.File, Project]], within: Sequence[Path]) -> dict[Path, ImportRoot]:
    """For each file that shares a chooser with another. `within` are the folders in which files may be added."""
    files = {path: file for path, (file, _) in sources.items()}
    roots, ways = {path: set[ImportRoot]() for path in files}, defaultdict[Path, list[_Way]](list)
    for path, (file, project) in sources.items():
        header = _header(file)
        for node in file.all(ir.Import):
            for imported in node.names:
                for loaded, root, is_sure in _resolve(imported, file, project):
                    roots[path] |= {root} if root and is_sure and node in header else set()
                    ways[loaded].append(_Way(path, root, bool(imported.level)))
        for loaded in _loaded_by_path(file, files):
            ways[loaded].append(_Way(path.parent, None))
    scripts = {path for path, file in files.items() if any(map(_is_of_a_script, file.body.statements))}
    unimported = files.keys() - ways.keys()
    for path in unimported & scripts:
        roots[path] |= {ImportRoot(path.parent)} if _is_top_of_project(path.parent, sources[path][1]) else set()
    _propagate(roots, ways, scripts)
    neighbours = defaultdict[Path, list[set[ImportRoot]]](list)
    for path in files.keys() - unimported:
        neighbours[path.parent].append(roots[path])
    for path in unimported - scripts:  # a module that does nothing when run is imported, by name, as its neighbours are
        if neighbours[path.parent] and all(map(_only_defines, files[path].body.statements)):
            roots[path] |= set.intersection(*neighbours[path.parent])

    def is_allowed(root: ImportRoot) -> bool:
        return any(map(root.folder.is_relative_to, within))

    users = [path for path, file in files.items() if may_need_chooser(file)]
    counts = Counter(root for path in users for root in filter(is_allowed, roots[path]))
    shared = {root for root, count in counts.items() if count > 1 or root.path.exists()}
    chosen = {
        path: max(found, key=lambda root: (counts[root], root))
        for path in files
        if (found := {root for root in roots[path] & shared if root.path != path})
    }
    near = {path: _relative_roots(files[path], ways[path], path in scripts) for path in users if path not in chosen}
    folders = Counter(root.folder for root in (*chosen.values(), *(each for found in near.values() for each in found)))
    for path, options in near.items():
        allowed = (root for root in filter(is_allowed, options) if root.path != path)
        if usable := [root for root in allowed if folders[root.folder] > 1 or root.path.exists()]:
            chosen[path] = max(usable, key=lambda root: (folders[root.folder], root))
    return chosen


def _resolve(imported: ir.Imported, file: ir.File, project: Project) -> Iterator[tuple[Path, ImportRoot | None, bool]]:
    """Each file that it runs, the root that it needs for that, and whether more than the name matches."""
    dotted = ".".join(filter(None, (imported.module, imported.member)))
    way = list(project.modules.way_to(dotted, imported.level, file.path))
    for path in map(Path, project.graph.run_by(imported, file.path)):
        if any(each.path for each in way):
            yield path, None if imported.level else _root_of(way[0], project), True
        else:  # as after a change to `sys.path`
            module = _module(path)
            yield path, ImportRoot(module.parents[dotted.split(".").index(module.name)]), False


def _module(path: Path) -> Path:
    return path.parent if path.stem == "__init__" else path.with_suffix("")


def _root_of(top: Location, project: Project) -> ImportRoot | None:
    """An installed package leaves the folder around it behind, so its chooser lives inside it."""
    place, is_packaged = Path(top.folder or top.path or ""), project.modules.is_packaged
    if not is_packaged(str(root := place.parent)) and not (root.name == "src" and is_packaged(str(root.parent))):
        return ImportRoot(root)
    return ImportRoot(place, f"{place.name}.{chooser.MODULE}") if top.folder else None


def _loaded_by_path(loader: ir.File, paths: Mapping[Path, object]) -> list[Path]:
    if not loader.usage.mentions(_LOADERS_BY_PATH):
        return []
    parts = (part for each in loader.instructions for part in (ir.string_of(each), *getattr(each, "parts", ())))
    names = {Path(each).stem for each in parts if isinstance(each, str) and each.endswith(".py")}
    return [path for path in paths if _module(path).name in names]


def _propagate(roots: dict[Path, set[ImportRoot]], ways: Mapping[Path, list[_Way]], scripts: set[Path]) -> None:
    """A file has the roots that it proves itself, and those that every way of loading it proves."""
    is_growing = True
    while is_growing:
        is_growing = False
        for path, found in roots.items():
            # A package's own modules load it only once it is loaded.
            package = path.parent if path.name == "__init__.py" else None
            proved = [
                roots[importer] if is_relative else {root} if root else set()
                for importer, root, is_relative in ways.get(path, ())
                if importer != path and not (is_relative and package in importer.parents)
            ]
            proved += [{ImportRoot(path.parent)}] if path in scripts and proved else []
            if proved and not (common := set.intersection(*proved)) <= found:
                found |= common
                is_growing = True


def _relative_roots(file: ir.File, ways: Sequence[_Way], is_script: bool) -> list[ImportRoot]:
    """A file that imports relatively runs only as a part of its package, and so does one that is only imported so."""
    is_member = bool(ways) and all(each.is_relative for each in ways) and not is_script
    deepest = max([int(is_member), *(each.names[0].level for each in _header(file))])
    reach = enumerate(list(Path(file.path).parents)[:deepest], 1)
    return [ImportRoot(folder, "." * level + chooser.MODULE) for level, folder in reach]


def _is_top_of_project(folder: Path, project: Project) -> bool:
    """A script there has this folder on its path, whether it is started as a file or with `-m`."""
    is_top = folder == Path.cwd() or (folder / ".git").exists()
    return is_top and not (folder / "__init__.py").exists() and not project.modules.is_packaged(str(folder))


def _header(file: ir.File) -> list[ir.Import]:
    """The imports that run before anything that a port may change."""
    header = []
    for each in file.body.statements:
        if type(each) is ir.Import:
            header.append(each)
        elif isinstance(each, ir.Function | ir.Class) or may_concern(each):
            break
    return header


def _only_defines(statement: ir.Instruction) -> bool:
    return isinstance(statement, ir.Function | ir.Class) or not statement.usage.calls


def _is_of_a_script(statement: ir.Instruction) -> bool:
    match statement:
        case ir.Discard(ir.Call(ir.Name())) | ir.For() | ir.While() | ir.With():
            return True
    return type(statement) is ir.If and "__name__" in statement.test.usage.variables
