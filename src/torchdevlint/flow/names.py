"""From a name to the assignments that reach it, and from a value to the places that use it."""

from __future__ import annotations

import builtins
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

import libcst as cst

from torchdevlint.flow.order import Order
from torchdevlint.flow.tree import Binding, Scope
from torchdevlint.semantics import layers
from torchdevlint.source import syntax
from torchdevlint.source.outline import Fragment, SourceFile

_BUILTINS = frozenset(dir(builtins))
_Rest = ParamSpec("_Rest")
_Answer = TypeVar("_Answer")


def flow_of(source: Fragment | SourceFile) -> Flow:
    """A file's one index. Given a fragment, it knows that fragment's nodes."""
    file = source.file if isinstance(source, Fragment) else source
    flow = file.derived.get(Flow)
    if not isinstance(flow, Flow):
        flow = file.derived[Flow] = Flow(file)
    if isinstance(source, Fragment):
        flow.add(source)
    return flow


def once_per_file(ask: Callable[Concatenate[Flow, _Rest], _Answer]) -> Callable[Concatenate[Flow, _Rest], _Answer]:
    """For a question that scans the file: asked anew for each finding, it would make a long file quadratic."""

    @wraps(ask)
    def remembered(flow: Flow, /, *args: _Rest.args, **keywords: _Rest.kwargs) -> _Answer:
        key = (ask, args, *keywords.items())
        if key not in flow.memo:
            flow.memo[key] = ask(flow, *args, **keywords)
        return cast(_Answer, flow.memo[key])

    return remembered


