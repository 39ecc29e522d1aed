"""Whether an expression is a tensor in every run that works: by where it comes from, or by what is done with it."""

from __future__ import annotations

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from enum import IntEnum

import libcst as cst

from torchdevlint.flow import Binding, Flow, once_per_file
from torchdevlint.fixes.proofs.failures import may_be_caught
from torchdevlint.fixes.proofs import objects
from torchdevlint.semantics import guarantees, operators
from torchdevlint.source import syntax

# Arrays, lists and numbers have none of these.
_TORCH_METHODS = operators.TENSOR_ONLY | {"size", "float", "contiguous", "detach"}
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

    def __init__(self, flow: Flow, *, in_arithmetic: bool = False) -> None:
        self._flow, self._in_arithmetic = flow, in_arithmetic
        self._known: dict[cst.CSTNode, Sure] = {}

    def sure(self, node: cst.CSTNode) -> Sure:
        if node not in self._known:
            self._known[node] = Sure.NOTHING  # what a value that depends on itself sees
            self._known[node] = self._of(node) if node in self._flow.parents else Sure.NOTHING  # made elsewhere
        return self._known[node]

    def is_sure_at(self, name: cst.Name, place: cst.CSTNode) -> bool:
        """Whether the evidence for a variable is in by the end of an earlier statement."""
        flow = self._flow
        end = flow.spans[flow.statement(place)][1]
        earlier = (read for read in flow.other_reads(name) if flow.start(read) < end and flow.runs_with(place, read))
        return bool(self._as_made(name)) or any(map(self.sure, earlier))

    def _of(self, node: cst.CSTNode) -> Sure:
        match node:
            case cst.Name():
                made = self._as_made(node)
                return made if made is Sure.BATCH else self._by_use(node, made)
            case cst.Call():
                return self._of_call(node)
            case cst.Attribute(attr=cst.Name(value=name)):
                return self.sure(node.value) if name in guarantees.SAME_TENSOR else self._of_member(node)
            case cst.Subscript() if self.sure(node.value):
                keeps_one = (type(each.slice) is cst.Slice or _is_none(each.slice) for each in node.slice)
                return Sure.BATCH if any(keeps_one) else Sure.TENSOR
            case cst.BinaryOperation(operator=cst.MatrixMultiply()):
                return min(self.sure(node.left), self.sure(node.right), Sure.TENSOR)
            case cst.BinaryOperation() if not _is_literal_sequence(node.right):
                return self._of_pair(node.left, node.right)
            case cst.Comparison(comparisons=[only]) if is_elementwise_comparison(node):
                return self._of_pair(node.left, only.comparator)
            case cst.UnaryOperation(operator=cst.Minus() | cst.BitInvert()):
                return self.sure(node.expression)
            case cst.IfExp():
                return min(self.sure(node.body), self.sure(node.orelse))
            case cst.NamedExpr():
                return self.sure(node.value)
        return Sure.NOTHING

    def _of_pair(self, left: cst.CSTNode, right: cst.CSTNode) -> Sure:
        """A list or any other object may decide for itself what comes of its meeting with a tensor."""
        sides = (left,) if self._in_arithmetic else (left, right)
        is_numeric = all(self.sure(side) or syntax.is_number(side) for side in sides)
        return max(self.sure(left), self.sure(right)) if is_numeric else Sure.NOTHING

    def _as_made(self, name: cst.Name) -> Sure:
        flow = self._flow
        found = [] if flow.may_be_replaced(name) else sorted(flow.definitions(name), key=lambda each: each.since)
        return min(map(self._of_binding, found), default=Sure.NOTHING)

    def _of_binding(self, binding: Binding) -> Sure:
        holder = binding.holder
        if type(holder) is cst.AugAssign:
            return self.sure(holder.target)
        if type(holder) is cst.Param:
            return self._of_parameter(holder)
        return self.sure(binding.value) if binding.value else Sure.NOTHING

    def _of_parameter(self, parameter: cst.Param) -> Sure:
        flow = self._flow
        function = flow.function(parameter)
        cls = flow.owner(function)
        if function is None or cls is None or function.name.value != "forward" or function.decorators:
            return Sure.NOTHING
        if parameter not in function.params.params[1:]:
            return Sure.NOTHING
        index = function.params.params.index(parameter) - 1
        given = [syntax.positional(call)[index : index + 1] for call in objects.calls_in_program(flow, cls)]
        return min((self.sure(each[0]) if each else Sure.NOTHING for each in given), default=Sure.NOTHING)

    def _of_member(self, node: cst.Attribute) -> Sure:
        """A subclass or an importer may put a number in a plain attribute, but not in the place of a parameter."""
        flow = self._flow
        values, cls = objects.attribute_values(flow, node), flow.class_of_self(node.value)
        if buffer := objects.buffer_value(flow, node):
            return max(self.sure(buffer), Sure.TENSOR)
        if not values or cls is None:
            return Sure.NOTHING
        if all(flow.callee(value) == "torch.nn.Parameter" for value in values) or objects.calls_in_program(flow, cls):
            return min(map(self.sure, values))
        item = flow.parents[node]
        is_sliced = type(item) is cst.Subscript and len(item.slice) > 1
        is_used_as_one = flow.attribute_on(node) in operators.RESHAPES or any(
            flow.attribute_on(each) in _TORCH_METHODS | {"copy_"} for each in flow.same_values(node)[:_MOST_PLACES]
        )
        if is_sliced or is_used_as_one:
            return min(*map(self.sure, values), Sure.TENSOR)
        return Sure.NOTHING

    def _of_call(self, call: cst.Call) -> Sure:
        flow = self._flow
        function, name, given = flow.callee(call), flow.name_of(call), syntax.positional(call)
        if guarantees.may_give_several(name, len(given)):
            return Sure.NOTHING
        if function in guarantees.MAKERS:
            return max(self._of_maker(name, given), Sure.TENSOR)
        if function:
            return self._of_operator(function, given[0] if given else None, len(given) > 1)
        if syntax.method_of(call) and (receiver := self.sure(syntax.receiver_of(call))):
            if name in guarantees.MOVES:
                return receiver
            if name.removeprefix("new_") in operators.NEW_METHODS:
                return max(self._of_maker(name.removeprefix("new_"), given), Sure.TENSOR)
            return self._of_operator(f"Tensor.{name}", syntax.receiver_of(call), _gives_sizes(given))
        if self._in_arithmetic and syntax.method_of(call) in _TORCH_METHODS | guarantees.MOVES:
            if not flow.class_of_self(syntax.receiver_of(call)) and name not in operators.GIVE_NO_TENSOR | {"size"}:
                is_move = name in guarantees.MOVES
                return Sure.TENSOR if is_move else self._of_operator(f"Tensor.{name}", None, _gives_sizes(given))
        # Importers replace a module's layers, so one that is an attribute counts only with the evidence of arithmetic.
        if type(call.func) is cst.Attribute and not self._in_arithmetic:
            return Sure.NOTHING
        if objects.gives_tensor(flow, call.func):
            return Sure.BATCH if objects.layer_kinds(flow, call.func) & guarantees.PROJECTIONS else Sure.TENSOR
        return min(map(self.sure, objects.results(flow, call.func)), default=Sure.NOTHING)

    def _of_maker(self, name: str, given: list[cst.BaseExpression]) -> Sure:
        if name in operators.FACTORY_DIMS:
            return Sure.BATCH if operators.FACTORY_DIMS[name] else Sure.TENSOR
        if name in operators.SIZED_FACTORIES or name == "full":
            return Sure.BATCH if _gives_sizes(given[:1] if name == "full" else given) else Sure.TENSOR
        if given and isinstance(given[0], cst.List | cst.Tuple | cst.ListComp):
            return Sure.BATCH
        return self.sure(given[0]) if given else Sure.TENSOR

    def _of_operator(self, function: str, first: cst.CSTNode | None, has_sizes: bool) -> Sure:
        signature, name = operators.signature(function), function.rpartition(".")[2]
        if signature is None or signature.result != "tensor" or not function.startswith(("torch.", "Tensor.")):
            return Sure.NOTHING
        if name in operators.RESHAPES or name in ("repeat", "tile"):
            return Sure.BATCH if has_sizes and function.startswith("Tensor.") else Sure.TENSOR
        if name in operators.NEVER_SCALAR and not name.endswith(("_as", "linear")):
            return Sure.BATCH
        keeps_dims = first is not None and (signature.pointwise or name in operators.SAME_DIMS - {"gather"})
        return max(self.sure(first), Sure.TENSOR) if first and keeps_dims else Sure.TENSOR

    def _by_use(self, name: cst.Name, made: Sure) -> Sure:
        """Only uses up to this statement count: a later one may never be reached."""
        flow = self._flow
        everywhere, end = flow.other_reads(name), flow.spans[flow.statement(name)][1]
        here = bisect_left(everywhere, flow.start(name), key=flow.start)
        reads = [
            read
            for read in everywhere[max(here - _MOST_PLACES, 0) : here + _MOST_PLACES]
            if read is name or (flow.start(read) < end and flow.runs_with(name, read) and flow.is_unchanged(name, read))
        ]
        reads = [read for read in reads if not may_be_caught(flow, read)]
        found = max([made, *(self._demanded_of(read) for read in reads)])
        if not found and self._acts_as_tensor(reads):
            found = Sure.TENSOR
        return Sure.BATCH if found and any(self._asks_for_dimension(read) for read in reads) else found

    def _demanded_of(self, name: cst.Name) -> Sure:
        """What a function of torch insists on in this place."""
        flow, read = self._flow, _with_slices(self._flow, name)
        listed = flow.parents[flow.parents[read]] if type(flow.parents[read]) is cst.Element else None
        if listed and flow.callee(flow.call_of(listed)) in guarantees.CONCATENATIONS:
            return Sure.BATCH
        call = flow.call_of(read)
        function, given = flow.callee(call), syntax.positional(call) if call else []
        if function in guarantees.TAKE_TWO_BATCHES and read in given[:2]:
            return Sure.BATCH
        return Sure.TENSOR if function in guarantees.TAKE_A_TENSOR and read in given[:1] else Sure.NOTHING

    def _acts_as_tensor(self, reads: list[cst.Name]) -> bool:
        """A recurrent layer takes packed sequences too, which have no shape."""
        if not self._in_arithmetic:
            return False
        flow = self._flow
        methods = {syntax.method_of(flow.method_on(_with_slices(flow, read))) for read in reads}
        attributes = {flow.attribute_on(read) for read in reads}
        has_shape = "size" in methods or "shape" in attributes
        layers = guarantees.TENSOR_LAYERS | (guarantees.RECURRENT_LAYERS if has_shape else frozenset())
        is_input = any(feeds_layer(flow, read, layers) for read in reads)
        is_used_as_one = bool(methods & _TORCH_METHODS) or any(_places_tensor(flow, read) for read in reads)
        return is_used_as_one or is_input

    def _asks_for_dimension(self, read: cst.Name) -> bool:
        flow = self._flow
        method = flow.method_on(read)
        if method and syntax.method_of(method) == "size" and method.args:
            return syntax.is_number(method.args[0].value)
        shape = method if syntax.method_of(method) == "size" else flow.parents[read]
        if flow.attribute_on(read) not in ("size", "shape") or shape is None:
            return False
        if type(item := flow.parents[shape]) is cst.Subscript:
            return _has_number_key(item)
        unpacked = (each for target in flow.targets_of(shape) for each in getattr(target, "elements", ()))
        return any(type(each) is cst.Element for each in unpacked)

    def on_same_device(self, node: cst.CSTNode) -> Iterator[cst.CSTNode]:
        """This tensor, then the parts and earlier values that it surely shares its device with."""
        waiting, seen = deque([node]), {node}
        while waiting and len(seen) < _MOST_PLACES:
            if self.sure(current := waiting.popleft()):
                yield current
                fresh = [part for part in self._sources(current) if part not in seen]
                seen.update(fresh)
                waiting += fresh

    def _sources(self, node: cst.CSTNode) -> list[cst.CSTNode]:
        match node:
            case cst.Name() if len(values := self._flow.values(node)) == 1:
                return list(values) if self._flow.start(values[0]) < self._flow.start(node) else []
            case cst.Subscript() | cst.Attribute():
                return [node.value]
            case cst.UnaryOperation():
                return [node.expression]
            case (
                cst.BinaryOperation(left=left, right=right)
                | cst.Comparison(left=left, comparisons=[cst.ComparisonTarget(comparator=right)])
            ):
                pairs = ((left, right), (right, left))
                return [one for one, other in pairs if syntax.is_number(other) or self.sure(one) is Sure.BATCH]
            case cst.Call() if not syntax.keywords(node).keys() & {"device", "out", "*", "**"}:
                return self._sources_of_call(node)
        return []

    def _sources_of_call(self, call: cst.Call) -> list[cst.CSTNode]:
        flow = self._flow
        function, given = flow.callee(call), syntax.positional(call)
        if function in guarantees.TAKE_A_TENSOR | guarantees.TAKE_TWO_BATCHES:
            return list(given[:1])
        signature = None if function else operators.signature(f"Tensor.{syntax.method_of(call)}")
        receiver = syntax.receiver_of(call)
        is_decisive = signature and (signature.positional[0] == operators.STRICT or not call.args)
        return [receiver] if signature and (is_decisive or self.sure(receiver) is Sure.BATCH) else []


