"""Naming conventions of PyTorch code.

`device`, `forward` and their kin are interface, and are taken at their word. The names of models, losses, loaders and
batches back a presumption, and so at most a warning. Any other name is only ever a reason to stay silent.
"""

from __future__ import annotations

import re
from functools import cache

DEVICE_PARAMETERS = ("device", "map_location")
GPU_FLAG_PARAMETERS = ("use_cuda", "use_gpu")

TRAINING_STEP = "training_step"
STEPS = (TRAINING_STEP, "validation_step", "test_step", "predict_step")
# Lightning and its kin call these with autograd off.
HOOKS_WITHOUT_GRAD = frozenset(
    f"{prefix}{stage}_{event}"
    for stage in ("validation", "test", "predict")
    for prefix, event in (("", "step"), ("", "epoch_end"), ("on_", "epoch_end"), ("on_", "batch_end"))
)

_MODEL = re.compile(
    r"(?i)(\w*(models?|net(work)?s?)|(\w*_)?(net_?[a-z]|modules?|layers?|(en|de)coder|backbone|head|generator"
    r"|discriminator|classifier|policy|actor|critic|teacher|student|criterion))(_\w*|\d+)?"
)
_LOSS = re.compile(r"(?i)(\w*_)?(criterion\w*|loss(_?(fn|fct|func|function))?|cross_entropy(_with_logits)?)")
_FORWARD = re.compile(
    r"_?forward(_\w+)?|(training|validation|test|predict)_step|(?!test_)(\w+_)?loss(_fn|_function)?|criterion"
)
_SETUP = re.compile(
    r"__(init|post_init|setstate|new)__|(\w*_)?(re)?(init(iali[sz]e)?|reset|load|convert|build|setup|from|fuse|upgrade)(_\w+)?"
)
_HOST_FUNCTION = re.compile(r"(?i)__getitem__|collat|(^|_)(cpu|numpy|np|plot|visuali[sz]e)(_|$)|preprocess")
_HOST_CLASS = re.compile(r"Dataset|Collat|Sampler$|Transform$|Processor|Preprocess|Tokenizer|FeatureExtractor")
_HOST_VALUE = re.compile(r"(?i)len(gth)?s?($|_)|sizes?($|_)|shapes?($|_)|cpu|^(args|cfg|config|opt|kwargs|cls)$")
_GPU_WORD = re.compile(
    r"(?i)cuda|gpu|nccl|cudnn|triton|tensorrt|^dist$|(^|_)(mps|xpu|npu|rocm|nvidia|accel|accelerator|apex|amp|fp16|ddp|fsdp|flash|stream)(_|$)"
    r"|distributed|world_size|local_rank|is_dist|is_initialized|deepspeed|horovod"
)
_NEGATED = re.compile(r"(?i)(^|_)(no|not|disable|without|skip)_?(cuda|gpu|mps|accel)|(^|_)cpu(_|$)")
_SEVERAL_GPUS = re.compile(
    r"(?i)multi(ple)?_?gpu|distributed|world_size|local_rank|^dist$|is_dist|(^|_)(ddp|fsdp)(_|$)"
)
SETTING_PARAMETERS = (*DEVICE_PARAMETERS, *GPU_FLAG_PARAMETERS)
SKIP_TEST = "skipTest"
END_THE_RUN = frozenset({"exit", "_exit", "quit", "error", "skip", SKIP_TEST})
CONTEXT_MANAGER_DECORATORS = frozenset({"contextmanager", "asynccontextmanager"})


@cache
def names_device(name: str) -> bool:
    """`device`, `torch_device`, `DEVICE`; not one that is meant to be the host."""
    return bool(re.fullmatch(r"(?i)(\w*_)?device|dev|map_location", name)) and not names_host_device(name)


@cache
def names_host_device(name: str) -> bool:
    return bool(re.search(r"(?i)cpu|host|offload|meta|stor(e|age|ing)|cache|save|map_location", name))


@cache
def names_dtype(name: str) -> bool:
    return "dtype" in name.lower()


