from torchdevlint.domain.devices import Presumption
from torchdevlint.domain.events import MetaMoved
from torchdevlint.findings import wording
from torchdevlint.rules.registry import ERROR, Report, Reports, presuming, rule


@rule("TDL310", ERROR)
def meta_tensor_moved(event: MetaMoved) -> Reports:
    """A module or tensor on the meta device is moved.

    It has no data to copy, so `.to()`, `.cuda()` and `.cpu()` raise. `to_empty` is fine, and so is a move after
    `load_state_dict(..., assign=True)`. That load leaves out buffers that are not persistent, so a model that likely
    has some still gives a warning.
    """
    problem = wording.ON_META.format(name=event.receiver.quoted, made=event.made.where)
    advice = wording.ON_META_ADVICE
    if event.was_loaded:
        problem = f"{event.receiver.quoted} is still partly on the meta device ({event.made.where})"
        advice = "build those buffers on a real device"
    report = Report(event.site, f"{problem}; {advice}", [(event.made, "made without data")], cause=event.site)
    yield presuming(report, Presumption.UNSAVED_BUFFERS if event.was_loaded else None)
