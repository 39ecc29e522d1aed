"""Tokenizers, and the bundles of tensors that `.to()` moves in place."""

from torchdevlint import ir
from torchdevlint.analysis.core import places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import KINDS, Indices
from torchdevlint.analysis.interpreter import subscripts
from torchdevlint.analysis.libraries import library_objects, self_placing
from torchdevlint.analysis.tensors import factories, mixing, placement
from torchdevlint.domain.devices import Cause, Kind, Why, unknown
from torchdevlint.domain.tensors import SOME_DIMS, Tensor
from torchdevlint.domain.values import Call, Collection, Instance, ObjectKind, Opaque, Value
from torchdevlint.semantics import layers, libraries

_ENCODERS = frozenset({"encode_plus", "batch_encode_plus", "pad", "__call__", ""})


def field(batch: Instance, name: str) -> Value:
    if batch.library:  # a graph batch also holds numbers and lists
        return Opaque(name, places.place_of(batch), batched=True)
    return Tensor(places.place_of(batch), SOME_DIMS)


def tokenize(context: Context, call: Call, method: str) -> Value:
    """A tokenizer's output is on the CPU."""
    if call.constant(None, "return_tensors") != "pt" or "device" in call.keywords or context.default_device:
        return Opaque()
    device = factories.on_host(context, call.site, Cause.TOKENIZER)
    if method == "encode":
        return Tensor(device, SOME_DIMS)
    if method == "apply_chat_template":  # a tensor or a batch, depending on the release
        return Opaque(device=device, array_like=True, batched=True)
    return places.born_on(device, Instance(ObjectKind.BATCH, call.site)) if method in _ENCODERS else Opaque()


def _process(context: Context, processor: Instance, call: Call, method: str) -> Value:
    """An image processor leaves tensors on their device, and takes a device among its options."""
    if libraries.processes_images(processor.library):
        images = (part for given in call.arguments for part in mixing.parts_of(given))
        is_followed = any(part.device.kind is Kind.FOLLOWS and not mixing.may_be_plain(part.value) for part in images)
        if is_followed or call.more_keywords or self_placing.is_told_a_device(call):
            return Opaque()
    return tokenize(context, call, method)


def _attribute(context: Context, batch: Instance, name: str, node: ir.Attribute, called: bool) -> Value:
    if called or name in batch.cells:
        return library_objects.attribute(context, batch, name, node, called)
    return Opaque(name) if name == "num_graphs" else field(batch, name)


def _item(context: Context, batch: Instance, indices: Indices, node: ir.Subscript) -> Value:
    key = getattr(subscripts.key_of(indices), "value", None)
    return batch if batch.library and type(key) is int else batch.cells.get(key) or field(batch, "")


def _method(context: Context, batch: Instance, call: Call) -> Value:
    if call.name in layers.MOVE_METHODS:
        target, given = placement.move_target(context, call)
        if target:
            placement.placed(context, call.site, target, given)
            is_partial = call.name == "to" and type(call.constant(1)) is str  # it names the fields to move
            places.place(context, batch, unknown(Why.MEMBERS) if is_partial else target)
        return batch
    if call.name == "items":
        return Collection((Collection((Opaque(), field(batch, "")), True, "tuple"),), False)
    return library_objects.plain_method(context, batch, call)


KINDS[ObjectKind.BATCH] = library_objects.OBJECT.but(attribute=_attribute, item=_item, method=_method)
KINDS[ObjectKind.TOKENIZER] = library_objects.OBJECT.but(
    call=lambda context, tokenizer, call: _process(context, tokenizer, call, ""),
    method=lambda context, tokenizer, call: _process(context, tokenizer, call, call.name),
)
