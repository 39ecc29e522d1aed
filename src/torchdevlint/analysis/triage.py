"""Tell which functions cannot hold a finding, so that they are neither parsed nor run.

Every finding has a cause: a tensor or layer made on the CPU, a move, a load, a wrap, a host-only call, a loss. A
function is *quiet* if its text names none, and nor do the project's definitions that it names.
Most model code is quiet.
"""

from __future__ import annotations

import re
from functools import cache

from torchdevlint.analysis import classes, functions, imports, skims
from torchdevlint.analysis.context import HANDLERS, Context, Scope
from torchdevlint.analysis.definitions import ClassValue, Deferred, Function, ProjectModule
from torchdevlint.analysis.skims import Trait
from torchdevlint.domain.values import Collection, Const, Either, External, Flag, Mapping, Opaque, Value
from torchdevlint.semantics import conventions, cuda, layers, libraries, operator_table
from torchdevlint.semantics.libraries import Behaviour

# How many definitions of other files deep a cause is looked for.
_DEEPEST_FOREIGN = 2
_CAUSES = Trait.OWN_CAUSE | Trait.NEEDS_CALLERS | Trait.CAUSE_FOR_CALLERS
_ASKS_ABOUT_TENSORS = re.compile(r"device|\.(shape|size|ndim|dtype|new_|type_as)")
_BENIGN_BEHAVIOURS = (None, Behaviour.HARMLESS, Behaviour.PASS_THROUGH, Behaviour.MODULE_BASE, Behaviour.TAKES_OVER)
_BENIGN_MODELS = re.compile(r"torch\.(\w+_like|is_tensor|nn\.Buffer)|(?!torch|multiprocessing).*")


def is_quiet(context: Context, function: Function) -> bool:
    traits = traits_of(context, function)
    may_keep_loss = function.name == conventions.TRAINING_STEP or not conventions.names_forward(function.name)
    if may_keep_loss and Trait.COMPUTES_LOSS in traits and function.name != "__init__":
        return False
    if function.owner:
        only_builds = conventions.names_setup(function.name)
    else:  # no argument of such a function is taken to be on a GPU
        only_builds = not conventions.names_forward(function.name) and not _ASKS_ABOUT_TENSORS.search(function.text)
    return not traits & _CAUSES and (only_builds or Trait.BUILDS_LAYERS not in traits)


def traits_of(context: Context, function: Function, depth: int = _DEEPEST_FOREIGN) -> Trait:
    if not function.is_whole_fragment:
        return _CAUSES
    depth -= function.fragment.file is not context.checked.file
    if (function, depth) not in context.traits:
        skim = skims.skim(function.text)
        context.traits[function, depth] = traits = skim.traits  # what a recursive call sees
        for name in skim.names:
            if Trait.CAUSE_FOR_CALLERS in traits:
                break
            for value in _meanings(context, function, name.rstrip("(").split(".")):
                traits |= _traits_of_use(context, value, name, skim.code, depth)
        context.traits[function, depth] = traits if Trait.BUILDS_LAYERS in traits else traits & ~Trait.KEEPS_CONTAINER
    return context.traits[function, depth]


def _meanings(context: Context, function: Function, parts: list[str]) -> list[Value]:
    """What a dotted name may refer to. A local variable is taken for the global of the same name."""
    if function.owner and parts[0] in ("self", "cls"):
        ancestors = classes.lineage(context, function.owner).classes if len(parts) > 1 else ()
        owners = [cls for cls in ancestors if parts[1] in cls.methods or parts[1] in cls.fields]
        members = (cls.methods.get(parts[1]) or classes.class_attribute(context, cls, parts[1]) for cls in owners)
        return list(filter(None, members))
    value = _global(context, function.scope, parts[0])
    for part in parts[1:] if value else ():
        if type(value) is External:
            value = imports.external(value.name, part)
        elif type(value) is ProjectModule:
            value = imports.member(context, value, part)
    return [value] if value else []


def _global(context: Context, scope: Scope, name: str) -> Value | None:
    value = scope.cells.get(name)
    if value is None and (scope.file.star_imports or scope.file is not context.checked.file):
        value = imports.global_name(context, scope, name)
    return value.force() if type(value) is Deferred else value


def _traits_of_use(context: Context, value: Value, name: str, code: str, depth: int, nesting: int = 3) -> Trait:
    if type(value) is External:
        is_called = name.endswith("(")
        if value.name in operator_table.FACTORIES or value.name == "torch.tensor":
            return Trait.NONE if is_called and skims.always_given_a_device(name, code) else Trait.CAUSE_FOR_CALLERS
        return _traits_of_library(value.name, is_called)
    if type(value) is Function:
        traits = traits_of(context, value, depth) if depth > 0 else Trait.NONE
        is_self_contained = value.owner is None and skims.skim(value.text).returns_plain_data
        if value.fragment.file is not context.checked.file:
            traits &= ~Trait.NEEDS_CALLERS
        return traits & (Trait.NEEDS_CALLERS if is_self_contained else ~Trait.OWN_CAUSE)
    if type(value) is ClassValue:
        if "(" not in name and "." not in name:
            return Trait.NONE
        return _traits_of_class(context, value) if depth > 0 else Trait.BUILDS_LAYERS
    if isinstance(value, Either | Collection | Mapping) and nesting:
        traits = Trait.NONE
        for part in functions.parts_of(value):
            traits |= _traits_of_use(context, part, name, code, depth if type(value) is Either else 0, nesting - 1)
        return traits
    return Trait.NONE if isinstance(value, Opaque | Const | ProjectModule | Flag) else Trait.CAUSE_FOR_CALLERS


def _traits_of_class(context: Context, cls: ClassValue) -> Trait:
    """What a module sets up for itself is judged with that module."""
    lineage = classes.lineage(context, cls)
    for method in lineage.methods:
        gives = method.makes_host_tensors and not (lineage.is_module and conventions.names_setup(method.name))
        if gives or any(word in method.text for word in ("cuda", "gpu", '"auto"')):
            return Trait.CAUSE_FOR_CALLERS
    return Trait.BUILDS_LAYERS


@cache
def _traits_of_library(name: str, is_called: bool) -> Trait:
    package, _, last = name.rpartition(".")
    if name in cuda.DEPRECATED:
        return Trait.OWN_CAUSE
    if name == "torch.nn.Parameter":
        return Trait.BUILDS_LAYERS if is_called else Trait.NONE
    if name in HANDLERS and (is_called or name not in ("torch.Tensor", "torch.device")):
        if name in cuda.LOADERS or name.startswith(("torch.cuda.", "torch.backends.", "torch.device", "torch.dist")):
            return Trait.NEEDS_CALLERS
        return Trait.NONE if _BENIGN_MODELS.fullmatch(name) else Trait.CAUSE_FOR_CALLERS
    if not is_called:
        return Trait.NONE
    if package == "torch.nn" and (layers.has_weights(last) or last.endswith("Loss")):
        return Trait.BUILDS_LAYERS
    is_modelled = libraries.behaviour(name) not in _BENIGN_BEHAVIOURS or name in libraries.ARRAY_MAKERS
    return Trait.CAUSE_FOR_CALLERS if is_modelled or package in ("torch.optim", "torch.distributions") else Trait.NONE
