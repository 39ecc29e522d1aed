"""`torchdevlint run`: run a program on the pretend machine, and say what it met."""

import sys
from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from torchdevlint.frontends.cli.formats import render
from torchdevlint.frontends.cli.jobs import settings_source
from torchdevlint.frontends.cli.lint import fails, tally
from torchdevlint.frontends.cli.run_fixes import Trial, fix
from torchdevlint.frontends.cli.terminal import ExitStatus, complain, counted, note, say, shown_path, write
from torchdevlint.runner.baseline import Baseline, new_findings, read_baseline
from torchdevlint.runner.observed import Reporter
from torchdevlint.runner.trials import Outcome, run_program
from torchdevlint.runner.unreached import unreached_functions
from torchdevlint.runtime.trial import journal
from torchdevlint.runtime.trial.journal import Topic
from torchdevlint.runtime.trial.plan import Plan
from torchdevlint.settings import Settings

_MOST_LISTED = 10


def run(arguments: Namespace) -> ExitStatus:
    settings_for = settings_source(arguments)
    settings_for(Path.cwd())  # bad settings should not cost a whole run
    baseline = read_baseline(arguments.baseline) if arguments.baseline else {}
    attempt = partial(_attempt, arguments, settings_for, baseline)
    trial, fixes = attempt(), 0
    if arguments.fix and not trial.outcome.was_stopped:
        trial, fixes = fix(trial, attempt, unsafe=arguments.unsafe_fixes)

    write(sys.stdout, render(trial.reports, arguments.output_format, sys.stdout, statistics=arguments.statistics))
    _tell_what_was_left_out(trial.outcome, arguments.machine)
    say(tally(trial.reports, fixes, arguments, "this run"))
    return _status(trial, arguments)


def _attempt(arguments: Namespace, settings_for: Callable[[Path], Settings], baseline: Baseline) -> Trial:
    plan = Plan(
        "", arguments.machine, arguments.gpus, arguments.steps, arguments.fail_fast, not arguments.write_in_place
    )
    outcome = run_program(arguments.program, plan, shares_stdout=arguments.output_format in ("full", "concise"))
    reports = Reporter(settings_for).reports_of(journal.faults_in(outcome.entries))
    return Trial(
        outcome,
        [each._replace(findings=new_findings(each.findings, each.path, baseline)) for each in reports],
    )


def _status(trial: Trial, arguments: Namespace) -> ExitStatus:
    outcome = trial.outcome
    if outcome.was_stopped:
        return ExitStatus.INTERRUPTED
    if outcome.status and (reasons := outcome.texts(Topic.REFUSED)):
        complain(f"{reasons[-1]}; this is no fault of the program")
        return ExitStatus.ERROR
    has_raised = arguments.fail_fast and any(fault.raises for fault in journal.faults_in(outcome.entries))
    is_explained = (has_raised or outcome.texts(Topic.DIED_OF_FAULT)) and trial.counts()
    if outcome.status and not is_explained:
        ending = f"status {outcome.status}" if outcome.status > 0 else f"signal {-outcome.status}"
        complain(f"the program ended with {ending}, so the rest of it is unchecked")
        return ExitStatus.ERROR
    return ExitStatus.FINDINGS if fails(trial.reports, arguments) else ExitStatus.CLEAN


def _tell_what_was_left_out(outcome: Outcome, machine: str) -> None:
    ran = defaultdict(set)
    for remark in outcome.remarks(Topic.RAN):
        ran[remark.text].add(remark.line)
    missed = {file: unreached_functions(file, ran[file]) for file in sorted({*ran, *outcome.texts(Topic.LOADED)})}
    # First the files that mostly ran: a gap there is likelier to matter than a model that was not chosen.
    files = sorted(missed, key=lambda file: len(missed[file]) / (len(ran[file]) + 0.1))
    unreached = [f"{shown_path(file)}:{line} {name}" for file in files for line, name in missed[file]]
    _list(f"the tensor code of {counted(len(unreached), 'function')} never ran, and is unchecked", unreached)
    _list("these ran unchecked", outcome.texts(Topic.UNCHECKED))
    _list("magics and shell lines were skipped in", outcome.texts(Topic.SKIPPED))
    written = [*map(shown_path, outcome.texts(Topic.WRITTEN))]
    _list("written to a scratch copy, which is now gone (--write-in-place allows it)", written)
    _list("kept, though the program removed or renamed them", [*map(shown_path, outcome.texts(Topic.REMOVED))])
    _list("these commands ran on the real files", outcome.texts(Topic.STARTED))
    _list("new folders with files that could not be diverted", [*map(shown_path, outcome.left_in_place)])
    if machine != "cpu" and not outcome.status and not outcome.texts(Topic.USED_GPU):
        note("the program never used a GPU, so there was nothing to check")


def _list(heading: str, items: Sequence[str]) -> None:
    if items:
        note(f"{heading}:")
        for item in items[:_MOST_LISTED]:
            say(f"  {item}")
        if len(items) > _MOST_LISTED:
            say(f"  and {len(items) - _MOST_LISTED} more")