@once_per_file
def tensors_in(flow: Flow, *, in_arithmetic: bool = False) -> Tensors:
    """Shared by a file's proofs, so that each expression is judged once."""
    return Tensors(flow, in_arithmetic=in_arithmetic)


def may_be_plain(flow: Flow, node: cst.CSTNode, *, from_outside: bool = True, depth: int = _LONGEST_TRAIL) -> bool:
    """Whether some path gives None, a number or a list here. `from_outside`, a caller or a subclass may do so too."""
    if isinstance(node, cst.BaseNumber | cst.List | cst.ListComp | cst.Tuple) or syntax.dotted(node) == "None":
        return True
    parts: list[cst.CSTNode] = []
    if type(node) is cst.Name:
        found = flow.definitions(node)
        parameters = [each.holder for each in found if type(each.holder) is cst.Param]
        if parameters and (from_outside or len(found) > 1):
            return True
        parts = [each.value for each in found if each.value]
        parts += (each.holder.target for each in found if type(each.holder) is cst.AugAssign)
    elif type(node) is cst.IfExp:
        parts = [node.body, node.orelse]
    elif type(node) is cst.BooleanOperation:
        parts = [node.left, node.right]
    elif type(node) is cst.UnaryOperation:
        parts = [node.expression]
    elif type(node) is cst.BinaryOperation and depth:
        sides = (node.left, node.right)
        return all(may_be_plain(flow, each, from_outside=from_outside, depth=depth - 1) for each in sides)
    elif type(node) is cst.Call:
        is_method = flow.class_of_self(syntax.receiver_of(node)) is not None and flow.functions(flow.name_of(node))
        if flow.callee(node).startswith("builtins.") or (from_outside and is_method):
            return True
        parts = objects.results(flow, node.func)
    elif type(node) is cst.Attribute:
        parts = list(objects.attribute_values(flow, node))
    return depth > 0 and any(may_be_plain(flow, each, from_outside=from_outside, depth=depth - 1) for each in parts)


