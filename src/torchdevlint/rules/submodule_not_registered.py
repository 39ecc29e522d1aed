from torchdevlint import ir
from torchdevlint.domain.events import UnregisteredLayers
from torchdevlint.domain.sites import Site
from torchdevlint.findings import wording
from torchdevlint.fixes.codemods.changes import WrapInCall, remedy
from torchdevlint.fixes.proofs import lookups, members
from torchdevlint.rules.registry import ERROR, WARNING, Report, Reports, rule

_REGISTERING = ("add_module", "setattr", "Sequential", "ModuleList", "ModuleDict", "ParameterList", "ParameterDict")


@rule("TDL105", ERROR)
def submodule_not_registered(layers: UnregisteredLayers) -> Reports:
    """Layers or parameters are held only in a list, tuple or dictionary.

    A module does not look inside plain containers, so these are neither moved, trained nor saved. Layers without
    weights, layers that are also registered, and a module whose buffers only serve as indices are fine. So is a
    one-element list, the usual way to hide a module from its parent on purpose. Members that are not known, such as
    passed-in or copied ones, give a warning where the attribute is named for layers and `forward` calls them.

    The fix wraps the container in `nn.ModuleList` or its kin. It is unsafe because the layers then train.
    Checkpoints gain keys, so it is offered only in a file that builds the model and loads none. There is none if that
    container would refuse a key, or lacks a method that the code calls.
    """
    if not layers.users or "parameters" in layers.class_usage.defined or _is_hidden_on_purpose(layers):
        return
    if _registers_borrowed_weights(layers.class_usage):
        return
    if any(_handles_layers(method, layers.name) for method in layers.users):
        return
    name = f"nn.{layers.replacement or 'ModuleList'}"
    fix = None
    if layers.container and layers.replacement and members.fits_container(layers.site, layers.replacement):
        if members.may_gain_keys(layers.site):
            fix = remedy(f"Use `{name}`", WrapInCall(layers.container, f"torch.{name}"))
    message = wording.PLAIN_CONTAINER.format(name=layers.site.quoted, container=name)
    presumptions = ("what `forward` calls in it are layers",) if layers.is_presumed else ()
    yield Report(
        layers.site, message, remedy=fix, severity=WARNING if presumptions else None, presumptions=presumptions
    )


def _is_hidden_on_purpose(layers: UnregisteredLayers) -> bool:
    """A one-element list that nothing adds to."""

    container, usage, path = layers.container, layers.class_usage, f"self.{layers.name}"
    if container is None or not lookups.is_written_out(container.node) or len(container.node.elements) != 1:
        return False
    return path not in usage.extended and usage.callees.isdisjoint((f"{path}.append", f"{path}.extend"))


def _registers_borrowed_weights(cls: ir.Usage) -> bool:
    """Under computed names, as a loop over other layers' weights does."""
    return any(call.path == "self.register_parameter" and not call.label for call in cls.calls)


def _handles_layers(method: Site, name: str) -> bool:
    """Whether a method may register the attribute's elements, or move them by hand."""
    usage = method.node.usage
    holders = {
        name,
        *(each.target for each in usage.transfers if not each.is_call and name in ir.names_in(each.source)[1:]),
    }
    moved = (ir.names_in(call.path)[-2:] for call in usage.calls if call.path.endswith((".to", ".cuda")))
    return usage.mentions(_REGISTERING) or any(names[0] in holders for names in moved)
