from torchdevlint.domain import signs
from torchdevlint.domain.events import ForkedCuda
from torchdevlint.domain.facts import FileFacts
from torchdevlint.findings import wording
from torchdevlint.rules.registry import ERROR, Report, Reports, rule


@rule("TDL407", ERROR)
def cuda_in_forked_worker(event: ForkedCuda, facts: FileFacts) -> Reports:
    """A dataset, collate function or process target uses CUDA in a fork.

    CUDA cannot start again in a forked child, and forking is the default on Linux before Python 3.14. Nothing is
    reported with the `spawn` or `forkserver` method, or without workers.
    """
    if signs.spawns_workers(facts.usage):
        return
    message = wording.CUDA_IN_FORK.format(name=event.use.quoted, used=event.use.where, worker=event.worker)
    yield Report(event.site, message, [(event.site, "forks"), (event.use, "uses CUDA in the child")])
