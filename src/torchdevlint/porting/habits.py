"""What a project does anywhere that bears on how a port treats its tensors. Everything goes by its last name."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field

from torchdevlint.semantics import conventions, cuda, views

_FLOAT64 = ("float64", "double", "DoubleTensor")
_FROM_ARRAYS = ("from_numpy", "as_tensor", "tensor")
_GIVE_DOUBLES = ("linspace", "logspace", "cumprod")
_REGISTERED = ("Parameter", "Buffer", "ParameterList", "ParameterDict")
_RECURRENT = ("LSTM", "LSTMCell", "GRUCell", "RNNCell")
_HOST = ("np", "numpy", "math")
_CHOICES = (ast.If, ast.IfExp, ast.Try, ast.BoolOp, ast.Compare)


@dataclass
class Habits:
    needs_cuda: bool = False  # it puts something on CUDA without asking
    has_fallback: bool = False  # it asks for CUDA, and goes on without
    has_float64: bool = False
    imports_torch: bool = False
    has_recurrent_layer: bool = False
    has_own_collation: bool = False
    has_exponential: bool = False  # CUDA's `autocast` computes it in full precision
    seeds_host: bool = False
    sets_environment: bool = False  # torch may have to be imported after that
    changed: set[str] = field(default_factory=set)  # attributes and globals that are changed in place, or trained
    registered: set[str] = field(default_factory=set)  # the names of buffers and parameters
    uploaders: set[str] = field(default_factory=set)  # the functions that only move their first argument to a GPU
    changers: set[str] = field(default_factory=set)  # the functions that change an argument in place
    changing_models: set[str] = field(default_factory=set)  # the classes whose instances do, when called
    lenders: set[str] = field(default_factory=set)  # those that return what they keep, and no copy of it
    caches: set[str] = field(default_factory=set)  # those among them that a decorator makes so
    gpus: set[int] = field(default_factory=set)  # the indices that it names
    gpu_flags: set[str] = field(default_factory=set)  # globals and attributes that say whether there is CUDA
    cuda_aliases: set[str] = field(default_factory=set)  # the names under which `torch.cuda` is imported
    gpu_numbers: set[str] = field(default_factory=set)  # settings that are called a device and hold a number

    @property
    def avoids_mps(self) -> bool:
        """What runs on a Mac's CPU today would fail on its GPU."""
        return self.has_fallback and self.has_float64

    @property
    def runs_only_on_cuda(self) -> bool:
        return self.needs_cuda and not self.has_fallback

    def note(self, statement: ast.stmt) -> None:
        waiting: list[tuple[ast.AST, bool]] = [(statement, False)]
        while waiting:
            node, is_asked = waiting.pop()
            self._note_machine(node, is_asked)
            self._note_tensors(node)
            is_asked = is_asked or (isinstance(node, _CHOICES) and _concerns_gpu(node))
            waiting += ((child, is_asked) for child in ast.iter_child_nodes(node))

    def _note_machine(self, node: ast.AST, is_asked: bool) -> None:
        self.needs_cuda |= not is_asked and _places_on_cuda(node)
        self.gpus.update(_gpu_index(node))
        if isinstance(node, ast.Assign) and _is_cuda_test(node.value):
            self.gpu_flags.update(map(_name, node.targets))
        elif (
            isinstance(node, ast.keyword) and conventions.gpu_polarity(node.arg or "") > 0 and _is_cuda_test(node.value)
        ):
            self.gpu_flags.add(node.arg or "")
        if _stops_without_cuda(node):
            self.needs_cuda = True
        elif isinstance(node, ast.If | ast.IfExp | ast.Assign):
            self.has_fallback |= _asks(getattr(node, "test", node))
        match node:
            case ast.alias(name="torch.cuda", asname=str(alias)):
                self.cuda_aliases.add(alias)
                self.imports_torch = True
            case ast.ImportFrom(module="torch"):
                self.cuda_aliases.update(each.asname or each.name for each in node.names if each.name == "cuda")
                self.imports_torch = True
            case ast.alias(name=str(module)) | ast.ImportFrom(module=str(module)):
                self.imports_torch |= module.partition(".")[0] == "torch"
            case ast.Call(func=ast.Attribute(attr="manual_seed", value=owner)):
                self.seeds_host |= _name(owner) in ("torch", "th", "random", "default_generator")
            case ast.Call(args=[first, *_]) if _name(node.func) == "add_argument":
                option = str(getattr(first, "value", "")).strip("-").replace("-", "_")
                if conventions.names_device(option) and any(_name(each.value) == "int" for each in node.keywords):
                    self.gpu_numbers.add(option)
            case ast.Call():
                self.seeds_host |= _name(node.func) in ("manual_seed", "seed_everything")
            case ast.Subscript(ctx=ast.Store()) if _name(node.value) == "environ":
                self.sets_environment |= getattr(node.slice, "value", None) != cuda.VISIBLE_DEVICES
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
                number = node.value.value if isinstance(node.value, ast.Constant) else None
                if type(number) is int and conventions.names_device(_name(target)):
                    self.gpu_numbers.add(_name(target))

    def _note_tensors(self, node: ast.AST) -> None:
        self.has_float64 |= _name(node) in _FLOAT64 and isinstance(node, ast.Attribute)
        self.has_recurrent_layer |= _name(node) in _RECURRENT
        is_exponential = isinstance(node, ast.Attribute) and node.attr == "exp" and _name(node.value) not in _HOST
        self.has_exponential |= is_exponential
        self.has_own_collation |= isinstance(node, ast.keyword) and node.arg == "collate_fn"
        self.has_float64 |= _places_array(node) or _is_table_of_doubles(node)
        for each in _changed_by(node):
            if isinstance(each, ast.Attribute) or _name(each).isupper():
                self.changed.add(_name(each))
        match node:
            case ast.Assign(targets=[target, *_]) | ast.AnnAssign(target=target):
                pairs = zip(getattr(target, "elts", [target]), getattr(node.value, "elts", [node.value]), strict=False)
                made = (
                    name for name, value in pairs if isinstance(value, ast.Call) and _name(value.func) in _REGISTERED
                )
                self.registered.update(each.attr for each in made if isinstance(each, ast.Attribute))
            case ast.Call(args=[ast.Constant(value=str(name)), *_]) if _name(node.func) in views.MAKE_STATE:
                self.registered.add(name)
            case ast.ClassDef():
                entries = (each for each in node.body if isinstance(each, ast.FunctionDef))
                if any(each.name in ("forward", "__call__") and _changes_argument(each) for each in entries):
                    self.changing_models.add(node.name)
            case ast.FunctionDef():
                if _changes_argument(node):
                    self.changers.add(node.name)
                if _only_uploads(node):
                    self.uploaders.add(node.name)
                results = (each.value for each in ast.walk(node) if isinstance(each, ast.Return) and each.value)
                parts = (part for each in results for part in getattr(each, "elts", [each]))
                self.caches.update([node.name] if _is_cached(node) else ())
                if node.name in self.caches or any(_outlives(node, _viewed(part)) for part in parts):
                    self.lenders.add(node.name)


