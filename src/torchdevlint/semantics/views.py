"""Which operations give the memory that they were given, and which change it."""

from collections.abc import Container

from torchdevlint.semantics.words import under, words

# Of tensors and arrays. A cast is among them, since it gives the tensor itself if that has the dtype already.
METHODS = words("""detach numpy view view_as reshape reshape_as flatten unflatten ravel squeeze unsqueeze permute t
    transpose swapaxes swapdims movedim moveaxis narrow select expand expand_as broadcast_to contiguous diagonal unfold
    as_strided chunk split tensor_split unbind float double half bfloat16 long int short byte bool type type_as to cpu
    cuda pin_memory conj adjoint""")
ATTRIBUTES = words("data T mT H mH real imag flat")
LEAVE_GAPS = words("narrow select expand expand_as broadcast_to diagonal unfold as_strided chunk split unbind meshgrid")
NEED_DENSE = words("view view_as is_contiguous")
SHOW_THE_MEMORY = words("as_strided stride storage_offset untyped_storage storage tobytes ctypes flags")
READ_ONLY = under("builtins", "len float int bool str repr round abs sum isinstance range enumerate zip") | words(
    "torch.save torch.tensor torch.is_tensor copy.deepcopy"
)
GIVE_NEW_MEMORY = words("clone copy deepcopy cat stack sum mean matmul repeat size")
CONJUGATES = words("conj adjoint H mH")
FUNCTIONS = (
    under("torch", " ".join(METHODS))
    | under("torch", "from_numpy frombuffer meshgrid as_tensor asarray atleast_1d atleast_2d")
    | under("torch", "autograd.Variable nn.Parameter nn.Buffer")
    | under("torch", "Tensor FloatTensor DoubleTensor LongTensor IntTensor ByteTensor BoolTensor")
    | under(
        "numpy", "frombuffer asarray asanyarray ascontiguousarray squeeze reshape transpose expand_dims ravel moveaxis"
    )
    | words("einops.rearrange copy.copy")
)
# These give a collection of the same items, and these give one of them.
SAME_ITEMS = under("builtins", "list tuple dict iter reversed sorted") | words(
    """random.sample random.choices collections.deque collections.OrderedDict itertools.cycle itertools.islice
    itertools.chain tqdm.tqdm tqdm.auto.tqdm"""
)
SAME_ITEMS_METHODS = words("values copy")
ONE_ITEM = words("builtins.next builtins.min builtins.max random.choice")
ONE_ITEM_METHODS = words("pop popleft get setdefault")
ADD_ONE = words("append appendleft insert add put push setdefault")
KEEP_LAST_ARGUMENT = words("heapq.heappush heapq.heappushpop heapq.heapreplace bisect.insort builtins.setattr")
ADD_MANY = words("extend extendleft update")

# What training changes in place: the members of modules and optimizers.
STATE = words("weight bias grad running_mean running_var state param_groups")
STATE_METHODS = words("state_dict parameters named_parameters buffers named_buffers get_parameter get_buffer")
# A tensor that is given to one of these becomes such state.
MAKE_STATE = words("Parameter Buffer register_buffer register_parameter from_pretrained vector_to_parameters")
# Using one of these shows that a value is a module, which moves in place.
MODULE_METHODS = STATE_METHODS | words("train eval load_state_dict zero_grad modules children apply")

# Where these take `inplace` by position.
IN_PLACE_FLAGS = {"ReLU": 0, "SiLU": 0, "LeakyReLU": 1, "ELU": 1, "relu": 1, "silu": 1, "leaky_relu": 2, "elu": 2}
IN_PLACE_FLAGS |= {"threshold": 3, "hardtanh": 3, "dropout": 3, "Dropout": 1, "relu6": 1, "ReLU6": 0}
WRITE_OPTIONS = words("assign max_norm overwrite_input overwrite_a overwrite_b overwrite_x")
UPDATE_STATISTICS = under("torch.nn.functional", "batch_norm instance_norm")

_IN_PLACE = words("fill put partition")
_WRITE_FIRST_ARGUMENT = words("shuffle copyto fill_diagonal putmask all_reduce broadcast recv readinto recv_into")


def changes_receiver(method: str) -> bool:
    return (method.endswith("_") and not method.endswith("__")) or method in _IN_PLACE


def gives_view(method: str, keywords: Container[str]) -> bool:
    return method in METHODS or changes_receiver(method) or (method == "astype" and "copy" in keywords)


def changes_first_argument(function: str) -> bool:
    """By its last name, as for `nn.init.normal_` and `np.random.shuffle`."""
    return (function.endswith("_") and not function.endswith("__")) or function in _WRITE_FIRST_ARGUMENT
