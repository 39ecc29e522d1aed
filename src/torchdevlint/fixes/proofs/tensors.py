"""Whether an expression is a tensor in every run that works: by where it comes from, or by what is done with it."""

from bisect import bisect_left
from collections.abc import Iterator
from enum import IntEnum
from itertools import islice

from torchdevlint import ir
from torchdevlint.fixes.proofs import lookups, objects, reflection, users
from torchdevlint.fixes.proofs.failures import may_be_caught
from torchdevlint.linker import Project
from torchdevlint.linker.closure import closure
from torchdevlint.semantics import conventions, guarantees, operators

# Arrays, lists and numbers have none of these.
_TORCH_METHODS = operators.TENSOR_ONLY | {"size", "float", "contiguous", "detach"}
_GIVE_TENSORS = frozenset(f"torch.{name}" for name in "topk sort max min chunk split unbind meshgrid".split())
_PACKING = ("pack_padded_sequence", "pad_packed_sequence", "pack_sequence", "PackedSequence")
# How many uses around a name, and earlier values behind it, are looked at for evidence.
_MOST_PLACES = 40
_LONGEST_TRAIL = 3


class Sure(IntEnum):
    NOTHING = 0
    TENSOR = 1
    BATCH = 2  # a tensor with a dimension, which mixes with no other device


