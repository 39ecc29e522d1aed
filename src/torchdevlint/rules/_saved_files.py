"""What the code around a load says of its file. Each sign is only ever a reason to stay silent."""

from torchdevlint import ir
from torchdevlint.domain import signs
from torchdevlint.domain.events import Load
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Activation
from torchdevlint.domain.values import Const
from torchdevlint.semantics import conventions

_SET_RANDOM_STATE = ("set_rng_state", "set_rng_state_all", "set_state")
_NO_TENSOR_WORK = frozenset({"torch.save", "torch.load", "torch.inf", "torch.pi"})


def holds_no_gpu_tensors(load: Load) -> bool:
    if load.file:
        value, usage = load.file.value, load.file.site.node.usage
        if any(map(conventions.names_bookkeeping_file, (*usage.words, *usage.strings))):
            return True
        if type(value) is Const and conventions.names_dataset_file(str(value.value)):
            return True
    if _reads_cached_data(load.site.file):
        return True
    return _restores_only_random_state(load.site.activation) or _reads_own_plain_data(load.class_usage)


def _reads_cached_data(file: ir.File) -> bool:
    """A file of datasets that writes its own cache, and knows nothing of devices or weights."""
    usage = file.usage
    if not conventions.names_data_file(file.path) or "torch.save" not in usage.callees:
        return False
    return not signs.deals_in_devices(usage) and not any(map(conventions.names_weights, usage.words))


def _restores_only_random_state(activation: Activation) -> bool:
    """A generator's state is a CPU tensor, whatever the generator's device."""
    usage = activation.usage
    if activation.function is None or not usage.calls_any(_SET_RANDOM_STATE):
        return False
    return not any(map(conventions.names_weights, (activation.name, *usage.words)))


def _reads_own_plain_data(cls: ir.Usage | None) -> bool:
    """A class that saves the file itself, and otherwise has no dealings with tensors, keeps numbers in it."""
    if cls is None or "torch.save" not in cls.callees or "self" in cls.reads:
        return False
    uses_torch = any(path.startswith("torch.") for path in cls.paths - _NO_TENSOR_WORK)
    return not uses_torch and not any(map(conventions.names_tensor_work, (*cls.words, *cls.defined, *cls.annotations)))


def reads_own_save(load: Load, facts: FileFacts) -> bool:
    """What the function has just written, such as the best epoch's file, comes back to a GPU that this process has."""
    return load.follows_own_save and not signs.has_word_with(facts.usage, "distributed")
