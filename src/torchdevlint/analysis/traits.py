"""What a definition may do with devices, going by the usage of its code and of the definitions that it names."""

from functools import cache, lru_cache

from torchdevlint import ir
from torchdevlint.analysis.core import contents
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import ClassValue, Function, ProjectModule
from torchdevlint.analysis.interpreter import classes, imports
from torchdevlint.domain import values
from torchdevlint.domain.devices import may_be_placed
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import Const, Either, External, Flag, GenericType, Instance, Opaque, Value
from torchdevlint.semantics import conventions, cuda, layers, libraries, operator_table, operators, type_names
from torchdevlint.semantics.libraries import Behaviour

_DEEPEST_TABLE = 3
_INERT = (Const, ProjectModule, Flag, GenericType)


class Trait:
    """Plain bits, since `enum.Flag` is slow."""

    OWN_CAUSE = 1  # the function's own analysis sees all that can come of it
    NEEDS_CALLERS = 2  # names a device or loads a file in its own file, where it matters whether callers guard it
    CAUSE_FOR_CALLERS = 4  # such as a CPU tensor that it returns or stores
    DECIDES_DEVICES = 8  # names one, or gives one back
    BUILDS_LAYERS = 16
    KEEPS_LAYERS = 32  # in a plain container
    COMPUTES_LOSS = 64
    PLACES = 128  # moves something, or passes `device=`
    WRITES_STATE = 256  # rebinds an attribute outside a constructor
    MOVES = 512
    ALL = 1023
    DELEGATES = 1024  # all its other traits come from one call, whose result it only returns


_METHOD_TRAITS = {
    **dict.fromkeys(operators.LEAVE_THE_DEVICE, Trait.CAUSE_FOR_CALLERS),
    **dict.fromkeys(operators.WORTH_A_LOOK, Trait.OWN_CAUSE),
    **dict.fromkeys(layers.MOVE_METHODS - {"cpu"}, Trait.OWN_CAUSE | Trait.PLACES | Trait.MOVES),
}
_KEYWORD_TRAITS = {
    "return_tensors": Trait.CAUSE_FOR_CALLERS,
    "requires_grad": Trait.OWN_CAUSE,
    "map_location": Trait.OWN_CAUSE,
    "device": Trait.PLACES,
}
_NAMES_DEVICE = Trait.NEEDS_CALLERS | Trait.DECIDES_DEVICES
_NOT_INHERITED = Trait.OWN_CAUSE | Trait.DELEGATES
_BENIGN_BEHAVIOURS = (
    *(None, Behaviour.HARMLESS, Behaviour.PASS_THROUGH),
    *(Behaviour.MODULE_BASE, Behaviour.TAKES_OVER, Behaviour.MOVES_INPUTS, Behaviour.KEEPS_DEVICE),
)


def of(context: Context, definition: Function | ClassValue) -> int:
    known = context.services.traits.get((definition, True))
    return _Search(context).run(definition) if known is None else known


