from collections.abc import Iterator

from torchdevlint.codemods.changes import AddKeyword, remedy
from torchdevlint.domain.events import Load
from torchdevlint.findings import Severity
from torchdevlint.rules.registry import Report, rule


@rule("TDL301", Severity.WARNING, Load, all_callers=True)
def load_without_map_location(load: Load) -> Iterator[Report]:
    """A checkpoint is loaded without `map_location`.

    Tensors return to the very GPU that they were saved from, so loading fails on a machine without it, and every
    process of a distributed job allocates on the same card. This covers `torch.load`, `torch.jit.load`,
    `hub.load_state_dict_from_url` and `model_zoo.load_url`. It is silent when `**kwargs` may hold the argument, under a
    CUDA guard, and for a file that was just saved from the CPU or by the training loop above. It is silent too for
    files that seldom hold GPU tensors: prepared data under `data/`, random state, a scheduler's or scaler's own file,
    and a class's own plain numbers.

    The fix adds `map_location="cpu"`. It is safe only when the tensors go nowhere but to `load_state_dict` or are moved
    at once; tensors that are used directly would stay on the CPU.
    """
    if load.remapped or load.guarded or load.saved_from_host:
        return
    fix = remedy('Add `map_location="cpu"`', AddKeyword(load.site, "map_location", '"cpu"'), safe=not load.exposed)
    name = ".".join(load.function.split(".")[-2:])
    message = f"`{name}` puts tensors back on the GPU they were saved from, and fails without it; pass `map_location`"
    yield Report(load.site, message, remedy=fix)