@cache
def gpu_polarity(name: str) -> int:
    """1 if a true value of this name suggests that a GPU is in use, 2 if several, -1 if a false one does, else 0."""
    if _NEGATED.search(name):
        return -1
    return 2 if _SEVERAL_GPUS.search(name) else 1 if _GPU_WORD.search(name) else 0


@cache
def names_model(name: str) -> bool:
    """`model`, `self.encoder`; not `model_input` or `decoder_mask`."""
    is_data = re.search(r"(?i)_(in|out)(puts?)?$|_(mask|ids|labels?|targets?|states?|hidden|batch|data)$", name)
    return _MODEL.fullmatch(name) is not None and not is_data


@cache
def names_loss(name: str) -> bool:
    return _LOSS.fullmatch(name) is not None


@cache
def names_dataset(name: str) -> bool:
    return re.fullmatch(r"(?i)(\w*_)?(data|train|val|test)_?set(_\w+)?", name) is not None


@cache
def names_image_transform(name: str) -> bool:
    return re.fullmatch(r"(?i)(\w*_)?(transforms?|preprocess|processor)(_\w+)?", name) is not None


@cache
def names_constructor(name: str) -> bool:
    """A class, or a function that makes a new model."""
    pattern = r"[A-Z]\w*|from_(pretrained|config)|(build|create|make|define)(_\w+)?|\w+_(class|cls|factory|builder)"
    return re.fullmatch(pattern, name) is not None


@cache
def names_placing_method(name: str) -> bool:
    """Such a method of an unknown model may move it."""
    return (
        re.search(r"(?i)^_?to_|cuda|gpu|device|parallel|set_?up|init|prepar|place|move|convert|fit", name) is not None
    )


@cache
def names_model_entry(name: str) -> bool:
    """A method that hands its first argument straight to a model's layers."""
    return re.fullmatch(r"__call__|generate|inference|(forward|encode|decode)(_\w+)?", name) is not None


@cache
def names_loader(name: str) -> bool:
    return re.fullmatch(r"(?i)\w*loaders?(_\w+)?|(\w+_)?(dl|batches)", name) is not None


@cache
def names_batch(name: str) -> bool:
    return re.fullmatch(r"(?i)(\w+_)?(batch|sample|data|inputs|example)", name) is not None


def names_gpu_index(name: str) -> bool:
    return re.fullmatch(r"(?i)(local_)?rank|gpu(_id)?|device_id", name) is not None


def names_machine_setting(name: str) -> bool:
    """A number that says where or how fast the work is done, and not what comes out."""
    return re.search(r"(?i)worker|thread|device|gpu|cuda|rank|world_size", name) is not None


def names_report(function: str) -> bool:
    """It prints or logs what it is given."""
    return (
        re.fullmatch(r"(?i)_?(\w*print\w*|log(_\w+)?|info|debug|warn(ing)?|error|critical|write|echo|format)", function)
        is not None
    )


def names_text_work(function: str) -> bool:
    """It takes a word as a label, or compares it."""
    return (
        re.search(r"(?i)^(assert|register|has_|is_|require|skip|find_|import|check_)|Error$|Exception$|Path$", function)
        is not None
    )


def names_function(name: str) -> bool:
    """A callback, which may be given a whole model."""
    return re.search(r"(?i)(^|_)(fn|func|function|callback|hook|evaluate|eval|train|test|run)(_|$)", name) is not None


def names_count(name: str) -> bool:
    return bool(re.search(r"(?i)size|count|num|^n_?gpu|gpus", name))


@cache
def names_forward(name: str) -> bool:
    return _FORWARD.fullmatch(name) is not None


@cache
def names_setup(name: str) -> bool:
    return _SETUP.fullmatch(name) is not None


@cache
def names_host_code(function: str, owner: str) -> bool:
    return bool(_HOST_FUNCTION.search(function) or _HOST_CLASS.search(owner))


@cache
def names_settings(name: str) -> bool:
    return re.search(r"(?i)arg|cfg|conf|opt|param|flags|setting|accelerator|^self$", name) is not None


@cache
def names_data_file(path: str) -> bool:
    return re.search(r"[/\\](datasets?|data_?loaders?)([/\\]\w+)?\.py$", path) is not None


