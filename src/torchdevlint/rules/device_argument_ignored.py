from collections.abc import Iterator

from torchdevlint.domain.devices import Presumption
from torchdevlint.domain.events import BooleanDevice, Load, OmittedDevice, UnusedDevice
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Site
from torchdevlint.findings import Severity
from torchdevlint.rules.registry import Report, presuming, rule
from torchdevlint.semantics import conventions, operator_table, operators
from torchdevlint.domain import signs

_MAKERS = frozenset({*operator_table.FACTORIES, "torch.tensor", "torch.from_numpy"})


@rule("TDL109", Severity.ERROR, UnusedDevice, OmittedDevice, BooleanDevice)
def device_argument_ignored(event: UnusedDevice | OmittedDevice | BooleanDevice, facts: FileFacts) -> Iterator[Report]:
    """A `device` or `map_location` argument has no effect.

    It is never used by a function that makes or places tensors, or it is given a boolean, or code that has a device
    leaves it out, and the callee then picks its own or stays on the CPU. Overrides, stubs and callbacks, whose
    signatures are fixed, are not reported.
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
        yield Report(probe or event.site, message, severity=None if probe else Severity.WARNING)
    elif isinstance(event, OmittedDevice) and (_picks_its_own(event) or _stays_on_cpu(event, facts)):
        default = event.default
        message = (
            f"`{event.own}` is not handed on, so the callee falls back to {default.quoted} ({default.where}); pass it"
        )
        report = Report(event.site, message, [(default, "this default applies")], cause=event.site)
        yield presuming(report, Presumption.SAME_DEVICE)


def _was_needed(unused: UnusedDevice, facts: FileFacts) -> bool:
    activation = unused.site.activation
    index = activation.index
    if unused.has_fixed_signature or index.name.startswith("test") or "device" in index.name:
        return False
    loads = [event for event in facts.events if type(event) is Load and event.site.activation is activation]
    if not activation.probes and not all(load.remapped for load in loads):
        return False  # such a load has its own rule
    follows_tensors = "device" in index.attributes or any(map(operators.follows_a_tensor, index.called))
    # What a function with a loop makes is mostly a tally, which is at home on the CPU.
    builds = not index.callees.isdisjoint(_MAKERS) and not follows_tensors and not index.loops
    names_cuda = "cuda" in index.called or any(string.partition(":")[0] == "cuda" for string in index.body_strings)
    return bool(activation.probes or names_cuda or builds or (unused.name == "map_location" and loads))


def _stays_on_cpu(omitted: OmittedDevice, facts: FileFacts) -> bool:
    """The callee puts things on its default, the CPU, and the caller does not move what it gets."""
    default, index, name = omitted.default, omitted.callee_index, omitted.name
    if name == "map_location":
        return default.name == "None" and "map_location" in index.keywords and name not in index.stores
    if "cpu" not in default.index.strings or name != "device" or conventions.names_test_file(facts.file.path):
        return False
    if index.name != "__init__":  # loading and converting are meant for the CPU
        return not conventions.names_setup(index.name) and any(
            f"{each}.to" in index.callees for each in index.parameters
        )
    return omitted.site.name != "__init__" and name in index.variables and not _is_moved_later(omitted.site)


def _is_moved_later(call: Site) -> bool:
    from torchdevlint.flow import flow_of

    index, path = call.activation.index, call.index.calls[0].path
    holders = [each.target for each in index.transfers if each.is_call and each.source == path]
    moves = (f"{holder}.{method}" for holder in (*holders, "self") for method in ("to", "cuda"))
    return not index.callees.isdisjoint(moves) or flow_of(call.fragment).attribute_on(call.node) in ("to", "cuda")


def _picks_its_own(omitted: OmittedDevice) -> bool:
    default, index, name = omitted.default, omitted.callee_index, omitted.name
    if name not in index.variables:
        return False
    if name in conventions.GPU_FLAG_PARAMETERS:
        return default.name in ("True", "False")
    if signs.has_word_with(default.index, "cuda", "auto"):
        is_kept = any(each.source == name for each in index.transfers)
        return is_kept or "to" in index.called or "device" in index.keywords
    fallbacks = (site.index for site in _run_if_none(omitted.callee, name))
    return (
        default.name == "None"
        and omitted.is_given
        and any(name in each.stores and signs.has_word_with(each, "cuda") for each in fallbacks)
    )


def _run_if_none(function: Site, name: str) -> Iterator[Site]:
    """The first statement under each `if name is None`."""
    import libcst as cst

    from torchdevlint.flow.tree import descendants
    from torchdevlint.source import syntax

    wanted = syntax.shape_of(cst.parse_expression(f"{name} is None"))
    for part in descendants(function.node):
        if type(part) is cst.If and type(part.test) is cst.Comparison and syntax.shape_of(part.test) == wanted:
            yield function.at(part.body.body[0])
