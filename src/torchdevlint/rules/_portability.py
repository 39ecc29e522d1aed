"""Whether the code around a use of CUDA is meant to run without CUDA too."""

from typing import NamedTuple

from torchdevlint import ir
from torchdevlint.domain import signs
from torchdevlint.domain.events import CudaUse
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Activation, Role, Site
from torchdevlint.domain.values import Opaque
from torchdevlint.fixes.proofs import devices
from torchdevlint.semantics import conventions, cuda

MEETS_ARGUMENT = "it meets an argument that may be on any device"
# A file with this many unguarded placements, and more than it has guarded ones, is written for CUDA.
_HABIT = 3


class Reason(NamedTuple):
    words: str  # completes "needs CUDA, but ..."
    is_proved: bool = False  # this very code chooses between CUDA and the CPU


class _Habits(NamedTuple):
    is_written_for_cuda: bool
    needs_gpu: bool
    layers_need_gpu: bool


def is_unguarded(use: CudaUse, facts: FileFacts) -> bool:
    caller = use.spelled.activation.call if use.from_default else use.site
    if use.guarded or caller is None or not (use.site.is_checked or use.from_default):
        return False
    return facts.is_called_unguarded(caller.activation.entry.name)


def _habits(facts: FileFacts) -> _Habits:
    placements = [use for use in facts.all(CudaUse) if use.is_placement and use.site.is_checked]
    unguarded = {use.site.node for use in placements if is_unguarded(use, facts)}
    named = (cuda.parse_device(string) for string in facts.usage.strings if string.startswith("cuda:"))
    ordinals = {found[1] for found in named if found} | {use.ordinal for use in placements if type(use.ordinal) is int}
    spans_gpus = len(ordinals) > 1 or signs.is_distributed(facts.usage)
    imports = (each.usage for each in facts.file.all(ir.Import) if each.parent is facts.file.body)
    return _Habits(
        len(unguarded) >= _HABIT and 2 * len(unguarded) > len({use.site.node for use in placements}),
        ((facts.moves_model_to_cuda or spans_gpus) and not facts.fallbacks)
        or any(map(signs.needs_cuda_to_start, imports)),
        # Being a layer is weak evidence, which a repeated `.cuda()` outweighs in a file that never chooses a device.
        len(unguarded) > 1 and not signs.chooses_devices(facts.usage),
    )


def declared_reason(site: Site, facts: FileFacts) -> Reason | None:
    """Tests have many ways to skip themselves, so their code still decides."""
    others = " and ".join(site.declared.other_targets)
    if not others or conventions.names_test_file(facts.file.path):
        return None
    return Reason(f"the settings' `targets` name {others}", is_proved=True)


def why_portable(use: CudaUse, facts: FileFacts) -> Reason | None:
    """None if nothing says that the code should run without CUDA."""
    if (declared := declared_reason(use.site, facts)) or use.site.declared.is_for_cuda_alone:
        return declared
    text = _why_portable(use, facts)
    if text is None or not facts.is_reached_without_cuda(use.site.node):
        return None
    user = use.spelled.activation
    is_near = (site.activation.function in (None, user.function) for site in facts.choices)
    is_proved = not use.from_default and (any(is_near) or user.probes is not None)
    expects_cuda = any(signs.has_word_with(each, "cuda") for each in devices.default_devices(user.function))
    is_meant = text != MEETS_ARGUMENT and not use.from_default and use.spelled.is_checked and expects_cuda
    if _names_its_gpu(use) or facts.derive(_habits).is_written_for_cuda or (is_meant and not is_proved):
        return None
    return Reason(text, is_proved)


def _names_its_gpu(use: CudaUse) -> bool:
    """Code that is handed the number of a GPU is called only where there is one."""
    if use.is_placement:
        return type(use.ordinal) is Opaque and not conventions.names_device(use.ordinal.name)
    return (
        use.site.name == "set_device" and use.site.activation.role is not Role.SCRIPT and not use.site.activation.probes
    )


def _why_portable(use: CudaUse, facts: FileFacts) -> str | None:
    habits, activation = facts.derive(_habits), use.spelled.activation
    is_habit, device = habits.is_written_for_cuda, activation.device_in_scope
    meets_argument = use.meets_argument or use.spelled.node in facts.placed_beside_arguments
    if use.from_default:
        is_own_call = activation.call is not None and activation.call.is_checked
        return "its input may be on any device" if meets_argument and is_own_call and not is_habit else None
    needs_gpu = facts.gpu_only or habits.needs_gpu or (habits.layers_need_gpu and activation.in_layer)
    is_for_several_gpus = ir.callee(use.site.node).startswith("torch.nn.parallel.")
    if needs_gpu or is_for_several_gpus or use.is_setting or not use.spelled.is_checked:
        return None
    if meets_argument and device == "device" and not use.move and not is_habit:
        # A function that moves its arguments there lets its caller choose the device.
        return None if "to" in use.site.activation.usage.called else MEETS_ARGUMENT
    if device and activation.receives_device:
        return f"this code works on `{device}`"
    if is_habit:
        return None
    if use.is_placement and activation.in_layer and signs.chooses_devices(facts.usage):
        return "a reusable layer or loss may be on any device"
    if fallback := next((site for site in facts.fallbacks if _speaks_for(site, activation, facts)), None):
        return f"this file also runs without it ({fallback.where})"
    if activation.probes and activation.role is not Role.SCRIPT:
        return "this function also runs without it"
    return MEETS_ARGUMENT if meets_argument else None


def _speaks_for(fallback: Site, user: Activation, facts: FileFacts) -> bool:
    """A library for distributed jobs has functions that only ever run on GPUs, beside those that run anywhere."""
    if fallback.activation.in_layer and not user.in_layer:
        return False
    is_elsewhere = fallback.activation.entry is not user.entry and fallback.activation.role is not Role.SCRIPT
    return not (
        is_elsewhere and signs.is_tensor_library(facts.usage) and signs.has_word_with(facts.usage, "distributed")
    )
