"""The classes of `torch.nn`, `torch.optim` and `torch.utils.data`."""

from __future__ import annotations

import re
from functools import cache

_WEIGHTED = re.compile(
    r"(Lazy)?(Linear|Bilinear|Conv(Transpose)?[123]d|Embedding(Bag)?|(RNN|LSTM|GRU)(Cell)?|(Sync)?BatchNorm([123]d)?"
    r"|LayerNorm|GroupNorm|RMSNorm|PReLU|MultiheadAttention|Transformer((En|De)coder(Layer)?)?"
    r"|AdaptiveLogSoftmaxWithLoss)"
)
# A layer that is built with one of these set to False may hold no tensor at all.
WEIGHT_SWITCHES = {
    "LayerNorm": "elementwise_affine",
    "RMSNorm": "elementwise_affine",
    "GroupNorm": "affine",
    "BatchNorm1d": "track_running_stats",
    "BatchNorm2d": "track_running_stats",
    "BatchNorm3d": "track_running_stats",
}
TAKE_ONLY_TENSORS = frozenset({"Linear", "Embedding", "Conv1d", "Conv2d", "Conv3d"})
CONTAINERS = frozenset({"Sequential", "ModuleList", "ModuleDict", "ParameterList", "ParameterDict"})
DATA_PARALLEL = "torch.nn.DataParallel"
DISTRIBUTED = "torch.nn.DistributedDataParallel"
# Losses whose first positional argument is a tensor of class weights.
WEIGHTED_LOSSES = frozenset({"CrossEntropyLoss", "NLLLoss", "BCELoss", "BCEWithLogitsLoss", "MultiLabelSoftMarginLoss"})
# Losses that refuse any mix of devices in their first two arguments. The others accept a 0-dim CPU target.
STRICT_LOSSES = frozenset({"CrossEntropyLoss", "NLLLoss", "BCELoss"})
MIXING_LOSSES = frozenset({"CTCLoss"})

MODULE_RETURNS_SELF = frozenset(
    {"train", "eval", "float", "double", "half", "bfloat16", "apply", "requires_grad_", "share_memory", "type"}
)
DTYPE_CASTS = frozenset({"double", "half", "bfloat16", "type"})
MOVE_METHODS = frozenset({"to", "cuda", "cpu", "xpu", "npu", "to_empty"})
MOVE_HOOKS = ("to", "_apply", "cuda")
MODULE_ATTRIBUTES = (
    MODULE_RETURNS_SELF
    | MOVE_METHODS
    | frozenset(
        """forward training parameters named_parameters buffers named_buffers children named_children modules
        named_modules state_dict load_state_dict zero_grad add_module get_submodule get_parameter get_buffer compile
        extra_repr set_submodule""".split()
    )
)
WRAPPER_ATTRIBUTES = MODULE_ATTRIBUTES | frozenset(
    """module device_ids output_device dim src_device_obj replicate scatter gather parallel_apply no_sync join
    device device_type process_group reducer require_backward_grad_sync find_unused_parameters broadcast_buffers
    static_graph logger""".split()
)

OPTIMIZERS = frozenset(
    """SGD Adam AdamW Adamax Adagrad Adadelta Adafactor ASGD LBFGS NAdam RAdam RMSprop Rprop SparseAdam
    Muon""".split()
)
EAGER_STATE_OPTIMIZERS = frozenset({"Adagrad"})

_FLATTENED = ("torch.nn", "torch.optim", "torch.utils.data", "torch.distributions")
_KEPT = ("torch.nn.utils", "torch.optim.lr_scheduler", "torch.nn.attention", "torch.nn.init")
_ALIASES = {
    "torch.serialization.load": "torch.load",
    "torch.serialization.save": "torch.save",
    "torch.autograd.variable.Variable": "torch.autograd.Variable",
    "torch.autograd.no_grad": "torch.no_grad",
    "torch.autograd.grad_mode.no_grad": "torch.no_grad",
    "torch.functional.F": "torch.nn.functional",
    "torch.cuda.amp.autocast_mode.autocast": "torch.cuda.amp.autocast",
    "torch.multiprocessing": "multiprocessing",
    "pylab": "matplotlib.pyplot",
    "torch.quantization": "torch.ao.quantization",
}


@cache
def canonical(name: str) -> str:
    """One spelling for a name that a library offers under several paths."""
    last = name.rpartition(".")[2]
    if last[:1].isupper() and not name.startswith(_KEPT):
        for package in _FLATTENED:
            if name.startswith(package + "."):
                return f"{package}.{last}"
    return _ALIASES.get(name, name)


def has_weights(layer: str) -> bool:
    return _WEIGHTED.fullmatch(layer) is not None
