"""Which installed file defines a library's name. Imports are scanned, so only that one file has to be parsed."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from torchdevlint.linker.modules import Location, Modules
from torchdevlint.linker.scanning import Scan
from torchdevlint.semantics import libraries

MOST_CHARACTERS = 100_000  # a longer file costs more to parse than most projects
MOST_STARS = 32


class Installed:
    def __init__(self, modules: Modules, scan: Callable[[str], Scan]) -> None:
        self._modules, self._scan = modules, scan
        self._imports = cache(self._imports_by_name)

    def definition(self, dotted: str) -> Sequence[str]:
        """The file, its own name for the definition, and any attributes of that. Empty where it is not to be read."""
        found = self._find(dotted, set())
        is_small = found and len(self._modules.disk.peek(found[0]) or "") <= MOST_CHARACTERS
        imports = self._scan(found[0]).imports if is_small else ()
        return found if any(each.module.partition(".")[0] == "torch" and not each.level for each in imports) else ()

    def _find(self, dotted: str, seen: set[str]) -> Sequence[str]:
        top, *rest = dotted.split(".")
        if dotted in seen or not libraries.may_be_read(dotted):
            return ()
        seen.add(dotted)
        places = list(filter(None, (self._modules.child(folder, top) for folder in self._modules.library_folders())))
        module = min(places, key=lambda each: not each.path, default=None)  # a plain folder comes last
        while module and rest[1:] and (child := self._modules.child(module.folder, rest[0])):
            module, rest = child, rest[1:]
        return self._in(module, rest, seen) if module and rest else ()

    def _in(self, module: Location, names: list[str], seen: set[str]) -> Sequence[str]:
        imports, text = self._imports(module), self._modules.disk.peek(module.path) if module.path else None
        if re.search(rf"^(?:(?:def|class) +{names[0]}\b|{names[0]} *=)", text or "", re.MULTILINE):
            return [str(module.path), *names]
        if named := imports.get(names[0]):  # of several, only a run shows which one holds
            return () if named[1:] else self._find(".".join([*named, *names[1:]]), seen)
        stars = imports.get("*", [])
        found = (self._find(each[:-1] + ".".join(names), seen) for each in reversed(stars) if len(stars) <= MOST_STARS)
        return next(filter(None, found), ())

    def _imports_by_name(self, module: Location) -> dict[str, list[str]]:
        found: dict[str, dict[str, None]] = {}
        for each in self._scan(module.path).imports if module.path else ():
            origin = self._modules.absolute(each.module, each.level, str(module.path))
            found.setdefault(each.name, {})[each._replace(module=origin, level=0).meaning] = None
        return {name: list(meanings) for name, meanings in found.items()}
