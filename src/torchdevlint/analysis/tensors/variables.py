"""What binding a variable, or opening a `with` block, says about devices."""

from torchdevlint import ir
from torchdevlint.analysis.core import joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.tensors import mixing
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Why, unknown
from torchdevlint.domain.tensors import DeviceValue, Tensor
from torchdevlint.domain.values import Either, Opaque, Slot, Value
from torchdevlint.semantics import conventions, libraries


def assigned(context: Context, target: ir.Name, value: Value, source: ir.Instruction | None) -> Value:
    """Gives the value to bind."""
    if type(value) is Tensor and (move := value.move) and source and target.name in context.frame.loop_variables:
        is_same = move.site.node is source and ir.dotted(move.receiver.node) == target.name
        # A batch has nowhere to go back to.
        move.bound_to_loop_variable = is_same and not mixing.is_collated(move.value)
        if move.bound_to_loop_variable and (origin := joins.device_of(move.value).origin):
            context.dropped_moves[origin] = move
    if type(value) is Opaque and Slot.BUILT in value.cells and conventions.names_model(target.name):
        value.name = target.name
    is_computed = source is None or type(source) is ir.Call
    if type(value) is Opaque and is_computed and conventions.names_device(target.name):
        if context.frame.activation.call and value.name != "device" and value.device.variable is None:
            return DeviceValue(UNKNOWN_DEVICE)  # a callee works it out, perhaps from this caller's CPU tensors
        if source:
            value.name = target.name
    return value


def enter_block(context: Context, manager: Value, node: ir.Instruction) -> None:
    """Set the autograd mode, the default device and whether errors are expected, for a `with` block."""
    mode, name = context.mode, ir.name_of(node)
    if name in conventions.NO_GRAD or name == "enable_grad":
        mode = mode._replace(grad=name == "enable_grad")
    elif name in conventions.EXPECTS_ERROR:
        mode = mode._replace(errors_expected=True)
    elif name == libraries.META_BLOCK or (type(manager) is DeviceValue and manager.device.why is Why.META):
        mode = mode._replace(default_device=unknown(Why.META, context.site(node)))
    elif name in libraries.PLACING_BLOCKS:
        mode = mode._replace(default_device=unknown(Why.DEFAULT_DEVICE))
    elif isinstance(manager, DeviceValue | Either) or (type(manager) is Opaque and "device" in name.lower()):
        picks_card = context.frame.activation.usage.resolve(ir.callee_path(node)) == "torch.cuda.device"
        mode = mode._replace(
            grad=mode.grad if type(manager) is DeviceValue else None,
            default_device=mode.default_device if picks_card else unknown(Why.DEFAULT_DEVICE),
        )
    elif name not in conventions.PLAIN_CONTEXTS and mode.grad:
        mode = mode._replace(grad=None)
    context.mode = mode
