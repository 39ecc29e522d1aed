from torchdevlint.domain.events import DeprecatedUse
from torchdevlint.fixes.codemods.changes import AddFirstArgument, Replace, ReplaceAttribute, remedy
from torchdevlint.fixes.proofs import names
from torchdevlint.rules.registry import WARNING, Report, Reports, rule


@rule("TDL905", WARNING)
def deprecated_device_api(use: DeprecatedUse) -> Reports:
    """A deprecated device API is used.

    That is `set_default_tensor_type`, `torch.cuda.FloatTensor` and its kin, `torch.cuda.amp.*` and `memory_cached`.

    The fix writes the current spelling. It is unsafe for `torch.amp`, which older releases of PyTorch lack, and
    where it needs another import.
    """
    if not use.site.is_checked:
        return
    fix = None
    if use.replacement and names.is_imported(use.site):
        name = f"torch.{use.replacement}"
        if use.first_argument is None and names.last_part_can_change(use.site, use.name):
            fix = remedy(f"Use `{name}`", ReplaceAttribute(use.site, name.rpartition(".")[2]), safe=True)
        elif use.first_argument is None:
            fix = remedy(f"Use `{name}`", Replace(use.site, name))
        elif use.call and not use.by_position:
            fix = remedy(f"Use `{name}`", Replace(use.site, name), AddFirstArgument(use.call, use.first_argument))
    yield Report(use.site, f"`{use.name}` is deprecated; {use.advice}", remedy=fix)