class _Search:
    """Definitions that name each other in a ring all get the traits of the one from which the search began.

    Names are followed through any number of files, except those of a table's entries, which may be a whole library.
    """

    def __init__(self, context: Context) -> None:
        self.context, self.known = context, context.services.traits
        self.open: set[object] = set()
        self.in_rings: set[object] = set()

    def run(self, definition: Function | ClassValue) -> int:
        traits = self.of_definition(definition, across_files=True)
        for key in self.in_rings:
            self.known[key] |= traits & ~_NOT_INHERITED
        return traits

    def of_definition(self, definition: Function | ClassValue, across_files: bool) -> int:
        key = (definition, across_files)
        if key in self.open:
            self.in_rings |= self.open
        elif key not in self.known:
            self.known[key] = 0
            self.open.add(key)
            if isinstance(definition, Function):
                self.known[key] = self.of_function(definition, across_files)
            else:
                self.known[key] = self.of_class(definition, across_files)
            self.open.remove(key)
        return self.known[key]

    def of_class(self, cls: ClassValue, across_files: bool) -> int:
        """What a module's own code may do wrong is judged with that module."""
        lineage = classes.lineage(self.context, cls)
        traits = Trait.BUILDS_LAYERS if lineage.is_module or lineage.has_unknown_base else 0
        for method in lineage.methods:
            traits |= self.of_use(method, cls.scope.file, across_files) & ~(Trait.KEEPS_LAYERS | Trait.COMPUTES_LOSS)
        return traits

    def of_function(self, function: Function, across_files: bool) -> int:
        usage = function.usage
        traits, paths = _scan(function.file, usage, function.name == "__init__")
        found = {path: self.of_path(function, path, across_files, is_called) for path, is_called in paths}
        sources = [path for path, each in found.items() if each]
        if not traits and sources == [_last_call(function)]:
            traits = Trait.DELEGATES if [call.path for call in usage.calls].count(sources[0]) == 1 else 0
        if "mps" in self.context.checked.declared.targets and usage.mentions(("float64", "double")):
            traits |= Trait.OWN_CAUSE
        for each in found.values():
            traits |= each
        if any(each.in_container and _keeps_unknown_layers(usage, each) for each in usage.kept):
            traits |= Trait.BUILDS_LAYERS | Trait.KEEPS_LAYERS
        if traits & Trait.BUILDS_LAYERS and not traits & Trait.KEEPS_LAYERS:
            kept = (each.source for each in usage.kept if each.is_call and each.in_container)
            if any(_may_build_layer(usage, path, found.get(path, 0)) for path in kept):
                traits |= Trait.KEEPS_LAYERS
        return traits

    def of_path(self, function: Function, path: str, across_files: bool, is_called: bool) -> int:
        context, file, usage = self.context, function.file, function.usage
        first, *rest = ir.names_in(path)
        if declared := context.checked.declared.moves:
            if any(ir.names_in(name)[-1] == ir.names_in(usage.resolve(path))[-1] for name in declared):
                return Trait.OWN_CAUSE | Trait.CAUSE_FOR_CALLERS | Trait.PLACES | Trait.MOVES
        if function.owner and first in ("self", "cls", "super"):
            traits = 0
            for cls in classes.lineage(context, function.owner).classes if rest else ():
                if rest[0] in cls.methods or rest[0] in cls.fields:
                    member = cls.methods.get(rest[0]) or classes.class_attribute(context, cls, rest[0])
                    traits |= self.of_use(member, file, across_files, is_called)
            return traits
        if first in usage.aliases and (
            not across_files or any(first in (each.alias, each.member) for each in usage.imports)
        ):
            # Not to be looked up, or imported by the function itself and so unknown to its scope.
            is_library = not usage.aliases[first].startswith(".") and _library(usage.resolve(path), is_called)
            return is_library or (Trait.OWN_CAUSE | Trait.DECIDES_DEVICES if across_files else 0)
        return self.of_use(imports.meaning(context, function.scope, path), file, across_files, is_called)

    def of_use(
        self,
        value: Value | None,
        user: ir.File,
        across_files: bool,
        is_called: bool = True,
        nesting: int = _DEEPEST_TABLE,
    ) -> int:
        if type(value) is External:
            return _library(value.name, is_called)
        if type(value) is Function or type(value) is ClassValue:
            is_foreign = value.file is not user
            if is_foreign and not across_files:
                return Trait.BUILDS_LAYERS if type(value) is ClassValue else 0
            if type(value) is ClassValue and not is_called:
                return 0
            traits = self.of_definition(value, across_files) & ~_NOT_INHERITED
            if type(value) is Function and value.owner is None and _returns_plain_data(value):
                traits &= _NAMES_DEVICE
            return traits & ~Trait.NEEDS_CALLERS if is_foreign else traits
        if type(value) is Opaque:
            return Trait.CAUSE_FOR_CALLERS if _holds_objects(value, nesting) else 0
        if isinstance(value, Either | values.Collection | values.Mapping) and nesting:
            traits = 0
            for member in contents.members(value):
                traits |= self.of_use(member, user, across_files and type(value) is Either, is_called, nesting - 1)
            return traits
        return 0 if value is None or isinstance(value, _INERT) else Trait.CAUSE_FOR_CALLERS


def _last_call(function: Function) -> str:
    """The path of the call with whose result it ends."""
    match getattr(function.node.body, "statements", ()):
        case [*_, ir.Assign([ir.Name(name)], None, ir.Call(callee)), ir.Return(ir.Name(returned))] if name == returned:
            return ir.path_of(callee)
        case [*_, ir.Return(ir.Call(callee))]:
            return ir.path_of(callee)
    return ""


@ir.remembered
def _scan(file: ir.File, usage: ir.Usage, is_constructor: bool) -> tuple[int, list[tuple[str, bool]]]:
    """The traits of the code itself, and the paths that may lead into the project, with whether each is called."""
    traits = 0
    paths: dict[str, bool] = dict.fromkeys(usage.reads, False) | dict.fromkeys(usage.annotations, True)
    for call in usage.calls:
        for keyword in call.keywords:
            traits |= _KEYWORD_TRAITS.get(keyword) or _of_names(keyword, False)
        name = usage.resolve(call.path)
        if name in operator_table.FACTORIES or name == "torch.tensor":
            if usage.resolve(call.outermost).endswith(layers.REGISTERING_CALLS):
                traits |= Trait.BUILDS_LAYERS
            elif "device" not in call.keywords and "**" not in call.keywords:
                traits |= Trait.CAUSE_FOR_CALLERS
        else:
            paths[call.path] = True
    project_paths = []
    for path, is_called in paths.items():
        name = usage.resolve(path)
        first = name.partition(".")[0] or path.partition(".")[0]  # a relative import resolves to a name without a start
        traits |= _of_names(name, is_called)
        if first in libraries.NEVER_PROJECT:
            traits |= _library(name, is_called and path not in usage.annotations)
        elif first and (first not in usage.parameters or first in ("self", "cls")):
            project_paths.append((path, is_called))
    for name in (*usage.stores, *usage.parameters, *(string for string in usage.strings if " " not in string)):
        traits |= _of_names(name, False)
    return traits | _of_signature(usage, traits, is_constructor), project_paths


