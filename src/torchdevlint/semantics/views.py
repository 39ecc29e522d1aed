"""Which operations give the memory that they were given, and which change it."""

from __future__ import annotations

from collections.abc import Container


def _words(text: str, prefix: str = "") -> frozenset[str]:
    return frozenset(prefix + word for word in text.split())


# Of tensors and arrays. A cast is among them, since it gives the tensor itself if that has the dtype already.
METHODS = _words("""detach numpy view view_as reshape reshape_as flatten unflatten ravel squeeze unsqueeze permute t
    transpose swapaxes swapdims movedim moveaxis narrow select expand expand_as broadcast_to contiguous diagonal unfold
    as_strided chunk split tensor_split unbind float double half bfloat16 long int short byte bool type type_as to cpu
    cuda pin_memory conj adjoint""")
ATTRIBUTES = _words("data T mT H mH real imag flat")
LEAVE_GAPS = _words(
    "narrow select expand expand_as broadcast_to diagonal unfold as_strided chunk split unbind meshgrid"
)
NEED_DENSE = _words("view view_as is_contiguous")
SHOW_THE_MEMORY = _words("as_strided stride storage_offset untyped_storage storage tobytes ctypes flags")
READ_ONLY = _words("len float int bool str repr round abs sum isinstance range enumerate zip", "builtins.") | _words(
    "torch.save torch.tensor torch.is_tensor copy.deepcopy"
)
GIVE_NEW_MEMORY = _words("clone copy deepcopy cat stack sum mean matmul repeat size")
CONJUGATES = _words("conj adjoint H mH")
FUNCTIONS = (
    _words(" ".join(METHODS), "torch.")
    | _words("from_numpy frombuffer meshgrid as_tensor asarray atleast_1d atleast_2d", "torch.")
    | _words("autograd.Variable nn.Parameter nn.Buffer", "torch.")
    | _words("Tensor FloatTensor DoubleTensor LongTensor IntTensor ByteTensor BoolTensor", "torch.")
    | _words(
        "frombuffer asarray asanyarray ascontiguousarray squeeze reshape transpose expand_dims ravel moveaxis", "numpy."
    )
    | _words("einops.rearrange copy.copy")
)
# These give a collection of the same items, and these give one of them.
SAME_ITEMS = _words("list tuple dict iter reversed sorted", "builtins.") | _words(
    """random.sample random.choices collections.deque collections.OrderedDict itertools.cycle itertools.islice
    itertools.chain tqdm.tqdm tqdm.auto.tqdm"""
)
SAME_ITEMS_METHODS = _words("values copy")
ONE_ITEM = _words("builtins.next builtins.min builtins.max random.choice")
ONE_ITEM_METHODS = _words("pop popleft get setdefault")
ADD_ONE = _words("append appendleft insert add put push setdefault")
KEEP_LAST_ARGUMENT = _words("heapq.heappush heapq.heappushpop heapq.heapreplace bisect.insort builtins.setattr")
ADD_MANY = _words("extend extendleft update")

# What training changes in place: the members of modules and optimizers.
STATE = _words("weight bias grad running_mean running_var state param_groups")
STATE_METHODS = _words("state_dict parameters named_parameters buffers named_buffers get_parameter get_buffer")
# A tensor that is given to one of these becomes such state.
MAKE_STATE = _words("Parameter Buffer register_buffer register_parameter from_pretrained vector_to_parameters")
# Using one of these shows that a value is a module, which moves in place.
MODULE_METHODS = STATE_METHODS | _words("train eval load_state_dict zero_grad modules children apply")

# Where these take `inplace` by position.
IN_PLACE_FLAGS = {"ReLU": 0, "SiLU": 0, "LeakyReLU": 1, "ELU": 1, "relu": 1, "silu": 1, "leaky_relu": 2, "elu": 2}
IN_PLACE_FLAGS |= {"threshold": 3, "hardtanh": 3, "dropout": 3, "Dropout": 1, "relu6": 1, "ReLU6": 0}
WRITE_OPTIONS = _words("assign max_norm overwrite_input overwrite_a overwrite_b overwrite_x")
UPDATE_STATISTICS = _words("batch_norm instance_norm", "torch.nn.functional.")

_IN_PLACE = _words("fill put partition")
_WRITE_FIRST_ARGUMENT = _words("shuffle copyto fill_diagonal putmask all_reduce broadcast recv readinto recv_into")


def changes_receiver(method: str) -> bool:
    return (method.endswith("_") and not method.endswith("__")) or method in _IN_PLACE


def gives_view(method: str, keywords: Container[str]) -> bool:
    return method in METHODS or changes_receiver(method) or (method == "astype" and "copy" in keywords)


def changes_first_argument(function: str) -> bool:
    """By its last name, as for `nn.init.normal_` and `np.random.shuffle`."""
    return (function.endswith("_") and not function.endswith("__")) or function in _WRITE_FIRST_ARGUMENT