def is_required_operand(flow: Flow, node: cst.CSTNode) -> bool:
    call = flow.call_of(node)
    if call is None:
        return False
    given = syntax.positional(call)
    is_mask = syntax.method_of(call) in ("masked_fill", "masked_fill_") and node in given[:1]
    is_index = syntax.method_of(call) in ("gather", "index_select") and not flow.callee(call) and node in given[1:2]
    return is_mask or is_index or (flow.callee(call) in guarantees.TAKE_TWO_BATCHES and node in given[:2])


def is_elementwise_comparison(node: cst.Comparison) -> bool:
    """`tensor == None` is a plain `False`."""
    only, *more = node.comparisons
    if isinstance(only.operator, cst.Equal | cst.NotEqual):
        return not more and syntax.is_number(only.comparator)
    return not more and not isinstance(only.operator, cst.Is | cst.IsNot | cst.In | cst.NotIn)


def feeds_layer(flow: Flow, read: cst.Name, wanted: frozenset[str]) -> bool:
    call = flow.call_of(read)
    kinds = objects.layer_kinds(flow, call.func) if call and syntax.positional(call)[:1] == [read] else set()
    return bool(kinds) and kinds <= wanted


def may_be_packed(flow: Flow, node: cst.CSTNode) -> bool:
    """A packed sequence moves as a tensor does, but has no `device`."""
    is_input = type(node) is cst.Name and feeds_layer(flow, node, guarantees.RECURRENT_LAYERS)
    return is_input and any(flow.attributes(name) or flow.reads_of(name) for name in _PACKING)


