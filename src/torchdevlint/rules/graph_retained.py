from collections.abc import Iterator

from torchdevlint.codemods.changes import Append, remedy
from torchdevlint.domain.events import Retention
from torchdevlint.domain.sites import blame
from torchdevlint.findings import Severity
from torchdevlint.rules.registry import Report, rule


@rule("TDL501", Severity.ERROR, Retention, all_callers=True)
def graph_retained(kept: Retention) -> Iterator[Report]:
    """A tensor with an autograd graph is kept beyond its pass of a loop.

    Without `backward()`, every activation of every pass stays alive; `eval()` and `.cpu()` do not help. After
    `backward()` only the graph's nodes stay, a slow leak that is reported as a warning. Values that are
    back-propagated later, or returned to an unknown caller as features and partial losses are, are fine.

    The fix adds `.detach()`. It is safe after `backward()`, and when the kept values stay in view of the analysis.
    """
    site = blame(kept.loop.site, kept.site)
    stored = kept.stored if site is kept.site else kept.passed_as
    if kept.released:
        effect = "so a little memory leaks in each pass"
    else:
        effect = "so the activations of every pass stay in memory"
    safe = kept.always_tensor and (kept.released or not kept.returned)
    fix = remedy("Add `.detach()`", Append(stored, ".detach()"), safe=safe) if stored else None
    inside = "" if site is kept.site else f" ({kept.site.where})"
    name = (stored or kept.stored).quoted
    message = f"{name} is kept{inside} with its autograd graph, {effect}; use `.detach()` or `.item()`"
    steps = [(kept.site, "kept here")] if inside else []
    yield Report(site, message, steps, fix, severity=Severity.WARNING if kept.released else None)