class Tensors:
    """With `in_arithmetic`, the value is known to mix with a tensor element by element, and torch's own methods then
    tell it from a number or an array. Otherwise they prove nothing, since any class may have them.
    """

    def __init__(self, project: Project, in_arithmetic: bool) -> None:
        self._project, self._in_arithmetic = project, in_arithmetic
        self._known: dict[ir.Instruction, Sure] = {}

    def sure(self, node: ir.Instruction) -> Sure:
        if node not in self._known:
            self._known[node] = Sure.NOTHING  # what a value that depends on itself sees
            self._known[node] = self._of(node)
        return self._known[node]

    def is_sure_at(self, name: ir.Name, place: ir.Instruction) -> bool:
        """Whether the evidence for a variable is in by the end of an earlier statement."""
        end = place.statement.done
        earlier = (read for read in ir.other_reads(name) if read.order < end and ir.runs_with(place, read))
        return bool(self._as_made(name)) or any(map(self.sure, earlier))

    def _of(self, node: ir.Instruction) -> Sure:
        match node:
            case ir.Name():
                made = self._as_made(node)
                return made if made is Sure.BATCH else self._by_use(node, made)
            case ir.Call():
                return self._of_call(node)
            case ir.Attribute(name=name):
                return self.sure(node.value) if name in guarantees.SAME_TENSOR else self._of_member(node)
            case ir.Subscript() if self.sure(node.value):
                keeps_one = lookups.has_slice(node) or any(ir.is_const(each, None) for each in node.index.items)
                return Sure.BATCH if keeps_one else Sure.TENSOR
            case ir.Binary("@"):
                return min(self.sure(node.left), self.sure(node.right), Sure.TENSOR)
            case ir.Binary() if not (lookups.is_text(node.right) or lookups.is_written_out(node.right)):
                return self._of_pair(node.left, node.right)
            case ir.Compare() if is_elementwise_comparison(node):
                return self._of_pair(node.left, node.right)
            case ir.Unary("-" | "~"):
                return self.sure(node.operand)
            case ir.Choice():
                return min(self.sure(node.body), self.sure(node.orelse))
            case ir.Walrus():
                return self.sure(node.value)
        return Sure.NOTHING

    def _of_pair(self, left: ir.Instruction, right: ir.Instruction) -> Sure:
        """A list or any other object may decide for itself what comes of its meeting with a tensor."""
        sides = (left,) if self._in_arithmetic else (left, right)
        is_numeric = all(self.sure(side) or ir.is_number(side) for side in sides)
        return max(self.sure(left), self.sure(right)) if is_numeric else Sure.NOTHING

    def _as_made(self, name: ir.Name) -> Sure:
        found = [] if ir.may_be_replaced(name) else sorted(ir.definitions(name), key=lambda each: each.since)
        return min(map(self._of_binding, found), default=Sure.NOTHING)

    def _of_binding(self, binding: ir.Binding) -> Sure:
        holder = binding.holder
        if type(holder) is ir.Update:
            return self.sure(holder.target)
        if type(holder) is ir.Parameter:
            return self._of_parameter(holder)
        is_unpacked = type(holder) is ir.Assign and not binding.value and ir.callee(holder.value) in _GIVE_TENSORS
        if is_unpacked and not any(type(each) is ir.Spread for each in holder.descendants):
            return Sure.TENSOR
        return self.sure(binding.value) if binding.value else Sure.NOTHING

    def _of_parameter(self, parameter: ir.Parameter) -> Sure:
        function = parameter.parent
        if type(function) is not ir.Function or function.name != "forward" or function.decorators or not function.owner:
            return min(map(self.sure, users.given_for(self._project, parameter)), default=Sure.NOTHING)
        calls = self._project.remembered(objects.instance_calls, function.owner)
        given = (ir.bound_arguments(function, call).get(parameter) for call in calls)
        return min((self.sure(each) if each else Sure.NOTHING for each in given), default=Sure.NOTHING)

    def _of_member(self, node: ir.Attribute) -> Sure:
        """A subclass or an importer may put a number in a plain attribute, but not in the place of a parameter."""
        values, cls = objects.attribute_values(node), ir.class_of_self(node.value)
        if buffer := objects.buffer_value(node):
            return max(self.sure(buffer), Sure.TENSOR)
        if not values or cls is None or any(users.foreign_stores(self._project, node)):
            return Sure.NOTHING
        are_parameters = all(ir.callee(value) == "torch.nn.Parameter" for value in values)
        if not are_parameters and reflection.may_set(self._project, node):
            return Sure.NOTHING
        if are_parameters or self._project.remembered(objects.instance_calls, cls):
            return min(map(self.sure, values))
        item = node.parent
        is_sliced = type(item) is ir.Subscript and len(item.index.items) > 1
        is_used_as_one = ir.attribute_on(node) in operators.RESHAPES or any(
            ir.attribute_on(each) in _TORCH_METHODS | {"copy_"} for each in ir.same_values(node)[:_MOST_PLACES]
        )
        if is_sliced or is_used_as_one:
            return min(*map(self.sure, values), Sure.TENSOR)
        return Sure.NOTHING

    def _of_call(self, call: ir.Call) -> Sure:
        function, name, given = ir.callee(call), ir.name_of(call), call.positional
        if guarantees.may_give_several(name, len(given)):
            return Sure.NOTHING
        if function in guarantees.MAKERS:
            return max(self._of_maker(name, given), Sure.TENSOR)
        if returned := [] if function.startswith(("torch.", "builtins.")) else users.results(self._project, call):
            return min(map(self.sure, returned))
        if function:
            return self._of_operator(function, given[0] if given else None, len(given) > 1)
        if ir.method_of(call) and (receiver := self.sure(ir.receiver_of(call))):
            if name in guarantees.MOVES:
                return receiver
            if name.removeprefix("new_") in operators.NEW_METHODS:
                return max(self._of_maker(name.removeprefix("new_"), given), Sure.TENSOR)
            return self._of_operator(f"Tensor.{name}", ir.receiver_of(call), _gives_sizes(given))
        if self._in_arithmetic and ir.method_of(call) in _TORCH_METHODS | guarantees.MOVES:
            if not ir.class_of_self(ir.receiver_of(call)) and name not in operators.GIVE_NO_TENSOR | {"size"}:
                is_move = name in guarantees.MOVES
                return Sure.TENSOR if is_move else self._of_operator(f"Tensor.{name}", None, _gives_sizes(given))
        # Importers replace a module's layers, so one that is an attribute counts only with the evidence of arithmetic.
        if type(call.func) is ir.Attribute:
            if not self._in_arithmetic or any(users.foreign_stores(self._project, call.func)):
                return Sure.NOTHING
        if objects.gives_tensor(call.func):
            return Sure.BATCH if objects.layer_kinds(call.func) & guarantees.PROJECTIONS else Sure.TENSOR
        return min(map(self.sure, objects.results(call.func)), default=Sure.NOTHING)

    def _of_maker(self, name: str, given: list[ir.Instruction]) -> Sure:
        if name in operators.FACTORY_DIMS:
            return Sure.BATCH if operators.FACTORY_DIMS[name] else Sure.TENSOR
        if name in operators.SIZED_FACTORIES or name == "full":
            return Sure.BATCH if _gives_sizes(given[:1] if name == "full" else given) else Sure.TENSOR
        if given and lookups.is_sequence(given[0]):
            return Sure.BATCH
        return self.sure(given[0]) if given else Sure.TENSOR

    def _of_operator(self, function: str, first: ir.Instruction | None, has_sizes: bool) -> Sure:
        signature, name = operators.signature(function), function.rpartition(".")[2]
        if signature is None or signature.result != "tensor" or not function.startswith(("torch.", "Tensor.")):
            return Sure.NOTHING
        if name in operators.RESHAPES or name in ("repeat", "tile"):
            return Sure.BATCH if has_sizes and function.startswith("Tensor.") else Sure.TENSOR
        if name in operators.NEVER_SCALAR and not name.endswith(("_as", "linear")):
            return Sure.BATCH
        keeps_dims = first is not None and (signature.pointwise or name in operators.SAME_DIMS - {"gather"})
        return max(self.sure(first), Sure.TENSOR) if first and keeps_dims else Sure.TENSOR

    def _by_use(self, name: ir.Name, made: Sure) -> Sure:
        """Only uses up to this statement count: a later one may never be reached."""
        everywhere, end = ir.other_reads(name), name.statement.done
        here = bisect_left(everywhere, name.order, key=lambda each: each.order)
        reads = [
            read
            for read in everywhere[max(here - _MOST_PLACES, 0) : here + _MOST_PLACES]
            if read is name or (read.order < end and lookups.reads_the_same(name, read))
        ]
        reads = [read for read in reads if not may_be_caught(self._project, read)]
        found = max([made, *(self._demanded_of(read) for read in reads)])
        if not found and self._acts_as_tensor(reads):
            found = Sure.TENSOR
        return Sure.BATCH if found and any(self._asks_for_dimension(read) for read in reads) else found

    def _demanded_of(self, name: ir.Name) -> Sure:
        """What a function of torch insists on in this place."""
        read = _with_slices(name)
        if type(read.parent) is ir.Collection and lookups.taker(read.parent) in guarantees.CONCATENATIONS:
            return Sure.BATCH
        function, position = lookups.taker(read), lookups.position_of(read, ir.call_of(read))
        if function in guarantees.TAKE_TWO_BATCHES and position in (0, 1):
            return Sure.BATCH
        return Sure.TENSOR if function in guarantees.TAKE_A_TENSOR and position == 0 else Sure.NOTHING

    def _acts_as_tensor(self, reads: list[ir.Name]) -> bool:
        """A recurrent layer takes packed sequences too, which have no shape."""
        if not self._in_arithmetic:
            return False
        methods = {_first_telling_method(_with_slices(read)) for read in reads}
        attributes = {ir.attribute_on(read) for read in reads}
        has_shape = "size" in methods or "shape" in attributes
        layers = guarantees.TENSOR_LAYERS | (guarantees.RECURRENT_LAYERS if has_shape else frozenset())
        is_input = any(feeds_layer(read, layers) for read in reads)
        is_used_as_one = bool(methods & _TORCH_METHODS) or any(map(_places_tensor, reads))
        return is_used_as_one or is_input

    def _asks_for_dimension(self, read: ir.Name) -> bool:
        method = ir.method_on(read)
        if method and ir.method_of(method) == "size" and method.args:
            return ir.is_number(method.args[0].value)
        shape = method if ir.method_of(method) == "size" else read.parent
        if ir.attribute_on(read) not in ("size", "shape") or shape is None:
            return False
        if type(item := shape.parent) is ir.Subscript:
            return ir.is_number(item.key)  # a variable may hold a slice
        unpacked = (each for target in ir.targets_of(shape) for each in getattr(target, "elements", ()))
        return any(type(each) is not ir.Spread for each in unpacked)

    def on_same_device(self, node: ir.Instruction) -> Iterator[ir.Instruction]:
        """This tensor, then the parts and earlier values that it surely shares its device with."""
        parts = closure([node], lambda each: self._sources(each) if self.sure(each) else ())
        return filter(self.sure, islice(parts, _MOST_PLACES))

    def _sources(self, node: ir.Instruction) -> list[ir.Instruction]:
        match node:
            case ir.Name() if len(values := ir.values(node)) == 1:
                return list(values) if values[0].order < node.order else []
            case ir.Subscript() | ir.Attribute():
                return [node.value]
            case ir.Unary():
                return [node.operand]
            case ir.Binary(_, left, right) | ir.Compare(_, left, right):
                pairs = ((left, right), (right, left))
                return [one for one, other in pairs if ir.is_number(other) or self.sure(one) is Sure.BATCH]
            case ir.Call() if not node.keywords.keys() & {"device", "out", "*", "**"}:
                return self._sources_of_call(node)
        return []

    def _sources_of_call(self, call: ir.Call) -> list[ir.Instruction]:
        function, given = ir.callee(call), call.positional
        if function in guarantees.TAKE_A_TENSOR | guarantees.TAKE_TWO_BATCHES:
            return list(given[:1])
        signature = None if function else operators.signature(f"Tensor.{ir.method_of(call)}")
        receiver = ir.receiver_of(call)
        is_decisive = signature and (signature.positional[0] == operators.STRICT or not call.args)
        return [receiver] if signature and (is_decisive or self.sure(receiver) is Sure.BATCH) else []