def _of_signature(usage: ir.Usage, traits: int, is_constructor: bool) -> int:
    found = 0
    takes_device = [name for name in usage.parameters if name in conventions.SETTING_PARAMETERS]
    if takes_device and traits & Trait.NEEDS_CALLERS:
        found |= Trait.CAUSE_FOR_CALLERS  # it may pick its own when a caller leaves it out
    if any(name not in usage.reads for name in takes_device):
        found |= Trait.OWN_CAUSE
    if not is_constructor and any(path.startswith("self.") and "[" not in path for path in usage.stores):
        found |= Trait.WRITES_STATE
    returned = (each.source for each in usage.transfers if each.target == ir.RETURNED)
    if any(conventions.names_device(path.rpartition(".")[2]) for path in returned):
        found |= Trait.DECIDES_DEVICES
    if is_constructor and "device" in usage.keywords and "self.device" in usage.reads.keys() - usage.stores:
        found |= Trait.CAUSE_FOR_CALLERS  # a module's own device is the CPU while it is built
    if traits & Trait.PLACES and any(
        path.startswith("self.") and conventions.names_device(path[5:]) for path in usage.reads
    ):
        found |= Trait.DECIDES_DEVICES
    return found


@lru_cache(maxsize=1 << 16)
def _of_names(path: str, is_called: bool) -> int:
    *before, last = ir.names_in(path)
    traits = _METHOD_TRAITS.get(last, 0) if is_called and before else 0
    if conventions.names_hardware(path) or last == "param_groups":
        traits |= _NAMES_DEVICE
    if last.startswith("requires_grad") or (last == "forward" and before and not is_called):
        traits |= Trait.OWN_CAUSE
    return traits | (Trait.COMPUTES_LOSS if conventions.names_loss(last) else 0)


@cache
def _library(name: str, is_called: bool) -> int:
    name = layers.canonical(name)
    package, _, last = name.rpartition(".")
    if name in cuda.DEPRECATED:
        return Trait.OWN_CAUSE
    if name in cuda.LOADERS or name.startswith(cuda.DEVICE_PACKAGES):
        return _NAMES_DEVICE if is_called or name != "torch.device" else 0
    if name in operator_table.FACTORIES or (libraries.is_cause(name) and (is_called or name != "torch.Tensor")):
        return Trait.CAUSE_FOR_CALLERS
    if not is_called:
        return 0
    if package == "torch.nn" and (layers.may_have_weights(last) or last.endswith("Loss") or last == "Parameter"):
        return Trait.BUILDS_LAYERS
    if libraries.behaviour(name) is Behaviour.HOST_LAYER:
        return Trait.BUILDS_LAYERS
    is_modelled = libraries.behaviour(name) not in _BENIGN_BEHAVIOURS or name in libraries.ARRAY_MAKERS
    return Trait.CAUSE_FOR_CALLERS if is_modelled or package in ("torch.optim", "torch.distributions") else 0


def _may_build_layer(usage: ir.Usage, path: str, traits: int) -> bool:
    name = usage.resolve(path)
    is_variable = path in usage.stores or path in usage.parameters
    return is_variable or name.startswith("torch.nn.") or bool(traits & Trait.BUILDS_LAYERS)


def _keeps_unknown_layers(usage: ir.Usage, kept: ir.Transfer) -> bool:
    if kept.target == ir.RETURNED:
        return usage.resolve(kept.source) == "copy.deepcopy"
    return conventions.names_layers(kept.target.rpartition(".")[2])


def _returns_plain_data(function: Function) -> bool:
    names = {function.usage.resolve(path).rpartition(".")[2] for path in ir.types_in(function.returns)}
    plain = type_names.NUMBERS_AND_TEXT
    return bool(names & plain) and names <= plain | type_names.UNIONS | type_names.SEQUENCES


def _holds_objects(value: Value, depth: int) -> bool:
    if type(value) is not Opaque:
        return isinstance(value, Instance | Tensor)
    return may_be_placed(value.device) or (
        depth > 0 and any(_holds_objects(held, depth - 1) for held in value.cells.values())
    )