def _name(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def _asks(node: ast.AST) -> bool:
    return any(
        (
            isinstance(each, ast.Attribute)
            and each.attr in ("is_available", "device_count")
            and _name(each.value) == "cuda"
        )
        or _name(each).rstrip("_") == "has_accelerator"
        for each in ast.walk(node)
    )


def _is_cuda_test(node: ast.expr) -> bool:
    """Before a port, or after it."""
    if isinstance(node, ast.BoolOp):
        return isinstance(node.op, ast.And) and any(map(_is_cuda_test, node.values))
    if isinstance(node, ast.Compare):
        named = getattr(node.comparators[0], "elts", node.comparators)
        return isinstance(node.ops[0], ast.Eq | ast.In) and any(map(_is_gpu, named))
    return isinstance(node, ast.Call) and not node.args and _asks(node.func)


def _gpu_index(node: ast.AST) -> list[int]:
    if isinstance(node, ast.Call) and _name(node.func).rstrip("_") in ("cuda", "best_device", "device"):
        given = [getattr(getattr(each, "body", each), "value", None) for each in node.args]
        return [each for each in given if type(each) is int] if given else [0]
    device = cuda.parse_device(str(node.value)) if isinstance(node, ast.Constant) else None
    return [device[1] or 0] if device and device[0] == "cuda" else []


def _stops_without_cuda(node: ast.AST) -> bool:
    if not isinstance(node, ast.If | ast.Assert) or not _asks(node.test):
        return False
    if isinstance(node, ast.Assert):
        return True
    is_negated = isinstance(node.test, ast.UnaryOp | ast.Compare)
    ends = (block[-1] for block in (node.orelse, node.body if is_negated else ()) if block)
    return any(
        isinstance(each, ast.Raise)
        or _name(getattr(getattr(each, "value", each), "func", each)) in conventions.END_THE_RUN
        for each in ends
    )


def _concerns_gpu(choice: ast.AST) -> bool:
    if not isinstance(choice, ast.If | ast.IfExp):
        return bool(getattr(choice, "handlers", True)) and not isinstance(getattr(choice, "op", None), ast.Or)
    words = (str(each.value) if isinstance(each, ast.Constant) else _name(each) for each in ast.walk(choice.test))
    return any(conventions.gpu_polarity(word) or conventions.names_device(word) for word in words)


def _places_on_cuda(node: ast.AST) -> bool:
    match node:
        case ast.Call(func=ast.Attribute(attr="cuda")):
            return True
        case ast.Attribute(value=ast.Attribute(attr="cuda")):
            return node.attr.endswith("Tensor") or node.attr in ("set_device", "current_device", "synchronize")
        case ast.Call(args=[first, *_]) if _name(node.func) in ("to", "device"):
            return _is_gpu(first) or type(getattr(first, "value", None)) is int
        case ast.keyword(arg="device", value=ast.Constant(value=int())):
            return True
        case ast.keyword(arg="device" | "default" | "map_location") | ast.Assign() | ast.AnnAssign() | ast.Return():
            return _is_gpu(node.value)
        case ast.arguments():
            return any(map(_is_gpu, (*node.defaults, *node.kw_defaults)))
        case ast.Call(args=[ast.Constant(value=str(key)), default]) if conventions.names_device(key):
            return _is_gpu(default)
        case ast.Dict() | ast.BoolOp():
            return any(map(_is_gpu, node.values))
    return False


def _is_gpu(node: ast.AST | None) -> bool:
    """What an earlier port wrote in its place counts too, so that a second run sees the same project."""
    if isinstance(node, ast.Call) and _name(node.func).rstrip("_") == "best_device":
        return all(isinstance(each, ast.Constant) for each in node.args)
    if isinstance(node, ast.JoinedStr) and node.values:
        node = node.values[0]
    elif isinstance(node, ast.BinOp):
        node = node.left
    return isinstance(node, ast.Constant) and str(node.value).partition(":")[0] == "cuda"


def _places_array(node: ast.AST) -> bool:
    """An array goes to a device with the dtype that it has, which is float64 unless it was told otherwise."""
    if not isinstance(node, ast.Call) or any(each.arg == "dtype" for each in node.keywords):
        return False
    made: ast.AST = node
    if isinstance(node.func, ast.Attribute) and node.func.attr in ("to", "cuda") and len(node.args) < 2:
        made = node.func.value
    elif _name(node.func) == "register_buffer" and len(node.args) > 1:
        made = node.args[1]
    elif not any(each.arg == "device" for each in node.keywords):
        return False
    if not isinstance(made, ast.Call) or not made.args or any(each.arg == "dtype" for each in made.keywords):
        return False
    return _name(made.func) in _FROM_ARRAYS and not isinstance(made.args[0], ast.List | ast.ListComp | ast.Constant)


def _is_table_of_doubles(node: ast.AST) -> bool:
    if not isinstance(node, ast.Call) or _name(node.func) not in _FROM_ARRAYS or node.keywords:
        return False
    return any(
        isinstance(each, ast.Attribute) and each.attr in _GIVE_DOUBLES and _name(each.value) in ("np", "numpy")
        for each in ast.walk(node)
    )


def _viewed(node: ast.expr) -> ast.expr:
    """`a.b` in `a.b[0].data.view(-1)`."""
    while True:
        match node:
            case ast.Subscript():
                node = node.value
            case ast.Attribute() if node.attr in views.ATTRIBUTES and _name(node.value) != "self":
                node = node.value
            case ast.Call(func=ast.Attribute(attr=method, value=receiver)) if method in views.METHODS:
                node = receiver
            case _:
                return node


def _changed_by(node: ast.AST) -> Iterator[ast.expr]:
    match node:
        case ast.AugAssign():
            yield _viewed(node.target)
        case ast.Subscript(ctx=ast.Store()) if not isinstance(getattr(node.slice, "value", None), str):
            yield _viewed(node)
        case ast.Call():
            if isinstance(node.func, ast.Attribute) and views.changes_receiver(node.func.attr):
                yield _viewed(node.func.value)
            is_function = _name(getattr(node.func, "value", node)) in ("init", "torch", "np", "random", "dist", "F")
            is_told = any(each.arg == "inplace" and getattr(each.value, "value", True) for each in node.keywords)
            if is_told or (is_function and views.changes_first_argument(_name(node.func))):
                yield from map(_viewed, node.args[:1])
            yield from (_viewed(each.value) for each in node.keywords if each.arg == "out")


def _is_cached(function: ast.FunctionDef) -> bool:
    names = (_name(getattr(each, "func", each)) for each in function.decorator_list)
    return not conventions.CACHES.isdisjoint(names)


def _outlives(function: ast.FunctionDef, result: ast.expr) -> bool:
    """An attribute or a global."""
    if not isinstance(result, ast.Name):
        return isinstance(result, ast.Attribute)
    nodes = list(ast.walk(function))
    if any(isinstance(each, ast.Global) and result.id in each.names for each in nodes):
        return True
    stored = (each for each in nodes if isinstance(getattr(each, "ctx", None), ast.Store))
    own = {*(each.arg for each in nodes if isinstance(each, ast.arg)), *map(_name, stored)}
    return result.id not in own


def _only_uploads(function: ast.FunctionDef) -> bool:
    match function.args.args, function.body[-1]:
        case [first, *_], ast.Return(value=ast.Call(func=ast.Attribute(attr="cuda" | "to", value=moved)) as move):
            is_download = any(getattr(each, "value", None) == "cpu" for each in move.args)
            return _name(_viewed(moved)) == first.arg != "self" and not is_download
    return False


def _changes_argument(function: ast.FunctionDef) -> bool:
    given = {each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg)} - {"self"}
    for statement in function.body:
        for node in ast.walk(statement):
            if any(isinstance(each, ast.Name) and each.id in given for each in _changed_by(node)):
                return True
        if isinstance(statement, ast.Assign):
            source, names = _viewed(statement.value), {_name(each) for each in statement.targets}
            given = given | names if isinstance(source, ast.Name) and source.id in given else given - names
    return False
