"""What a check was worth, on standard error: the forward passes and training steps whose devices were all known."""

from collections.abc import Sequence

from torchdevlint.findings import FORWARD_PASS, PASSES, TRAINING_STEP
from torchdevlint.frontends.cli.terminal import counted, say, shown_path
from torchdevlint.runner.job import Report

_NAMES = {FORWARD_PASS: ("forward pass", "forward passes"), TRAINING_STEP: ("training step", "training steps")}


def _list_unchecked(reports: Sequence[Report]) -> None:
    for report in reports:
        for each in report.notes:
            if each.code in PASSES and each.message:
                cell = f":cell {each.cell}" if each.cell else ""
                say(f"{shown_path(report.path)}{cell}:{each.span.line}: {each.message}")


def tell_what_was_known(reports: Sequence[Report], *, lists_others: bool) -> None:
    if lists_others:
        _list_unchecked(reports)
    passes = [each for report in reports for each in report.notes if each.code in PASSES]
    known = [each.code for each in passes if not each.message]
    shares = [
        f"{known.count(code)} of {counted(total, *names)}"
        for code, names in _NAMES.items()
        if (total := sum(each.code == code for each in passes))
    ]
    if shares:
        hint = "" if lists_others or len(known) == len(passes) else " --show-unchecked lists the others."
        say(f"All devices were known in {' and '.join(shares)} ({100 * len(known) // len(passes)}%).{hint}")
    elif lists_others:
        say("No forward passes or training steps were found.")
