from collections.abc import Iterator

from torchdevlint.codemods.changes import AddFirstArgument, Rename, remedy
from torchdevlint.domain.events import DeprecatedUse
from torchdevlint.findings import Severity
from torchdevlint.rules.registry import Report, rule


@rule("TDL905", Severity.WARNING, DeprecatedUse)
def deprecated_device_api(use: DeprecatedUse) -> Iterator[Report]:
    """A deprecated device API is used.

    That is `set_default_tensor_type`, `torch.cuda.FloatTensor` and its kin, `torch.cuda.amp.*` and `memory_cached`.

    The fix writes the current spelling. It is unsafe for `torch.amp`, which older releases of PyTorch lack.
    """
    fix = None
    if use.replacement:
        name = f"torch.{use.replacement}"
        if use.first_argument is None:
            fix = remedy(f"Use `{name}`", Rename(use.site, name), safe=True)
        elif use.call and not use.by_position:
            fix = remedy(f"Use `{name}`", Rename(use.site, name), AddFirstArgument(use.call, use.first_argument))
    yield Report(use.site, f"`{use.name}` is deprecated; {use.advice}", remedy=fix)
