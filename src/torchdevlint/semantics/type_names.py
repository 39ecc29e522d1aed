"""The names that annotations are made of, each by its last part."""

from torchdevlint.semantics.words import words

NUMBERS_AND_TEXT = words("int float bool str")
NO_TENSORS = NUMBERS_AND_TEXT | words("ndarray NDArray Size dtype")
UNIONS = words("Optional Union")
SEQUENCES = words("list List Sequence MutableSequence tuple Tuple")
COLLECTIONS = SEQUENCES | words("set Set Iterable Iterator Collection Generator deque Deque")
MAPPINGS = words("dict Dict Mapping MutableMapping OrderedDict defaultdict DefaultDict")
# These stand for their first argument, as all of jaxtyping's do.
WRAPPERS = words("Annotated Final ClassVar InitVar")
GENERIC_PACKAGES = (
    "builtins.",
    "typing.",
    "typing_extensions.",
    "collections.",
    "jaxtyping.",
    "torchtyping.",
    "numpy.typing.",
)
LOADER = "torch.utils.data.DataLoader"


def is_tensor(name: str) -> bool:
    return name.startswith("torchtyping.") or (name.startswith("torch.") and name.endswith(("Tensor", ".Parameter")))
