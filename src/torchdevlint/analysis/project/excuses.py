"""After a file's analysis: withdraw what it presumed of its users, where the project shows them."""

from __future__ import annotations

from functools import partial

from torchdevlint import ir
from torchdevlint.analysis.project import machines, reach, saves
from torchdevlint.domain.devices import Kind, Presumption, Verdict
from torchdevlint.domain.events import CudaUse, HostUse, Load, Meeting
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Activation, Event
from torchdevlint.linker import Project, names

_ON_HOST = frozenset({"cpu", "numpy"})
_PLACING = frozenset({"to", "cuda"})


def apply(facts: FileFacts, project: Project) -> None:
    facts.events[:] = [event for event in facts.events if not _is_refuted(event, project)]
    for load in (each for each in facts.events if type(each) is Load and each.site.is_checked):
        if type(call := load.site.node) is ir.Call and not (load.remapped or load.is_harmless):
            load.is_harmless = project.remembered(saves.is_harmless, call)
    if any(type(each) is CudaUse and not each.guarded for each in facts.events):
        facts.gpu_only |= machines.insists_on_cuda(facts.file)
        facts.is_reached_without_cuda = partial(project.remembered, machines.is_reached_without_cuda)


def _is_refuted(event: Event, project: Project) -> bool:
    if type(event) is Meeting and event.verdict is Verdict.MAYBE_OTHER_GPU:
        if project.remembered(machines.has_one_gpu, event.site.file) or reach.is_unreached(project, event.site.node):
            return True
    device = event.other.device if type(event) is Meeting else event.operand.device if type(event) is HostUse else None
    if device is None or device.kind is not Kind.FOLLOWS or not isinstance(event, Meeting | HostUse):
        return False
    if event.site.declared.targets:
        return False
    if project.remembered(machines.stays_on_cpu, event.site.activation.checked.file):
        return True
    is_presumed = event.presumption in (Presumption.CALLERS, Presumption.GPU_USE)
    return is_presumed and _is_given_host_data(project, event.site.activation.entry)


def _is_given_host_data(project: Project, entry: Activation) -> bool:
    """A caller brings its arguments to the CPU for this function, and none sends one away from it."""
    function = entry.function
    if type(function) is not ir.Function or entry.in_layer or project.is_exported(function.file):
        return False
    given = [each.value for call in names.calls_of(project, function) for each in call.args]
    given += (value for each in tuple(given) if type(each) is ir.Name for value in ir.values(each))
    calls = {name for each in given for name in each.usage.called}
    return bool(calls & _ON_HOST) and not any(ir.method_of(each) in _PLACING for each in given)
