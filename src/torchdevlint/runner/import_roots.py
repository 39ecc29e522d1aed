"""Where a shared device chooser can live, and which files can surely import it from there.

Nothing says how a project is started. But a file that imports `models`, or is imported as `models.net`, runs only where
the folder that holds `models` is on the path. A file without such a proof gets a chooser of its own.
"""

from __future__ import annotations

import ast
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from torchdevlint.checking.check import project_for
from torchdevlint.porting import chooser
from torchdevlint.settings.discovery import Target
from torchdevlint.semantics import porting_words
from torchdevlint.linker import Location, Project

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_LOADERS_BY_PATH = ("spec_from_file_location", "SourceFileLoader", "run_path", "load_source", "exec")


class Home(NamedTuple):
    folder: Path
    module: str  # the name under which the chooser is imported

    @property
    def path(self) -> Path:
        return self.folder / f"{chooser.MODULE}.py"


class _Import(NamedTuple):
    home: Home | None  # None for a relative import, and for one that proves nothing
    files: list[Path]
    is_relative: bool
    is_sure: bool = True  # or else only the name matches, as after a change to `sys.path`


def homes_for(sources: Mapping[Target, Sequence[ast.stmt]], within: Sequence[Path]) -> dict[Path, Home]:
    """For each file that shares a chooser with another. `within` are the folders in which files may be added."""
    own: dict[Path, set[Home]] = {}
    importers: defaultdict[Path, list[tuple[Path, _Import]]] = defaultdict(list)
    bodies = {target.path: body for target, body in sources.items()}
    by_name = _by_module_name(target.path for target in sources)
    for target, body in sources.items():
        project, header = project_for(target.settings.source_roots), _header(body)
        own[target.path] = set()
        for node in (node for statement in body for node in ast.walk(statement)):
            for each in _resolve(node, target.path, project, by_name):
                own[target.path] |= {each.home} if each.home and each.is_sure and node in header else set()
                for file in each.files:
                    importers[file].append((target.path, each))

    scripts = {target.path for target, body in sources.items() if any(map(_is_of_a_script, body))}
    for path in _loaded_by_path(sources.values(), by_name):
        importers[path].append((path.parent, _Import(None, [path], False)))
    unimported = [path for path in own if not importers.get(path)]
    for path in unimported:
        if path in scripts and _is_top_of_project(path.parent):
            own[path].add(Home(path.parent, chooser.MODULE))
    homes = _reachable(own, importers, scripts)
    neighbours: defaultdict[Path, list[set[Home]]] = defaultdict(list)
    for path in own.keys() - unimported:
        neighbours[path.parent].append(homes[path])
    for path in unimported:  # a module that does nothing when run is imported, by its name, as its neighbours are
        if path not in scripts and neighbours[path.parent] and all(map(_only_defines, bodies[path])):
            homes[path] |= set.intersection(*neighbours[path.parent])
    users = [target.path for target, body in sources.items() if any(map(_may_need_chooser, body))]
    counts = Counter(home for path in users for home in homes[path] if any(map(home.folder.is_relative_to, within)))
    shared = {home for home, count in counts.items() if count > 1 or home.path.exists()}
    chosen = {
        path: max(found, key=lambda home: (counts[home], home))
        for path, reachable in homes.items()
        if (found := {home for home in reachable & shared if home.path != path})
    }
    near = {path: _relative_homes(path, bodies[path], importers.get(path, [])) for path in users if path not in chosen}
    folders = Counter(home.folder for home in (*chosen.values(), *(each for found in near.values() for each in found)))
    for path, options in near.items():
        allowed = [home for home in options if home.path != path and any(map(home.folder.is_relative_to, within))]
        if usable := [home for home in allowed if folders[home.folder] > 1 or home.path.exists()]:
            chosen[path] = max(usable, key=lambda home: (folders[home.folder], home))
    return chosen


def _relative_homes(path: Path, body: Sequence[ast.stmt], importers: Sequence[tuple[Path, _Import]]) -> list[Home]:
    """A file that imports relatively runs only as a part of its package, and so does one that is only imported so."""
    levels = [each.level for each in _header(body) if isinstance(each, ast.ImportFrom)]
    is_member = (
        bool(importers) and all(each.is_relative for _, each in importers) and not any(map(_is_of_a_script, body))
    )
    reach = zip(range(1, max(int(is_member), *levels, 0) + 1), path.parents, strict=False)
    return [Home(folder, "." * level + chooser.MODULE) for level, folder in reach]


def _is_top_of_project(folder: Path) -> bool:
    """A script there has this folder on its path, whether it is started as a file or with `-m`."""
    is_top = folder == Path.cwd() or (folder / ".git").exists()
    return is_top and not (folder / "__init__.py").exists() and not _is_packaged(folder)