def names_bookkeeping_file(name: str) -> bool:
    """Random state, or the few numbers of a scheduler or a gradient scaler, in a file of their own."""
    return re.search(r"(?i)(?<![a-z])(rng|scaler|scheduler)(?![a-z])", name) is not None


def names_dataset_file(path: str) -> bool:
    """Prepared data is saved from the CPU. An absolute `/data` is a disk, and holds anything."""
    in_folder = re.match(r"(\.\.?/)*(data|datasets?)/", path) is not None
    return in_folder and not re.search(r"(?i)model|net|weight|ckpt|checkpoint|pretrain|epoch|best|last|\.pth", path)


@cache
def names_test_file(path: str) -> bool:
    return re.search(r"[/\\]\w*tests?[/\\](.*[/\\])?(test_\w+|\w+_test)\.py$", path) is not None


@cache
def names_host_value(name: str) -> bool:
    """Lengths and sizes are often kept on the CPU beside GPU data."""
    return _HOST_VALUE.search(name) is not None


@cache
def names_platform(name: str) -> bool:
    return re.search(r"(?i)\bdevice\b|_device\b|\bdevice_|backend|platform", name) is not None


@cache
def names_hardware(name: str) -> bool:
    return re.search(r"cuda|CUDA|[cgx]pu|(?<![a-z])mps|^auto$", name) is not None


def names_tensor_class(name: str) -> bool:
    """A tensor may be an instance of this class, or of what this variable or constant stands for."""
    pattern = r"\w*(Tensor|Param|Variable|Buffer|Iterable|Sized|Collection)\w*|[^A-Z]\w*|[A-Z_]+|"
    return re.fullmatch(pattern, name) is not None


def names_weights(name: str) -> bool:
    return re.search(r"(?i)state_dict|model|weight", name) is not None


def names_tensor_work(name: str) -> bool:
    pattern = r"(?i)state_dict|tensor|models?$|net$|cuda|^(nn|to|cpu|detach|clone|size|parameters|shape)$"
    return re.search(pattern, name) is not None


# Decorators that leave a function's arguments and result as they are, by their last name.
CACHES = frozenset({"cache", "lru_cache", "cached_property", "cached", "memoize"})
TRANSPARENT_DECORATORS = frozenset(
    """staticmethod classmethod property cached_property abstractmethod override final wraps lru_cache cache no_grad
    inference_mode enable_grad autocast script script_method export ignore unused compile disable custom_fwd
    custom_bwd setter jaxtyped record beartype typechecked""".split()
)
NO_GRAD = frozenset({"no_grad", "inference_mode"})
# Context managers that change neither the default device nor the autograd mode, by their last name.
PLAIN_CONTEXTS = frozenset(
    {"open", "autocast", "tqdm", "trange", "record_function", "profile", "accumulate", "nullcontext", "no_sync"}
)
EXPECTS_ERROR = frozenset({"raises", "assertRaises", "assertRaisesRegex", "suppress"})


@cache
def names_host_result(method: str) -> bool:
    """Such methods of a model often bring their results back to the CPU."""
    return re.search(r"(?i)predict|infer|detect|transcribe|cpu|numpy|eval|post", method) is not None


@cache
def names_part_of_model(name: str) -> bool:
    """The attributes of library models that are layers with weights."""
    pattern = r"(fc|conv|linear|layer|bn)\d*|(\w+_)?(encoder|decoder|head|backbone|embeddings|classifier|model)"
    return re.fullmatch(pattern + "|features|transformer|bert|visual|self_attn", name) is not None


def names_functions(name: str) -> bool:
    return re.search(r"(?i)transform|augment|fns|func|callback|hook|process|ops$", name) is not None


def names_layers(name: str) -> bool:
    return (
        re.fullmatch(r"(?i)((\w*_)?(layers|blocks|convs|(en|de)coders|backbones|heads|rnns|linears)|\w*nets)\d*", name)
        is not None
    )


def names_tensor(name: str) -> bool:
    pattern = r"(\w+_)?(grad|tensor|logits|hidden_states|embeddings?|embeds|features|feats|images|imgs|grad_output)"
    return re.fullmatch(pattern, name) is not None
