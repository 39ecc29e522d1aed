"""What the usage of a file, a function or a test shows of the kind of code that it is."""

from collections.abc import Callable, Container
from typing import TypeVar

from torchdevlint.ir import Usage, names_in
from torchdevlint.semantics import conventions, cuda, libraries

_DATA_AND_SCRIPT_PACKAGES = frozenset({"argparse", "cv2", "PIL", "matplotlib"})
_HOST_DATA_CALLS = frozenset({"numpy", "from_numpy", "open", "cpu", "tolist"})
_CHOICE_WORDS = ("device", "is_available", "is_cuda", "use_cuda", "gpu")
_DISTRIBUTED_WORDS = frozenset({"distributed", "init_process_group", "DistributedDataParallel"})
_WRAP_TESTS = (
    "hasattr",
    "isinstance",
    "module",
    "arallel",
    "distributed",
    "ddp",
    "device_count",
    "gpu",
    "world_size",
    "rank",
)
_Answer = TypeVar("_Answer")


def _once(ask: Callable[[Usage], _Answer]) -> Callable[[Usage], _Answer]:
    """The usage keeps the answer: a cache of its own would keep whole files alive."""
    return lambda usage: usage.memo[ask] if ask in usage.memo else usage.memo.setdefault(ask, ask(usage))


def has_word_with(usage: Usage, *parts: str) -> bool:
    """Whether a name, or a string of one word, holds one of these."""
    terms = (*usage.words, *(string for string in usage.strings if " " not in string))
    return any(part in term for part in parts for term in terms)


@_once
def is_tensor_library(file: Usage) -> bool:
    """False for scripts, and for files that read or draw data."""
    has_datasets = any("Dataset" in name for name in (*file.words, *file.defined))
    return "__main__" not in file.strings and not has_datasets and not file.mentions(_DATA_AND_SCRIPT_PACKAGES)


@_once
def works_on_host(function: Usage) -> bool:
    return "numpy" in function.words or function.calls_any(("from_numpy", "cpu", "tensor", "as_tensor"))


def is_tensor_code(function: Usage, file: Usage) -> bool:
    return is_tensor_library(file) and "numpy" not in function.words and not function.calls_any(_HOST_DATA_CALLS)


@_once
def overrides_globals(file: Usage) -> bool:
    """A script that sets its own globals from outside has settings, not constants."""
    runs_file = any(call.path == "open" and call.outermost == "exec" for call in file.calls)
    return runs_file or "globals().update" in file.callees


@_once
def may_need_guard(file: Usage) -> bool:
    return has_word_with(file, "cuda", "pin_memory") or file.calls_any(("load", "load_state_dict_from_url", "load_url"))


@_once
def deals_in_devices(code: Usage) -> bool:
    return has_word_with(code, "device", "cuda")


def chooses_devices(file: Usage) -> bool:
    return has_word_with(file, *_CHOICE_WORDS)


@_once
def tells_gpus_apart(file: Usage) -> bool:
    """It follows a tensor to its very device. DataParallel is no sign: it makes each replica's GPU the current one."""
    return any(path.endswith((".device", ".get_device")) and not path.startswith("torch.") for path in file.paths)


def is_distributed(file: Usage) -> bool:
    return file.mentions(_DISTRIBUTED_WORDS) or "nccl" in file.strings


@_once
def wraps_models(file: Usage) -> bool:
    return any("parallel" in name.lower() for name in file.called)


@_once
def has_placing_framework(file: Usage) -> bool:
    """Whether something other than the code's own moves may put its batches on a device."""
    return file.mentions(libraries.PLACING_FRAMEWORKS) or has_word_with(file, "prefetcher", "Prefetch", "DALI")


def receivers_of(code: Usage, methods: Container[str]) -> list[str]:
    """The paths on which it calls one of these."""
    return [path for path, _, method in (call.path.rpartition(".") for call in code.calls) if method in methods]


@_once
def moved_members(code: Usage) -> set[tuple[str, ...]]:
    """The first two names of each path that it moves."""
    return {names_in(path)[:2] for path in receivers_of(code, ("to", "cuda"))}


def moves_things(code: Usage) -> bool:
    return code.calls_any(("to", "cuda"))


@_once
def asks_about_devices(test: Usage) -> bool:
    last_names = (*(path.rpartition(".")[2] for path in test.paths), *test.keywords, *test.strings)
    if test.called == {"is_built"}:
        return False  # it says how torch was compiled, and nothing of the machine
    if "cuda" in test.words or any(map(conventions.gpu_polarity, last_names)):
        return True
    return any(map(conventions.names_platform, (*test.words, *test.strings)))


def names_device_family(test: Usage) -> bool:
    return has_word_with(test, "mps", "cuda", "cpu", "MPS", "darwin", "Darwin")


def needs_cuda_to_start(imports: Usage) -> bool:
    return any(each.module.partition(".")[0] in cuda.CUDA_ONLY_PACKAGES and not each.level for each in imports.imports)


def asks_for_gpu(test: Usage) -> bool:
    return has_word_with(test, "cuda", "gpu", "CUDA", "GPU")


def may_tell_wrapper(test: Usage) -> bool:
    """Whether a test may tell a wrapped model from a bare one."""
    return has_word_with(test, *_WRAP_TESTS)


def unwraps_by_trial(file: Usage) -> bool:
    """It tells a wrapper from its model by the error that one of them raises, or by the name of its class."""
    is_by_name = "__name__" in file.attributes and not file.strings.isdisjoint(
        ("DataParallel", "DistributedDataParallel")
    )
    return "module" in file.attributes and (is_by_name or "AttributeError" in file.words)


def spawns_workers(file: Usage) -> bool:
    return not file.strings.isdisjoint(cuda.SPAWN_METHODS)


def starts_processes(code: Usage) -> bool:
    return "subprocess" in code.words or any(map(cuda.starts_process, code.callees))


def runs_on_one_machine(file: Usage) -> bool:
    """It starts its own workers, so the global rank is the local one."""
    return "spawn" in file.called or has_word_with(file, *cuda.LOCAL_HOSTS)


def sets_current_device(file: Usage) -> bool:
    return file.mentions(("set_device", "device_index", "set_device_index")) or not file.callees.isdisjoint(
        cuda.DEVICE_BLOCKS
    )


def uses_current_device(file: Usage) -> bool:
    bare = {file.resolve(call.path).rpartition(".")[2] for call in file.calls if not call.node.args}
    exchanges_objects = any(name.endswith(("_object", "_object_list")) for name in file.called)
    return (
        exchanges_objects or file.mentions(("pin_memory", "empty_cache")) or not bare.isdisjoint(cuda.ON_CURRENT_DEVICE)
    )


def moves_optimizer_state(file: Usage) -> bool:
    return any(path.endswith((".state.values", ".state.items")) or ".state[]" in path for path in file.paths)


def places_optimizer_state(file: Usage) -> bool:
    """Surer than `moves_optimizer_state`: a loop over that state holds a move."""
    loops = (each.node.parent for each in file.calls if each.path.endswith((".state.values", ".state.items")))
    return any(loop.usage.calls_any(("to", "cuda")) for loop in loops)


def handles_lack_of_memory(handler: Usage) -> bool:
    return any("out of memory" in string.lower() for string in handler.strings) or "empty_cache" in handler.called
