"""What a call that succeeds guarantees of its arguments and result. Safe fixes rest on these tables."""

from torchdevlint.semantics import operator_table, operators
from torchdevlint.semantics.words import under

_F = "torch.nn.functional"
# These refuse a number, a list or an array as their first argument.
TAKE_A_TENSOR = under(
    "torch",
    """zeros_like ones_like empty_like full_like rand_like randn_like relu sigmoid tanh exp log sqrt abs sin cos sum
    mean softmax log_softmax flatten reshape squeeze unsqueeze transpose argmax clamp cumsum gather""",
) | under(_F, "relu gelu silu leaky_relu softmax log_softmax normalize")
# These refuse a 0-dim tensor too, in both of their first two arguments.
TAKE_TWO_BATCHES = under("torch", "matmul mm bmm outer cdist") | under(
    _F, "linear conv1d conv2d conv3d conv_transpose1d conv_transpose2d conv_transpose3d"
)
CONCATENATIONS = under("torch", "cat concat concatenate")

# Layers that take one tensor and give one. Those of the first set have a `weight`, and their
# results have a dimension.
PROJECTIONS = under("torch.nn", "Linear Embedding Conv1d Conv2d Conv3d ConvTranspose1d ConvTranspose2d ConvTranspose3d")
TENSOR_LAYERS = PROJECTIONS | under(
    "torch.nn",
    """BatchNorm1d BatchNorm2d BatchNorm3d LayerNorm GroupNorm ReLU LeakyReLU GELU SiLU ELU Tanh Sigmoid Softmax
    LogSoftmax Dropout Dropout2d Flatten AvgPool1d AvgPool2d AdaptiveAvgPool1d AdaptiveAvgPool2d Upsample""",
)
# These also take a packed sequence, which has no `shape` or `size`.
RECURRENT_LAYERS = under("torch.nn", "RNN LSTM GRU RNNCell LSTMCell GRUCell")

MAKERS = (
    operator_table.FACTORIES
    | under("torch", "tensor as_tensor from_numpy Tensor nn.Parameter nn.Buffer autograd.Variable")
    | under("torch", " ".join(operators.LEGACY_TYPES))
    | under("torch", "zeros_like ones_like empty_like full_like rand_like randn_like")
)
RESHAPE_IN_PLACE = ("squeeze_", "resize_", "resize_as_", "set_")
# Methods that give a tensor of the same shape, but maybe on another device.
MOVES = frozenset({"to", "cuda", "cpu", "type_as"})
SAME_TENSOR = frozenset({"T", "mT", "data", "real"})
# With any other keyword, such as `generator` or `pin_memory`, a factory may refuse a GPU.
PORTABLE_KEYWORDS = frozenset({"dtype", "requires_grad", "size", "data", "fill_value", "start", "end", "step", "steps"})

# A module that defines one of these decides for itself what becomes of the tensors that it is loaded from.
RESTORING_HOOKS = ("load_state_dict", "set_extra_state", "_load_from_state_dict")
FORWARD_HOOK_SETTERS = tuple(
    f"register_{scope}forward_{when}hook" for scope in ("", "module_") for when in ("", "pre_")
)


def may_give_several(operator: str, arguments: int) -> bool:
    """Whether a flag or the number of arguments can make it return a tuple."""
    return arguments < 3 if operator == "where" else any(part in operator for part in ("nonzero", "unique", "max_pool"))


def is_loss_layer(name: str) -> bool:
    return name.endswith("Loss") and name != "torch.nn.AdaptiveLogSoftmaxWithLoss"
