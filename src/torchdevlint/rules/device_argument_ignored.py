from torchdevlint import ir
from torchdevlint.domain import signs
from torchdevlint.domain.devices import Presumption
from torchdevlint.domain.events import BooleanDevice, Load, OmittedDevice, UnusedDevice
from torchdevlint.domain.facts import FileFacts
from torchdevlint.fixes.proofs import devices
from torchdevlint.rules.registry import ERROR, WARNING, Report, Reports, presuming, rule
from torchdevlint.semantics import conventions, operator_table, operators

_MAKERS = frozenset({*operator_table.FACTORIES, "torch.tensor", "torch.from_numpy"})


@rule("TDL109", ERROR)
def device_argument_ignored(event: UnusedDevice | OmittedDevice | BooleanDevice, facts: FileFacts) -> Reports:
    """A `device` or `map_location` argument has no effect.

    It is never used by a function that makes or places tensors, or it is given a boolean, or code that has a device
    leaves it out, and the callee then picks its own or stays on the CPU. Overrides, stubs and callbacks, whose
    signatures are fixed, are not reported, and neither is a callee that places nothing with its `device`.
    Only a boolean, and a function that picks a device in spite of its parameter, are errors.
    """
    if not event.site.is_checked:
        return
    if isinstance(event, BooleanDevice):
        yield Report(event.site, f"{event.site.quoted} is a boolean where a {event.name} is expected; pass a device")
    elif isinstance(event, UnusedDevice) and _was_needed(event, facts):
        probe = event.site.activation.probes
        problem = "this picks a device although the" if probe else "the caller's choice is lost: the"
        message = f"{problem} `{event.name}` parameter is never used; use it or remove it"
        yield Report(probe or event.site, message, severity=None if probe else WARNING)
    elif isinstance(event, OmittedDevice) and (_picks_its_own(event) or _stays_on_cpu(event, facts)):
        default = event.default
        message = (
            f"`{event.own}` is not handed on, so the callee falls back to {default.quoted} ({default.where}); pass it"
        )
        report = Report(event.site, message, [(default, "this default applies")], cause=event.site)
        yield presuming(report, Presumption.SAME_DEVICE)


def _was_needed(unused: UnusedDevice, facts: FileFacts) -> bool:
    activation = unused.site.activation
    usage = activation.usage
    if unused.has_fixed_signature or activation.name.startswith("test") or "device" in activation.name:
        return False
    loads = [load for load in facts.all(Load) if load.site.activation is activation]
    if not activation.probes and not all(load.remapped for load in loads):
        return False  # such a load has its own rule
    follows_tensors = "device" in usage.attributes or any(map(operators.follows_a_tensor, usage.called))
    # What a function with a loop makes is mostly a tally, which is at home on the CPU.
    made = (each.node for each in usage.calls if ir.callee(each.node) in _MAKERS)
    builds = not all(map(_is_registered, made)) and not follows_tensors and not usage.loops
    strings = activation.function.body.usage.strings if type(activation.function) is ir.Function else ()
    names_cuda = "cuda" in usage.called or any(string.partition(":")[0] == "cuda" for string in strings)
    return bool(activation.probes or names_cuda or builds or (unused.name == "map_location" and loads))


def _is_registered(made: ir.Instruction) -> bool:
    """It only goes into a buffer, and so moves with its module."""
    whole = next((each for each in (made, *made.ancestors) if ir.targets_of(each)), made)
    uses = list(ir.uses(whole))
    return bool(uses) and all("register_buffer" in map(ir.method_of, use.ancestors) for use in uses)


def _stays_on_cpu(omitted: OmittedDevice, facts: FileFacts) -> bool:
    """The callee puts things on its default, the CPU, and the caller does not move what it gets."""
    default, usage, name = omitted.default, omitted.callee_usage, omitted.name
    if name == "map_location":
        return ir.is_const(default.node, None) and "map_location" in usage.keywords and name not in usage.stores
    if "cpu" not in default.node.usage.strings or name != "device" or conventions.names_test_file(facts.file.path):
        return False
    callee = getattr(omitted.callee.node, "name", "")
    if _is_registered(omitted.site.node):
        return False
    if callee != "__init__":  # loading and converting are meant for the CPU
        return not conventions.names_setup(callee) and any(f"{each}.to" in usage.callees for each in usage.parameters)
    return omitted.site.name != "__init__" and omitted.site.activation.usage.callees.isdisjoint(
        ("self.to", "self.cuda")
    )


def _picks_its_own(omitted: OmittedDevice) -> bool:
    default, usage, name = omitted.default, omitted.callee_usage, omitted.name
    if name not in usage.variables:
        return False
    if name in conventions.GPU_FLAG_PARAMETERS:
        return ir.is_const(default.node, True, False)
    if signs.has_word_with(default.node.usage, "cuda", "auto"):
        return True
    fallbacks = devices.fallbacks_of(name, omitted.callee)
    return (
        ir.is_const(default.node, None)
        and omitted.is_given
        and any(name in each.stores and signs.has_word_with(each, "cuda") for each in fallbacks)
    )
