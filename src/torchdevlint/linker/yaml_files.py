"""The YAML that a project loads, by PyYAML, OmegaConf or Hydra, and where a setting stands in it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from torchdevlint import ir
from torchdevlint.findings import UnreadableSourceError
from torchdevlint.linker import defaults, paths
from torchdevlint.linker.project import Project, Reliance
from torchdevlint.semantics import libraries
from torchdevlint.source.yaml_values import Keys, Table, table_of

_SUFFIXES = (".yaml", ".yml")
_PACKAGE_HEADER = re.compile(r"^# *@package +(\S+)", re.MULTILINE)


@dataclass(eq=False)
class Entry:
    scalar: str = ""
    members: dict[str, Entry] = field(default_factory=dict)

    def scalar_of(self, name: str) -> str:
        return self.members.get(name, Entry()).scalar


_Document = dict[Keys, Entry]


def entry(project: Project, keys: Keys, near: ir.File) -> Entry | None:
    """`keys` begin with a variable, which may hold a whole file, one part of it, or an object that has the file."""
    documents = project.remembered(_documents, near) if project.reads_yaml and keys else []
    for start, end in enumerate(keys[start:] for start in range(len(keys))):
        found = [(path, each) for one in documents for path, each in one.items() if path[-len(end) :] == end]
        whole = next((each for path, each in found if path == end), None)
        if whole or (start < 2 and len({path for path, _ in found}) == 1):
            return whole or found[0][1]
    return None


def read_for(relied_on: Reliance) -> list[str]:
    return sorted(each[1] for each in relied_on if each[0] == "text" and each[1].endswith(_SUFFIXES))


def read(project: Project, path: str) -> tuple[Table, str]:
    """With the reason, if it cannot be read."""
    text = project.disk.text(path)
    try:
        return ({}, "it is too large, or no text file") if text is None else (table_of(text), "")
    except UnreadableSourceError as error:
        return {}, error.reason


def _documents(project: Project, near: ir.File) -> list[_Document]:
    """Those of its own programs, or else of the programs that may import it by a computed name."""
    for surely in (True, False):
        files = project.files_naming("yaml", "OmegaConf", "hydra", near=near, surely=surely)
        if found := [each for file in files for each in project.remembered(_loaded_by, file)]:
            return found
    return []


def _loaded_by(project: Project, file: ir.File) -> list[_Document]:
    found = []
    for call in (each.node for each in file.usage.calls):
        name, given = ir.qualified(call.func), [*call.positional, None, None]
        if name in libraries.YAML_LOADERS and (path := _named(project, file, given[0])):
            found.append(_document(project.remembered(read, path)[0].items()))
        elif name == libraries.HYDRA_MAIN:
            parts = call.keywords.get("config_path", given[0]), call.keywords.get("config_name", given[1])
            if path := _named(project, file, *parts):
                found.append(_document(_composed(project, os.path.dirname(path), path, (), set())))
    return found


def _named(project: Project, file: ir.File, *parts: ir.Instruction | None) -> str | None:
    """The known end of the name is sought from the file's folder upwards."""
    spelled = "/".join(paths.spellings(project, each)[0] for each in parts if each)
    name = paths.known_end(spelled, lambda setting: defaults.of_setting(project, setting, file))
    folders = project.modules.folders_from(os.path.dirname(file.path)) if name else []
    return next(filter(None, (_existing(project, each, name) for each in folders)), None)


def _existing(project: Project, *parts: str) -> str | None:
    path = os.path.normpath(os.path.join(*parts))
    path += "" if path.endswith(_SUFFIXES) else _SUFFIXES[0]
    return path if project.disk.exists(path) else None


def _composed(
    project: Project, root: str, path: str, package: Keys, seen: set[object], *, is_told: bool = False
) -> Iterator[tuple[Keys, str]]:
    """A file of Hydra's under its package, with those of its `defaults`. Of two values, the later counts."""
    table = project.remembered(read, path)[0]
    if not is_told and (header := _PACKAGE_HEADER.search(project.disk.text(path) or "")) and header[1] != "_group_":
        package = _package((), header[1])
    own = [((*package, *keys), text) for keys, text in table.items() if keys[:1] != ("defaults",)]
    for keys, option in ((keys, text) for keys, text in table.items() if keys[:1] == ("defaults",) and text):
        group, _, told = (keys[2] if keys[2:] else option).rpartition(" ")[2].partition("@")  # past `override`
        name, group = (f"{group}/{option}", group) if keys[2:] else (group, os.path.dirname(group))
        included = _existing(project, root if name.startswith("/") else os.path.dirname(path), name.lstrip("/"))
        if option == "_self_":
            yield from own
            own = []
        elif included and (use := (os.path.realpath(included), told)) not in seen:
            seen.add(use)
            inner = _package(package, told or group.replace("/", "."))
            yield from _composed(project, root, included, inner, seen, is_told=bool(told))
    yield from own


def _package(outer: Keys, name: str) -> Keys:
    parts = (each for each in name.split(".") if each not in ("", "_global_", "_here_"))
    return (*(() if name.startswith("_global_") else outer), *parts)


def _document(values: Iterable[tuple[Keys, str]]) -> _Document:
    table = dict(values)
    found: _Document = {(): Entry()}
    for keys, text in table.items():
        for length, key in enumerate(keys):
            found[keys[: length + 1]] = found[keys[:length]].members.setdefault(key, Entry())
        found[keys].scalar = table.get(tuple(text[2:-1].split(".")), "") if text.startswith("${") else text
    return found