def tensors_in(project: Project, *, in_arithmetic: bool = False) -> Tensors:
    """Shared by the proofs of one analysis, so that each expression is judged once."""
    return project.remembered(Tensors, in_arithmetic)


def may_be_plain(node: ir.Instruction, *, from_outside: bool = True, depth: int = _LONGEST_TRAIL) -> bool:
    """Whether some path gives None, a number or a list here. `from_outside`, a caller or a subclass may do so too."""
    if lookups.is_literal(node, int, float, complex, type(None)) or lookups.is_sequence(node):
        return True
    parts: list[ir.Instruction] = []
    match node:
        case ir.Name():
            found = ir.definitions(node)
            if any(type(each.holder) is ir.Parameter for each in found) and (from_outside or len(found) > 1):
                return True
            parts = [each.value for each in found if each.value]
            parts += (each.holder.target for each in found if type(each.holder) is ir.Update)
        case ir.Choice(_, one, other) | ir.Logic(_, one, other) | ir.Binary(_, one, other):
            parts = [one, other]
        case ir.Unary(operator, operand) if operator != "await":
            parts = [operand]
        case ir.Call():
            is_method = ir.class_of_self(ir.receiver_of(node)) and node.file.functions(ir.name_of(node))
            if ir.callee(node).startswith("builtins.") or (from_outside and is_method):
                return True
            parts = node.positional[1:] if ir.method_of(node) in ("get", "pop") else objects.results(node.func)
        case ir.Attribute():
            parts = objects.attribute_values(node)
    answers = (may_be_plain(each, from_outside=from_outside, depth=depth - 1) for each in parts)
    return depth > 0 and (all(answers) if type(node) is ir.Binary else any(answers))


