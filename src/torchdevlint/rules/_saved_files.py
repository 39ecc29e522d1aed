"""What the code around a load says of its file. Each sign is only ever a reason to stay silent."""

from torchdevlint.domain.events import Load
from torchdevlint.domain.sites import Activation
from torchdevlint.domain.values import Const
from torchdevlint.semantics import conventions

_SET_RANDOM_STATE = ("set_rng_state", "set_rng_state_all", "set_state")


def holds_no_gpu_tensors(load: Load) -> bool:
    if load.file:
        value, usage = load.file.value, load.file.site.node.usage
        if any(map(conventions.names_bookkeeping_file, (*usage.words, *usage.strings))):
            return True
        if type(value) is Const and conventions.names_dataset_file(str(value.value)):
            return True
    return _restores_only_random_state(load.site.activation)


def _restores_only_random_state(activation: Activation) -> bool:
    """A generator's state is a CPU tensor, whatever the generator's device."""
    usage = activation.usage
    if activation.function is None or not usage.calls_any(_SET_RANDOM_STATE):
        return False
    return not any(map(conventions.names_weights, (activation.name, *usage.words)))
