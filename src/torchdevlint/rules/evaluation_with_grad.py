from collections.abc import Iterator

from torchdevlint.domain.events import EvaluationCall
from torchdevlint.findings import Severity
from torchdevlint.rules.registry import Report, rule


@rule("TDL904", Severity.WARNING, EvaluationCall)
def evaluation_with_grad(call: EvaluationCall) -> Iterator[Report]:
    """A model in `eval()` mode runs with autograd on, and nothing is back-propagated.

    `eval()` does not turn autograd off, so the activations are kept for a backward pass that never comes.
    """
    message = f"the model is in `eval()` mode ({call.evaluating.where}) but autograd is on; use `torch.no_grad()`"
    yield Report(call.site, message, [(call.evaluating, "evaluation starts")])
