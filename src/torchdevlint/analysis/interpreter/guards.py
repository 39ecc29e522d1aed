"""Whether the tests around the present point ask for a GPU."""

from __future__ import annotations

from torchdevlint.analysis.core.context import Context
from torchdevlint.semantics import signs


def is_guarded(context: Context) -> bool:
    """Whether this point may be reached only when the author knows that there is a GPU."""
    return is_cuda_guarded(context) or any(signs.asks_about_devices(test.index) for test in context.tests)


def is_cuda_guarded(context: Context) -> bool:
    """Narrower than `is_guarded`: this point is reached only where there is a GPU, or its failure is handled."""
    return context.state.gpu_side > 0 or context.mode.errors_expected
