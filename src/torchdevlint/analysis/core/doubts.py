"""Note where a run had to go on without a device. `analysis/coverage.py` judges that once the file is done."""

from collections.abc import Iterable

from torchdevlint.analysis.core import contents, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.domain.devices import Device, Kind, Why, leaves
from torchdevlint.domain.facts import Doubt
from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import Part, Tensor
from torchdevlint.domain.values import Argument, Call, External, Instance, Opaque, Value
from torchdevlint.semantics import conventions, libraries, operators


def _counts(context: Context) -> bool:
    """Trials and imports have facts of their own, which are dropped."""
    return context.facts is context.services.facts and not context.mode.is_preview


def _note(context: Context, site: Site, operand: Site, device: Device, unless_plain: Value | None) -> None:
    """A side that has no reason stands for a path on which the value is None, or no GPU is in use."""
    for leaf in leaves(device):
        if leaf.kind is Kind.UNKNOWN and leaf.why is not Why.WITHOUT_GPU:
            if leaf is device or leaf.why is not Why.NO_MODEL or leaf.unmoved:
                context.facts.doubts.append(Doubt(site, operand, leaf, unless_plain))


def note_meeting(context: Context, site: Site, parts: Iterable[Part]) -> None:
    for part in parts if _counts(context) else ():
        _note(context, site, part.site, part.device, None if part.certain else part.value)


def note_unseen(context: Context, call: Call, model: Instance | Opaque | None) -> None:
    """The callee's code is not run, so its inputs stand for all that meets there. A model's first one is a tensor."""
    if _counts(context):
        if model:
            _note(context, call.site, call.callee, places.place_of(model), None)
        for position, given in enumerate(call.arguments):
            _note_value(context, call.site, given, is_tensor=model is not None and not position)


def _note_value(context: Context, site: Site, given: Argument, *, is_tensor: bool) -> None:
    for value in contents.nested(given.value):
        if isinstance(value, Tensor | Opaque):
            _note(context, site, given.site, joins.device_of(value), None if is_tensor else value)


def note_unknown_call(context: Context, callee: Value, call: Call) -> None:
    """What unknown code makes of a tensor is taken for one."""
    package = callee.name.partition(".")[0] if type(callee) is External else ""
    if not _counts(context) or package == "builtins" or package in libraries.GIVE_NO_TENSORS:
        return
    given = (each for value, _ in call.arguments for each in contents.nested(value))
    if call.site.name not in operators.GIVE_NO_TENSOR and any(joins.is_tensor(each, as_operand=True) for each in given):
        context.facts.made_of_tensors.add(call.site.node)


def note_backward(context: Context, call: Call, loss: Argument) -> None:
    if _counts(context) and call.site.name == "backward":
        context.facts.passes.append(call.site)
        _note_value(context, call.site, loss, is_tensor=True)


def note_result(context: Context, value: Value) -> None:
    frame = context.frame
    if frame.activation.name in conventions.PASSES and joins.is_module(frame.receiver) and frame.statement:
        if _counts(context) and not joins.is_none(value):
            site = context.site(getattr(frame.statement, "value", None) or frame.statement)
            context.facts.passes.append(site)
            _note_value(context, site, Argument(value, site), is_tensor=False)