def _only_defines(statement: ast.stmt) -> bool:
    is_constant = not any(isinstance(each, ast.Call) for each in ast.walk(statement))
    return is_constant or isinstance(statement, ast.FunctionDef | ast.ClassDef)


def _reachable(
    own: Mapping[Path, set[Home]], importers: Mapping[Path, list[tuple[Path, _Import]]], scripts: set[Path]
) -> dict[Path, set[Home]]:
    """A file has the homes that it proves itself, and those that every way of loading it proves."""
    homes = {path: set(found) for path, found in own.items()}
    is_growing = True
    while is_growing:
        is_growing = False
        for path, found in homes.items():
            ways = [
                homes[importer] if each.is_relative else {each.home} if each.home else set()
                for importer, each in importers.get(path, ())
                if importer != path
                and not (each.is_relative and path.name == "__init__.py" and importer.is_relative_to(path.parent))
            ]
            ways += [{Home(path.parent, chooser.MODULE)}] if path in scripts and ways else []
            if ways and not (common := set.intersection(*ways)) <= found:
                found |= common
                is_growing = True
    return homes


def _loaded_by_path(bodies: Iterable[Sequence[ast.stmt]], by_name: Mapping[str, list[Path]]) -> Iterator[Path]:
    for words, strings in (_words_and_strings(ast.Module(list(body), [])) for body in bodies):
        if not words.isdisjoint(_LOADERS_BY_PATH):
            yield from (
                path for string in strings if string.endswith(".py") for path in by_name.get(Path(string).stem, ())
            )


def _by_module_name(paths: Iterable[Path]) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for path in paths:
        found.setdefault(path.parent.name if path.stem == "__init__" else path.stem, []).append(path)
    return found


def _resolve(node: ast.AST, importer: Path, project: Project, by_name: Mapping[str, list[Path]]) -> Iterator[_Import]:
    if isinstance(node, ast.Import):
        names, level = [alias.name for alias in node.names], 0
    elif isinstance(node, ast.ImportFrom):
        names, level = [f"{node.module or ''}.{alias.name}".lstrip(".") for alias in node.names], node.level
    else:
        return
    for name in names:
        parts = name.split(".")
        if level:
            top: Location | None = project.package(os.path.normpath(os.path.join(importer, *[".."] * level)))
        else:
            top = project.locate(name, str(importer), well_known=parts[0] == "torch")
        steps = [top]
        for part in parts[0 if level else 1 :]:
            steps.append(steps[-1] and project.child(steps[-1].folder, part))
        files = [Path(step.path) for step in steps if step and step.path]
        if top and files:
            yield _Import(None if level else _home(top), files, bool(level))
        elif not level and parts[0] not in sys.stdlib_module_names:
            yield from _guessed(parts, by_name)


def _guessed(parts: list[str], by_name: Mapping[str, list[Path]]) -> Iterator[_Import]:
    for length, last in enumerate(parts, 1):
        for path in by_name.get(last, ()):
            module = path.parent if path.stem == "__init__" else path.with_suffix("")
            if list(module.parts[-length:]) == parts[:length]:
                yield _Import(Home(module.parents[length - 1], chooser.MODULE), [path], False, is_sure=False)


def _home(top: Location) -> Home | None:
    """An installed package leaves the folder around it behind, so its chooser lives inside it."""
    place = Path(top.folder or top.path or "")
    root = place.parent
    if not _is_packaged(root) and not (root.name == "src" and _is_packaged(root.parent)):
        return Home(root, chooser.MODULE)
    return Home(place, f"{place.name}.{chooser.MODULE}") if top.folder else None


def _is_packaged(folder: Path) -> bool:
    if (folder / "setup.py").exists():
        return True
    try:
        tables = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return False
    tools = tables.get("tool")
    return "project" in tables or "build-system" in tables or (isinstance(tools, dict) and "poetry" in tools)


def _header(body: Sequence[ast.stmt]) -> set[ast.AST]:
    """The imports that run before anything that a port may change."""
    header: set[ast.AST] = set()
    for statement in body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            header.add(statement)
        elif _concerns_port(statement):
            break
    return header


def _concerns_port(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.FunctionDef | ast.ClassDef) or porting_words.may_concern(
        *_words_and_strings(statement)
    )


def _may_need_chooser(statement: ast.stmt) -> bool:
    return porting_words.may_need_chooser(*_words_and_strings(statement))


def _words_and_strings(statement: ast.AST) -> tuple[set[str], set[str]]:
    nodes = list(ast.walk(statement))
    words = {
        word for node in nodes for field in ("id", "attr", "arg") if isinstance(word := getattr(node, field, None), str)
    }
    return words, {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def _is_of_a_script(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Call) and isinstance(statement.value.func, ast.Name)
    if isinstance(statement, ast.For | ast.While | ast.With):
        return True
    return isinstance(statement, ast.If) and any(
        getattr(node, "id", "") == "__name__" for node in ast.walk(statement.test)
    )