def is_required_operand(node: ir.Instruction) -> bool:
    call = ir.call_of(node)
    method, position = ir.method_of(call), lookups.position_of(node, call)
    is_mask = method in ("masked_fill", "masked_fill_") and position == 0
    is_index = method in ("gather", "index_select") and not ir.callee(call) and position == 1
    function = ir.callee(call)
    is_loss = function.startswith("torch.nn.functional.") and conventions.names_loss(function.rpartition(".")[2])
    return is_mask or is_index or ((is_loss or function in guarantees.TAKE_TWO_BATCHES) and position in (0, 1))


def is_elementwise_comparison(node: ir.Compare) -> bool:
    """`tensor == None` is a plain `False`."""
    return ir.is_number(node.right) if node.operator in ("==", "!=") else lookups.compares_values(node)


def feeds_layer(read: ir.Name, wanted: frozenset[str]) -> bool:
    call = ir.call_of(read)
    kinds = objects.layer_kinds(call.func) if call and call.positional[:1] == [read] else set()
    return bool(kinds) and kinds <= wanted


def may_be_packed(node: ir.Instruction) -> bool:
    """A packed sequence moves as a tensor does, but has no `device`."""
    is_input = type(node) is ir.Name and feeds_layer(node, guarantees.RECURRENT_LAYERS)
    return is_input and bool(lookups.mentions(node.file, *_PACKING))


def _with_slices(read: ir.Instruction) -> ir.Instruction:
    """`x[:, 0]`, which is a tensor only if `x` is."""
    item = read.parent
    return item if type(item) is ir.Subscript and len(item.index.items) > 1 and lookups.has_slice(item) else read


def _first_telling_method(read: ir.Instruction) -> str:
    """`float` in `x.sum(1).float()`: what arrays share with tensors gives an array for an array."""
    call = ir.method_on(read)
    is_reduced = call is not None and call.args and ir.method_of(call) in operators.REDUCTIONS
    return _first_telling_method(call) if call and is_reduced else ir.method_of(call)


def _places_tensor(read: ir.Name) -> bool:
    """`torch.zeros(..., device=x.device)`."""
    return ir.attribute_on(read) == "device" and is_device_of_factory(read.parent)


def is_device_of_factory(node: ir.Instruction) -> bool:
    return lookups.keyword_of(node) == "device" and lookups.taker(node) in guarantees.MAKERS


def _gives_sizes(given: list[ir.Instruction]) -> bool:
    """Whether these sizes surely have an entry. A lone variable may hold an empty shape."""
    if len(given) != 1:
        return bool(given)
    (only,) = given
    if type(only) is ir.Collection and only.kind != "set":
        return any(type(each) is not ir.Spread for each in only.elements)
    is_length = type(only) is ir.Call and bool(only.args) and ir.last_name(only) in ("size", "len")
    is_entry = type(only) is ir.Subscript and ir.last_name(only.value) == "shape" and ir.is_number(only.key)
    return ir.is_number(only) or is_length or is_entry
