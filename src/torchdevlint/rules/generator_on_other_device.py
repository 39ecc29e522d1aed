from torchdevlint.domain.events import HostGenerator
from torchdevlint.findings import wording
from torchdevlint.fixes.codemods.changes import AddKeyword, remedy
from torchdevlint.rules.registry import ERROR, Report, Reports, rule


@rule("TDL309", ERROR)
def generator_on_other_device(event: HostGenerator) -> Reports:
    """The default device is a GPU, and something draws from a CPU generator.

    A shuffling `DataLoader` and `random_split` use a generator on the CPU unless they are given one, but make their
    permutation on the default device. A random factory that is given a CPU generator fails likewise.

    The fix passes a generator on the default device. It is unsafe because the order changes, and no longer follows
    `torch.manual_seed`.
    """
    generator, fix = wording.DEFAULT_GENERATOR, None
    if event.lacks_one and event.site.is_checked:
        fix = remedy("Pass a generator", AddKeyword(event.site, "generator", generator))
    message = wording.CPU_GENERATOR.format(default=event.default_set.where, generator=generator)
    yield Report(event.site, message, [(event.default_set, "the default device is set")], fix, event.site)