class Flow(Order):
    def __init__(self, file: SourceFile) -> None:
        super().__init__(file)
        self._definitions: dict[cst.Name, frozenset[Binding]] = {}
        self._readers: dict[tuple[Scope, str], dict[Binding, list[cst.Name]]] = {}
        self._sharers: dict[tuple[str, frozenset[Binding]], list[cst.Name]] = {}
        self._stray: dict[tuple[Scope, str], list[Binding]] = {}
        self.memo: dict[Hashable, object] = {}  # of `once_per_file`

    def definitions(self, name: cst.Name) -> frozenset[Binding]:
        if name not in self._definitions:
            self._definitions[name] = self.definitions_at(name.value, name)
        return self._definitions[name]

    def definitions_at(self, name: str, place: cst.CSTNode) -> frozenset[Binding]:
        """The bindings that can give the name its value at this place. Empty if there is none, or if that is hidden."""
        scope = self.scope_for(name, self.scopes[place])
        if scope is self.module:
            self.add_definitions_of(name)
        bindings = scope.bindings.get(name, [])
        if type(scope.node) is cst.ClassDef:
            return frozenset()
        if scope.runner is not self.scopes[place].runner:
            return frozenset(bindings)
        if (scope, name) not in self._stray:
            self._stray[scope, name] = [binding for binding in bindings if binding.region is None]
        position, found = self.start(place), list(self._stray[scope, name])
        first = split = bisect_left(bindings, position, key=lambda binding: binding.since)
        while first and not (first < split and self._has_happened(bindings[first], place)):
            first -= 1
        found += bindings[first:split]
        # A later binding comes back through a loop, unless each pass binds the name anew before this place.
        renewed = bindings[first].since if first < split and self._has_happened(bindings[first], place) else None
        for loop in self.ancestors(place):
            if isinstance(loop, cst.For | cst.While) and self.scopes[loop] is scope:
                if not (renewed and self.holds(loop, renewed)):
                    found += bindings[split : bisect_left(bindings, self.spans[loop][1], key=lambda each: each.since)]
        return frozenset(found)

    def _has_happened(self, binding: Binding, place: cst.CSTNode) -> bool:
        position = self.start(place)
        return binding.region is not None and binding.since < position and self.holds(binding.region, position)

    def is_bound(self, name: str, place: cst.CSTNode) -> bool:
        """Whether the name surely has a value here. A function is taken to run after the code around it."""
        found = self.definitions_at(name, place)
        if any(type(binding.holder) is cst.Del for binding in found):
            return False
        runner = self.scopes[place].runner
        if any(each.scope.runner is not runner or self._has_happened(each, place) for each in found):
            return True
        regions, position = {each.region for each in found}, self.start(place)
        choices = (outer for each in found for outer in self.ancestors(each.holder) if type(outer) is cst.If)
        before = (
            each for each in choices if self.spans[each][1] < position and self.holds(self.parents[each], position)
        )
        return any(_binds_on_every_branch(each, regions) for each in before)

    def is_unchanged(self, name: cst.Name, place: cst.CSTNode) -> bool:
        """Whether the name has, at another place of its function, the value that it has where it stands."""
        found = self.definitions(name)
        if not found or found != self.definitions_at(name.value, place):
            return False
        first, last = sorted((self.start(name), self.start(place)))
        return all(binding.region and not first < binding.since < last for binding in found)

    def values(self, name: cst.Name) -> list[cst.BaseExpression]:
        """The expressions of which the name holds one. Empty if it may hold anything else."""
        found = [binding.value for binding in sorted(self.definitions(name), key=lambda binding: binding.since)]
        return [] if None in found or self.may_be_replaced(name) else list(filter(None, found))

    def may_be_replaced(self, name: cst.Name) -> bool:
        """Whether an `import *` may have given a global its value."""
        found = [binding for binding in self.definitions(name) if binding.scope is self.module]
        if (
            found
            and self.stars
            and not any(binding.region is self.root or self._has_happened(binding, name) for binding in found)
        ):
            return True
        return any(binding.since < star.since for binding in found for star in self.stars)

    def reads(self, name: str, binding: Binding) -> list[cst.Name]:
        """The places in this file that may read what the binding stored."""
        scope = binding.scope
        if (scope, name) not in self._readers:
            readers = self._readers[scope, name] = {}
            for read in list(self.reads_of(name) if scope is self.module else self.local_reads_of(name, scope)):
                if self.holds(scope.node, self.start(read)):
                    for each in self.definitions(read):
                        readers.setdefault(each, []).append(read)
        return self._readers[scope, name].get(binding, [])

    def other_reads(self, name: cst.Name) -> list[cst.Name]:
        """The places that may read the same value, this one included."""
        bindings = self.definitions(name)
        if (name.value, bindings) not in self._sharers:
            found = {read for binding in bindings for read in self.reads(name.value, binding)}
            self._sharers[name.value, bindings] = sorted(found, key=self.start)
        return self._sharers[name.value, bindings]

    def same_values(self, node: cst.CSTNode) -> list[cst.CSTNode]:
        """The places that read the same variable, item or attribute, this one included."""
        if type(node) is cst.Name:
            return list(self.other_reads(node))
        if type(node) is cst.Attribute and (cls := self.class_of_self(node.value)):
            found = self.attributes(node.attr.value)
            return [each for each in found if self.class_of_self(each.value) is cls and each not in self.stored]
        if not isinstance(node, cst.Attribute | cst.Subscript):
            return [node]
        wholes = (self.parents[each] for each in self.same_values(node.value))
        return [each for each in wholes if type(each) is type(node) and _selector(each) == _selector(node)]

    def targets_of(self, node: cst.CSTNode) -> list[cst.BaseExpression]:
        """What an assignment gives this expression's value to."""
        parent = self.parents[node]
        if type(parent) is cst.Assign:
            return [each.target for each in parent.targets]
        return [parent.target] if type(parent) is cst.AnnAssign and parent.value is node else []

    def uses(self, node: cst.CSTNode, *, importable: bool = False) -> Iterator[cst.CSTNode]:
        """Where the expression's value is used, past any variables that hold it.

        If the file is `importable`, an assignment to a global that importers can read is such a use.
        """
        waiting, seen = [node], {node}
        while waiting:
            current = waiting.pop()
            targets = self.targets_of(current)
            names = [target for target in targets if type(target) is cst.Name]
            if not names or len(names) < len(targets) or any(self._is_exposed(name, importable) for name in names):
                yield current
            for name in names:
                fresh = [read for read in self.reads(name.value, self.bindings[name]) if read not in seen]
                seen.update(fresh)
                waiting += fresh

    def _is_exposed(self, target: cst.Name, importable: bool) -> bool:
        scope = self.bindings[target].scope
        if scope is self.module:
            return importable and not self.is_under_main_guard(target)
        return type(scope.node) is cst.ClassDef or any(map(self.reads_of, ("locals", "vars", "eval", "exec")))

    def is_under_main_guard(self, node: cst.CSTNode) -> bool:
        for outer in self.ancestors(node):
            if type(outer) is cst.If and type(test := outer.test) is cst.Comparison:
                is_guard = syntax.dotted(test.left) == "__name__" and type(test.comparisons[0].operator) is cst.Equal
                if is_guard and self.holds(outer.body, self.start(node)):
                    return True
        return False

    def qualified(self, node: cst.CSTNode) -> str:
        """The dotted name of an imported or built-in thing, such as `torch.nn.Linear`. Empty for anything else."""
        if type(node) is cst.Attribute:
            base = self.qualified(node.value)
            return layers.canonical(f"{base}.{node.attr.value}") if base else ""
        if type(node) is not cst.Name:
            return ""
        meanings = {binding.imported for binding in self.definitions(node)}
        if not meanings:
            return f"builtins.{node.value}" if node.value in _BUILTINS else ""
        return layers.canonical(meanings.pop() or "") if len(meanings) == 1 else ""

    def imports(self) -> set[str]:
        """The dotted names that the file imports outside its functions."""
        return {each.imported for bindings in self.module.bindings.values() for each in bindings if each.imported}

    def imported_packages(self) -> set[str]:
        return {name.partition(".")[0] for name in self.imports()}

    def callee(self, node: cst.CSTNode | None) -> str:
        if type(node) is not cst.Call or (type(node.func) is cst.Name and self.may_be_replaced(node.func)):
            return ""
        return self.qualified(node.func)

    def parameter(self, name: cst.Name) -> cst.Param | None:
        """The parameter that the name surely still holds."""
        holders = [binding.holder for binding in self.definitions(name)]
        return holders[0] if len(holders) == 1 and type(holders[0]) is cst.Param else None

    def class_of_self(self, node: cst.CSTNode) -> cst.ClassDef | None:
        """For a method's first parameter, the method's class."""
        parameter = self.parameter(node) if type(node) is cst.Name else None
        function = self.function(parameter) if parameter else None
        if function is None or syntax.parameters(function)[:1] != [parameter]:
            return None
        is_bound = not any(self.name_of(each.decorator).endswith("method") for each in function.decorators)
        return self.owner(function) if is_bound else None


def _binds_on_every_branch(branch: cst.If | cst.Else | None, regions: set[cst.CSTNode | None]) -> bool:
    if branch is None or branch.body not in regions:
        return False
    return isinstance(branch, cst.Else) or _binds_on_every_branch(branch.orelse, regions)


def _selector(node: cst.CSTNode) -> object:
    key = syntax.key_of(node) if type(node) is cst.Subscript else None
    return syntax.last_name(node) or (syntax.shape_of(key) if key else "")
