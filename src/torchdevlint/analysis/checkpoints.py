"""Saving, loading and restoring."""

from __future__ import annotations

from collections.abc import Hashable

from torchdevlint.analysis import (
    containers,
    escapes,
    guards,
    joins,
    modules,
    placement,
    restoring,
    saved_files,
    traces,
    wrappers,
)
from torchdevlint.analysis.context import Context, handles
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Kind
from torchdevlint.domain.events import IgnoredDevice, KeyMismatch, Load, Neglect
from torchdevlint.domain.values import (
    NONE,
    Call,
    Checkpoint,
    Collection,
    Const,
    Flag,
    Instance,
    Mapping,
    Opaque,
    Species,
    StateDict,
    Tensor,
    Value,
)
from torchdevlint.semantics import cuda, layers
from torchdevlint.source import syntax


def _file(value: Value | None) -> Hashable:
    return ("file", value.value if type(value) is Const else value)


@handles("torch.save")
def _save(context: Context, call: Call) -> Value:
    saved = call.value(0, "obj") or NONE
    traces.note_saved(context, saved, call.site)
    saved_files.note_saved(context, call.get(1, "f"))
    frozen = Mapping(dict(saved.cells)) if type(saved) is Mapping else saved
    context.state.write(context.process, _file(call.value(1, "f")), Const((frozen, _is_on_host(saved))))
    return NONE


def _is_on_host(value: Value) -> bool:
    if isinstance(value, Tensor | StateDict):
        return value.device.kind is Kind.HOST
    if isinstance(value, Collection | Mapping):
        items = value.items if isinstance(value, Collection) else containers.values_of(value)
        return items.exact and all(type(item) is not type(value) and _is_on_host(item) for item in items.values)
    if type(value) is Instance:
        return value.is_module and modules.place_of(value).kind is Kind.HOST
    return type(value) is Const


@handles(*cuda.LOADERS)
def _load(context: Context, call: Call) -> Value:
    given = call.get(cuda.LOADERS[call.name], "map_location")
    if given and (type(given.value) is Flag or isinstance(getattr(given.value, "value", None), bool)):
        context.emit(IgnoredDevice(given.site, Neglect.BOOLEAN, "map_location"))
    record = context.process.get(_file(call.value(0, "f")))
    content, on_host = record.value if type(record) is Const else (None, False)
    file = call.get(0, "f")
    loads_anywhere = on_host or saved_files.holds_no_gpu_tensors(context, file)
    guarded = guards.is_cuda_guarded(context) or saved_files.is_reloaded_after_training(context, file)
    remapped = given is not None or call.more_keywords or call.more_positional
    context.emit(Load(call.site, call.name, remapped, not remapped and guarded, loads_anywhere))
    return Opaque() if remapped and content is None else Checkpoint(content)


def part(checkpoint: Checkpoint, key: Value | None) -> Value:
    content = checkpoint.content
    return Checkpoint(content.cells.get(key.value) if type(content) is Mapping and type(key) is Const else None)


def method(context: Context, checkpoint: Checkpoint, call: Call) -> Value:
    if call.name in ("get", "pop"):
        found = part(checkpoint, call.value(0))
        checkpoint.content = None if call.name == "pop" else checkpoint.content
        return found
    if call.name == "state_dict":
        return part(checkpoint, None)
    if call.name in layers.MOVE_METHODS:
        target, given = placement.move_target(context, call)
        if target is not None and target is not UNKNOWN_DEVICE:
            placement.placed(context, call.site, target, given)
            moved = Opaque(device=target)
            moved.array_like = True
            return moved
    checkpoint.content = None
    escapes.escape_arguments(context, call)
    return Opaque()


def restore(context: Context, target: Instance | Opaque, call: Call) -> None:
    """`load_state_dict`, which copies across devices."""
    given = call.get(0, "state_dict")
    if given is None:
        return
    source = joins.narrow(given.value)
    restoring.note(context, target, call)
    if "assign" in call.keywords and isinstance(target, Instance) and target.is_module:
        modules.move(context, target, UNKNOWN_DEVICE, None)
    saved = source.content if type(source) is Checkpoint else source
    if type(saved) is not StateDict or saved.wrapped is None or not isinstance(target, Instance):
        return
    if target.is_module and wrappers.keys_known(target) and saved.wrapped != (target.species is Species.WRAPPER):
        if not context.reading_either and not context.tolerant:
            receiver = call.site.at(syntax.receiver_of(call.site.node))
            context.emit(
                KeyMismatch(call.site, saved.source.at(syntax.receiver_of(saved.source.node)), receiver, saved.wrapped)
            )
