"""The functions with tensor code that a run did not reach, in the files of the project that it loaded."""

from collections.abc import Collection

from torchdevlint import ir
from torchdevlint.linker import Project
from torchdevlint.semantics.operator_table import FACTORIES, OPERATORS
from torchdevlint.semantics.operators import TENSOR_ONLY
from torchdevlint.source.notebook import is_notebook
from torchdevlint.source.parsing import on_deep_stack

_METHODS = TENSOR_ONLY - {"dim", "numel", "ndimension", "nelement", "t"} | {"to", "cuda", "cpu", "backward"}
_FUNCTIONS = frozenset([*FACTORIES, *OPERATORS, "torch.tensor", "torch.as_tensor", "torch.from_numpy", "torch.load"])


def unreached_functions(path: str, first_lines_run: Collection[int]) -> list[tuple[int, str]]:
    """Each with its line."""

    def find() -> list[tuple[int, str]]:
        file = None if is_notebook(path) else Project().load(path)
        return [
            (each.file.line_of(each.span[0]), _full_name(each))
            for each in (file.all(ir.Function) if file else ())
            if not each.function and each.file.line_of(each.outer_span[0]) not in first_lines_run and _has_tensors(each)
        ]

    return on_deep_stack(find)


def _full_name(function: ir.Function) -> str:
    classes = [each.name for each in function.ancestors if type(each) is ir.Class]
    return ".".join([*reversed(classes), function.name])


def _has_tensors(function: ir.Function) -> bool:
    methods = {ir.method_of(call.node) for call in function.usage.calls}
    return function.name == "forward" or bool(_FUNCTIONS & function.usage.callees or _METHODS & methods)