def _with_slices(flow: Flow, read: cst.CSTNode) -> cst.CSTNode:
    """`x[:, 0]`, which is a tensor only if `x` is."""
    item = flow.parents[read]
    is_sliced = type(item) is cst.Subscript and len(item.slice) > 1
    return item if is_sliced and any(type(each.slice) is cst.Slice for each in getattr(item, "slice", ())) else read


def _places_tensor(flow: Flow, read: cst.Name) -> bool:
    """`torch.zeros(..., device=x.device)`."""
    call = flow.call_of(flow.parents[read]) if flow.attribute_on(read) == "device" else None
    is_device = call is not None and syntax.keywords(call).get("device") is flow.parents[read]
    return is_device and flow.callee(call) in guarantees.MAKERS


def _gives_sizes(given: list[cst.BaseExpression]) -> bool:
    """Whether these sizes surely have an entry. A lone variable may hold an empty shape."""
    if len(given) != 1:
        return bool(given)
    (only,) = given
    if isinstance(only, cst.List | cst.Tuple):
        return any(type(each) is cst.Element for each in only.elements)
    is_length = type(only) is cst.Call and bool(only.args) and syntax.last_name(only) in ("size", "len")
    is_entry = type(only) is cst.Subscript and syntax.last_name(only.value) == "shape" and _has_number_key(only)
    return syntax.is_number(only) or is_length or is_entry


def _has_number_key(item: cst.Subscript) -> bool:
    """A variable may hold a slice."""
    key = syntax.key_of(item)
    return key is not None and syntax.is_number(key)


def _is_none(index: cst.BaseSlice) -> bool:
    return type(index) is cst.Index and syntax.dotted(index.value) == "None"


def _is_literal_sequence(node: cst.CSTNode) -> bool:
    return isinstance(node, cst.BaseString | cst.List | cst.Tuple)
