from torchdevlint.domain.devices import Presumption
from torchdevlint.domain.events import MisplacedReplicas
from torchdevlint.domain.facts import FileFacts
from torchdevlint.findings import wording
from torchdevlint.fixes.codemods.changes import Append, remedy
from torchdevlint.fixes.proofs import wrappers
from torchdevlint.rules.registry import ERROR, Report, Reports, presuming, rule


@rule("TDL410", ERROR)
def data_parallel_placement(event: MisplacedReplicas, facts: FileFacts) -> Reports:
    """DataParallel is called while its model is not on the first of its `device_ids`.

    With several GPUs the wrapper copies the weights from that card, and raises if they are elsewhere. It moves the
    model by itself only where there is one GPU, so the fault hides on such a machine. A wrapper with a single device
    is not reported. A model from an unknown factory gives a warning.

    The fix moves a model that is still on the CPU, as the wrapper does with one GPU.
    """
    state = "is still on the CPU" if event.model_gpu is None else f"is on cuda:{event.model_gpu}"
    message = wording.MISPLACED_REPLICAS.format(
        state=state, placed=event.placed.where, called=event.site.where, first=event.first_gpu
    )
    steps = [
        (event.placed, "the model's device is set here"),
        (event.wrap, "it is wrapped"),
        (event.site, "this raises"),
    ]
    fix = None
    if model := wrappers.wrapped_on_default_gpus(event):
        move = Append(model, '.to("cuda:0" if torch.cuda.is_available() else None)')
        fix = remedy("Move the model first", move, safe=wrappers.moving_first_is_safe(event, facts))
    report = Report(event.wrap, message, steps, fix, event.wrap)
    yield presuming(report, Presumption.MODEL if event.is_presumed else None)
