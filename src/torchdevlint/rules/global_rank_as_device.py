from torchdevlint.domain import signs
from torchdevlint.domain.events import RankAsDevice
from torchdevlint.domain.facts import FileFacts
from torchdevlint.rules.registry import WARNING, Report, Reports, rule
from torchdevlint.semantics import conventions


@rule("TDL405", WARNING)
def global_rank_as_device(event: RankAsDevice, facts: FileFacts) -> Reports:
    """The global rank is used as a GPU index.

    It is past the last GPU on every node but the first. The local rank, or the rank modulo the number of GPUs, is
    fine, and so is a program that starts its own workers on one machine.
    """
    if signs.runs_on_one_machine(facts.usage) or conventions.names_test_file(facts.file.path):
        return
    message = (
        f"the global rank ({event.rank.where}) is used as a GPU index, which is out of range on a second node; "
        "use the local rank"
    )
    yield Report(event.site, message, [(event.rank, "the global rank")], cause=event.rank)
