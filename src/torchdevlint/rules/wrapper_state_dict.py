from torchdevlint.domain.events import KeyMismatch
from torchdevlint.findings import wording
from torchdevlint.fixes.codemods.changes import Append, remedy
from torchdevlint.rules.registry import ERROR, Report, Reports, rule


@rule("TDL403", ERROR)
def wrapper_state_dict(event: KeyMismatch) -> Reports:
    """Keys saved from a wrapper are loaded into a bare model, or the reverse.

    A DataParallel or DistributedDataParallel wrapper puts `module.` before every key. Nothing is reported when the keys
    are rewritten in between.

    The fix saves or loads through `.module`. It is unsafe because other readers of the file may expect the old keys.
    """
    wrapper = event.saved_from if event.saved_wrapped else event.target
    problem, advice = wording.KEYS_OF_WRAPPER if event.saved_wrapped else wording.KEYS_OF_BARE_MODEL
    fix = remedy("Go through `.module`", Append(wrapper, ".module"))
    steps = [(event.saved_from, "the keys come from here"), (event.site, "and do not match here")]
    yield Report(event.site, f"these keys ({event.saved_from.where}) {problem}; {advice}", steps, fix)
