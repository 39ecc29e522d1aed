from torchdevlint.domain.events import EvaluationCall
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Role
from torchdevlint.rules.registry import WARNING, Report, Reports, rule


@rule("TDL904", WARNING)
def evaluation_with_grad(call: EvaluationCall, facts: FileFacts) -> Reports:
    """A model in `eval()` mode runs with autograd on, and nothing is back-propagated.

    `eval()` does not turn autograd off, so the activations are kept for a backward pass that never comes.
    """
    entry, called = call.site.activation.entry, facts.usage.called
    may_be_off = "set_grad_enabled" in called or (entry.role is not Role.SCRIPT and entry.name in called)
    if may_be_off or call.graph.reached or not call.site.is_checked:
        return
    message = f"the model is in `eval()` mode ({call.evaluating.where}) but autograd is on; use `torch.no_grad()`"
    yield Report(call.site, message, [(call.evaluating, "evaluation starts")])
