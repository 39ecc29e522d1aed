from collections.abc import Iterator

from torchdevlint import proofs
from torchdevlint.codemods.changes import WrapInCall, remedy
from torchdevlint.domain.events import UnregisteredLayers
from torchdevlint.findings import Severity
from torchdevlint.rules.registry import Report, rule


@rule("TDL105", Severity.ERROR, UnregisteredLayers)
def submodule_not_registered(layers: UnregisteredLayers) -> Iterator[Report]:
    """Layers or parameters are held only in a list, tuple or dictionary.

    A module does not look inside plain containers, so these are neither moved, trained nor saved. Layers without
    weights, and layers that are also registered, are fine. So is a one-element list, the usual way to hide a module
    from its parent on purpose.

    The fix wraps the container in `nn.ModuleList` or its kin. It is unsafe because checkpoints gain keys. There is
    none if that container would refuse a key, or lacks a method that the code calls.
    """
    name = f"nn.{layers.replacement or 'ModuleList'}"
    fix = None
    if layers.container and layers.replacement and proofs.members.fits_container(layers.site, layers.replacement):
        fix = remedy(f"Use `{name}`", WrapInCall(layers.container, f"torch.{name}"))
    message = f"{layers.site.quoted} is a plain container, so its weights are not moved, trained or saved; use `{name}`"
    yield Report(layers.site, message, remedy=fix)
